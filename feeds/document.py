"""A page of a feed with its addresses and ids, ready to be written in any format."""

from collections.abc import Iterable
from dataclasses import dataclass

from feeds.entries import Entry
from feeds.events import Event
from feeds.page import Page
from hub_core.auth.signing import Signer
from hub_core.entities.tree import Entity
from hub_core.i18n.language import Language
from hub_core.uris import as_uri


def entry_ids(signer: Signer, seqs: Iterable[int]) -> list[str]:
    """Opaque, because an app's own event id may tell what a redacted entry hides."""
    return signer.urns("entry", seqs)


def entry_id(signer: Signer, seq: int) -> str:
    return entry_ids(signer, [seq])[0]


@dataclass(slots=True)
class Document:
    entity: Entity
    page: Page
    signer: Signer
    self_url: str
    hub_url: str
    language: Language
    next_url: str | None = None

    @property
    def id(self) -> str:
        return self.signer.urns("feed", [self.entity.id])[0]

    @property
    def home_url(self) -> str | None:
        return self.entity.url and as_uri(self.entity.url)

    def entry_ids(self, entries: Iterable[Entry | Event]) -> list[str]:
        return entry_ids(self.signer, [entry.seq for entry in entries])

    @property
    def updated_at(self) -> float:
        changed = [entry.corrected_at or entry.stored_at for entry in self.page.entries]
        retracted = [event.retracted_at or 0 for event in self.page.retracted]
        return max(changed + retracted, default=self.entity.created_at)
