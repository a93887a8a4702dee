"""A mail before it is written out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hub_core.db.transaction import Record, Tx
from hub_core.outbox.outcome import Outcome
from mail_dispatch.attachments import Attachment


@dataclass(slots=True)
class Wording:
    """What a mail says. Letters that share one are rendered once."""

    template: str
    subject: str
    context: Mapping[str, Any]
    attachments: tuple[Attachment, ...] = ()
    entity_id: int | None = None
    """What the mail is about. The nearest operator's template at or above it applies."""
    rendered: tuple[str, str] | None = None


@dataclass(slots=True)
class Letter:
    name: str | None
    address: str
    wording: Wording
    unsubscribe_url: str | None = None

    @property
    def subject(self) -> str:
        return self.wording.subject


Composer = Callable[[Tx, Sequence[Record]], Sequence[Letter | Outcome]]
"""Gives, for each delivery of one kind, its letter or why there is none. It is asked at the moment of sending."""
