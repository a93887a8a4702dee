"""Events and items in full, as the app that posted them may see them."""

from typing import Annotated, Any, Literal

from typing_extensions import TypedDict

from feeds.events import SELECT_EVENTS, Event, PayloadFormat, all_translations, as_events, load_contents, require_event
from feeds.tables import events, feed_items
from feeds.titles import event_title
from feeds.trimmed import is_trimmed
from hub_core.clock import rfc3339
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import keeps_its_events
from hub_core.entities.tree import Tree
from hub_core.event_translations import Translation, without_phrases
from hub_core.fields import EntityKey, Moment, Shown
from hub_core.markdown import html_of
from hub_core.paging import Listing, Window, fetch_page

HeldState = Literal["scheduled", "awaiting_approval", "rejected", "aborted", "failed"]


class EventFacts(TypedDict):
    sender: EntityKey | None
    update_type: str
    actor: str | None
    title: str | None
    url: str | None
    summary: str | None
    direct: bool
    anonymous: bool
    created: Moment


class FeedItem(EventFacts):
    event: str
    receiver: EntityKey


class _AnyEvent(EventFacts):
    id: str
    receivers: list[EntityKey]
    mentions: list[str]
    transactional: Annotated[bool, Shown(description="If so, all its text but the title is always null.")]
    replyable: bool
    payload: str | None
    payload_format: PayloadFormat
    payload_html: str | None
    data: dict[str, Any] | None
    translations: dict[str, Translation] | None
    expires_at: Moment | None
    trimmed: Annotated[bool, Shown(description="It is past retention: its payload, data and deliveries are gone.")]
    corrected: Moment | None
    retracted: Moment | None


class _Hold(TypedDict, total=False):
    state: HeldState
    task: str
    publish_at: Moment | None
    error: str | None


class EventJson(_AnyEvent, _Hold):
    """Only an event that is held back has `state`, `task`, `publish_at` and `error`."""


def event_fields(tree: Tree, event: Event) -> EventFacts:
    sender = tree[event.scope.sender_id]
    return {
        "sender": sender.key or sender.last_key,
        "update_type": event.update_type,
        "actor": tree[event.shown_actor_id].name if event.shown_actor_id else None,
        "title": event_title(event, sender) if sender.key or sender.last_key else event.title,
        "url": event.url,
        "summary": event.summary,
        "direct": event.scope.direct,
        "anonymous": event.anonymous,
        "created": rfc3339(event.shown_at),
    }


def describe_event(tx: Tx, id: str) -> EventJson:
    event, tree = require_event(tx, id), Tree(tx)
    content = load_contents(tx, [event.seq])[event.seq]
    return {
        "id": event.id,
        **event_fields(tree, event),
        "receivers": [receiver.key for receiver in tree.existing(event.scope.listed)],
        "mentions": [user.name for user in tree.existing(event.mentions or ())],
        "transactional": event.is_transactional,
        "replyable": bool(event.replyable),
        "payload": content.payload,
        "payload_format": content.payload_format,
        "payload_html": html_of(content.payload, content.is_markdown),
        "data": content.data,
        "translations": without_phrases(all_translations(event, content)),
        "expires_at": rfc3339(event.expires_at) if event.expires_at else None,
        "trimmed": is_trimmed(tx, event.seq),
        "corrected": rfc3339(event.corrected_at) if event.corrected_at else None,
        "retracted": rfc3339(event.retracted_at) if event.retracted_at else None,
        # Tells mypy that the fields of a held event are left out on purpose.
        **_Hold(),
    }


def list_items(tx: Tx, key: str, window: Window) -> Listing[FeedItem]:
    tree = Tree(tx)
    receiver = tree.require(key)
    query = SELECT_EVENTS.join_from(feed_items, events, events.c.seq == feed_items.c.event_seq).where(
        feed_items.c.receiver_id == receiver.id,
        events.c.retracted_seq.is_(None),
        keeps_its_events(tx, events.c.sender_id),
    )
    rows, cursor = fetch_page(tx, query, feed_items.c.event_seq, window)
    found = as_events(rows)
    tree.load(id for event in found for id in (event.scope.sender_id, event.shown_actor_id) if id)
    return Listing([{"event": e.id, "receiver": receiver.key, **event_fields(tree, e)} for e in found], cursor)
