"""Correcting an event's text. No one is told again, and the event keeps its id, its place and its fingerprint."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import select

from feeds.events import NO_CONTENT, Event, all_translations, load_contents, require_event, translation_columns
from feeds.tables import events
from feeds.trimmed import is_trimmed
from hub.events.held import held_events, load_held, subject_of
from hub.events.held_titles import task_title
from hub.events.input import EventInput, EventTexts
from hub.websub.subscribers import announce
from hub_core.db.counters import advance, next_count
from hub_core.db.transaction import Row, Tx
from hub_core.entities.changed_entities import note_changed
from hub_core.entities.tree import Tree
from hub_core.errors import Conflict
from hub_core.event_translations import TRANSLATED_FIELDS, only
from hub_core.job_names import FAN_OUT
from hub_core.scheduler.planning import title_columns
from hub_core.scheduler.tables import tasks
from subscriptions.inbox.tables import SOURCES

_OWN_COLUMNS = ("title", "url", "summary", "payload", "data")


def correct_event(tx: Tx, id: str, correction: EventTexts) -> None:
    held = load_held(tx, [id]).get(id)
    event = held or require_event(tx, id)
    if event.retracted_at:
        raise Conflict(f"{id} was retracted, and cannot be corrected")
    if not isinstance(event, Event):
        _correct_held(tx, event, correction)
    elif event.is_transactional:
        raise Conflict(f"{id} is transactional, and cannot be corrected; retract it and post another")
    else:
        _correct_published(tx, event, correction)


def _corrected(texts: Mapping[str, Any], correction: Mapping[str, Any]) -> dict[str, Any]:
    """A field that changes loses its translations, which would go on saying the old thing."""
    unchanged = [name for name in TRANSLATED_FIELDS if correction.get(name, texts.get(name)) == texts.get(name)]
    return {**texts, "translations": only(texts.get("translations"), *unchanged), **correction}


def _correct_held(tx: Tx, held: Row, correction: EventTexts) -> None:
    body: Any = _corrected(held.body, correction)
    tx.execute(held_events.update().filter_by(id=held.id).values(body=body))
    tx.execute(tasks.update().filter_by(subject=subject_of(held.id)).values(title_columns(task_title(Tree(tx), body))))
    # Requests for approval quote it, and some may be about to leave.
    advance(tx, "audience")


def texts_of(tx: Tx, event: Event) -> EventTexts:
    content = load_contents(tx, [event.seq])[event.seq]
    return {
        "title": event.title,
        "url": event.url,
        "summary": event.summary,
        "payload": content.payload,
        "payload_format": content.payload_format,
        "data": content.data,
        "translations": all_translations(event, content),
    }


def texts_of_held(held: Row) -> EventTexts:
    """As `texts_of` will give them once it is published."""
    event: EventInput = held.body
    return {
        "title": (event.get("title") or "").strip() or None,
        "url": event.get("url"),
        "summary": event.get("summary"),
        "payload": event.get("payload"),
        "payload_format": event.get("payload_format", "text"),
        "data": event.get("data"),
        "translations": only(held.body.get("translations"), *TRANSLATED_FIELDS),
    }


def _correct_published(tx: Tx, event: Event, correction: EventTexts) -> None:
    texts = texts_of(tx, event)
    title = {"title": (correction["title"] or "").strip() or None} if "title" in correction else {}
    columns = _columns(_corrected(texts, {**correction, **title}))
    if is_trimmed(tx, event.seq):
        # Retention has passed it, and would not come back for a new payload.
        columns |= NO_CONTENT._asdict()
    if columns == _columns(texts):
        return
    position = next_count(tx, "sequence")
    # Feed readers look for a later time, and many compare whole seconds.
    at = max(tx.now, (event.corrected_at or event.created_at) + 1)
    tx.execute(events.update().filter_by(seq=event.seq).values(**columns, corrected_at=at, corrected_seq=position))
    for feed in SOURCES:
        announce(tx, dict.fromkeys(tx.column(select(feed).where(feed.table.c.event_seq == event.seq)), position))
    note_changed(tx)
    tx.wake(FAN_OUT)


def _columns(texts: Mapping[str, Any]) -> dict[str, Any]:
    own = {name: texts[name] for name in _OWN_COLUMNS}
    return {
        **own,
        "is_markdown": texts["payload_format"] == "markdown" or None,
        **translation_columns(texts["translations"]),
    }
