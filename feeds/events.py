"""Stored events, without their payloads and data unless asked."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, select

from feeds.tables import IS_OUTSIDE_SENDERS_FEED, events, feed_items
from hub_core.access import AccessScope
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.errors import NotFound
from hub_core.event_translations import ByLanguage, merged, only, texts_for
from hub_core.i18n.language import Language

PayloadFormat = Literal["text", "markdown"]


@dataclass(slots=True)
class Event:
    seq: int
    id: str
    scope: AccessScope
    receivers: list[int]
    update_type: str
    actor_id: int | None
    anonymous: bool
    silent: bool
    created_at: float
    retracted_at: float | None
    title: str | None
    url: str | None
    summary: str | None
    mentions: list[int] | None = None
    expires_at: float | None = None
    replyable: bool | None = None
    translations: ByLanguage | None = None
    """Of the title and the summary."""
    backdated_to: float | None = None
    corrected_at: float | None = None

    def in_language(self, language: Language) -> "Event":
        if not self.translations:
            return self
        texts = texts_for(language, self.translations)
        title = texts["title"].strip() if "title" in texts else self.title
        return replace(self, title=title, summary=texts.get("summary", self.summary))

    @property
    def shown_at(self) -> float:
        """The date that readers see."""
        return self.backdated_to or self.created_at

    def arrives_read_for(self, user_id: int) -> bool:
        """History, and what the user did themselves."""
        return self.actor_id == user_id or self.backdated_to is not None

    def is_mention_of(self, user_id: int) -> bool:
        """To mention oneself means nothing."""
        return self.mentions is not None and user_id in self.mentions and user_id != self.actor_id

    def has_expired(self, now: float) -> bool:
        return self.expires_at is not None and self.expires_at <= now

    def is_personal_to(self, user_id: int) -> bool:
        return user_id in self.scope.listed or self.is_mention_of(user_id)

    @property
    def is_transactional(self) -> bool:
        """Every other event has a feed to be in."""
        return not self.receivers

    @property
    def shown_actor_id(self) -> int | None:
        return None if self.anonymous else self.actor_id

    @property
    def hides_sender(self) -> bool:
        """Naming the sender would give the actor away."""
        return self.anonymous and self.actor_id == self.scope.sender_id


class Content(NamedTuple):
    """What only those who may read an event get of it, and no feed does."""

    payload: str | None = None
    data: dict[str, Any] | None = None
    translated_payloads: ByLanguage | None = None
    is_markdown: bool | None = None

    @property
    def payload_format(self) -> PayloadFormat:
        return "markdown" if self.is_markdown else "text"

    def payload_in(self, language: Language) -> str | None:
        if not self.translated_payloads:
            return self.payload
        return texts_for(language, self.translated_payloads).get("payload", self.payload)


NO_CONTENT = Content()
HAS_CONTENT = events.c.payload.is_not(None) | events.c.data.is_not(None) | events.c.translated_payloads.is_not(None)
_NOT_LOADED = ("fingerprint", "retracted_seq", "corrected_seq", "in_senders_feed", *Content._fields)
SELECT_EVENTS = select(*(c for c in events.c if c.name not in _NOT_LOADED))
_BY_SEQ = SELECT_EVENTS.where(one_of(events.c.seq, "seqs"))
STANDING_BY_SEQ = _BY_SEQ.where(events.c.retracted_seq.is_(None))
_CONTENTS = select(events.c.seq, *events.c[Content._fields]).where(one_of(events.c.seq, "seqs"), HAS_CONTENT)
_WIDTH = len(SELECT_EVENTS.selected_columns)


def as_events(rows: Iterable[Sequence[Any]]) -> list[Event]:
    """Rows that begin with the columns of SELECT_EVENTS."""
    return [Event(row[0], row[1], AccessScope(row[2], tuple(row[3]), row[4]), *row[5:_WIDTH]) for row in rows]


def load_events(tx: Tx, seqs: Collection[int]) -> dict[int, Event]:
    return {event.seq: event for event in as_events(tx.rows(_BY_SEQ, seqs=seqs))}


def load_contents(tx: Tx, seqs: Collection[int]) -> dict[int, Content]:
    found = {seq: Content(*content) for seq, *content in tx.rows(_CONTENTS, seqs=seqs)}
    return dict.fromkeys(seqs, NO_CONTENT) | found


def translation_columns(translations: ByLanguage | None) -> dict[str, Any]:
    return {
        "translations": only(translations, "title", "summary"),
        "translated_payloads": only(translations, "payload"),
    }


def all_translations(event: Event, content: Content) -> dict[str, Any] | None:
    """The reverse of `translation_columns`."""
    return merged(event.translations, content.translated_payloads) or None


def require_event(tx: Tx, id: str) -> Event:
    for event in as_events(tx.rows(SELECT_EVENTS.where(events.c.id == id))):
        return event
    raise NotFound(f"there is no event {id}: it was never stored, or it has been collected")


@lru_cache(maxsize=4096)
def scope_hash(scope: AccessScope) -> int:
    digest = hashlib.blake2b(f"{scope.sender_id} {scope.listed} {scope.direct}".encode(), digest_size=7).digest()
    return int.from_bytes(digest)


def is_read_on_arrival(user: int | ColumnElement[int]) -> ColumnElement[bool]:
    """`Event.arrives_read_for`, as a condition on `events`."""
    return events.c.actor_id.is_not_distinct_from(user) | events.c.backdated_to.is_not(None)


def is_sent_by(entity_ids: Collection[int]) -> ColumnElement[bool]:
    """A condition on `events`, which has no index of all senders."""
    is_theirs = one_of(events.c.sender_id, entity_ids)
    in_their_feeds = select(feed_items.c.event_seq).where(one_of(feed_items.c.receiver_id, entity_ids))
    elsewhere = select(events.c.seq).where(is_theirs, IS_OUTSIDE_SENDERS_FEED)
    return events.c.seq.in_(in_their_feeds.union_all(elsewhere)) & is_theirs
