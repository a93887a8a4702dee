"""Turns what a viewer sees of events into entries, leaving out whatever they may not read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from feeds.events import Event
from feeds.feed import Disclosure, Feed, shows_text
from feeds.loop_guard import via_tag_in
from feeds.scan import VisibleEvent
from feeds.titles import event_title, kind_title, truncated
from hub_core.db.transaction import Tx
from hub_core.entities.names import actor_names
from hub_core.entities.tree import Entity
from hub_core.i18n.language import Language
from hub_core.uris import as_uri


@dataclass(slots=True)
class Entry:
    seq: int
    created_at: float
    stored_at: float
    """Later than `created_at` for history."""
    corrected_at: float | None
    update_type: str
    title: str
    url: str | None = None
    summary: str | None = None
    author: str | None = None
    via_tag: str | None = None
    redacted: bool = False


class Entries(list[Entry]):
    """Those of a page, which the feeds that share them need write only once."""

    def __init__(self, entries: Iterable[Entry], actors: Set[int] = frozenset()) -> None:
        super().__init__(entries)
        self.actors = actors
        """The users whose names they show."""
        self.written: dict[str, bytes] = {}
        """By format. Not a string, in which one emoji would make every character take four bytes."""


class View(NamedTuple):
    """All that a page's entries depend on in their viewer."""

    language: Language
    readable_senders: frozenset[int]
    disclosures: tuple[tuple[int, Disclosure], ...]
    """Each with its event's position."""


def entries_for(feed: Feed, visible: Sequence[VisibleEvent]) -> Entries:
    return entries_for_each(feed.viewer.tree.tx, [(feed, visible)], {})[0]


def entries_for_each(
    tx: Tx, pages: Sequence[tuple[Feed, Sequence[VisibleEvent]]], made: dict[View, Entries]
) -> list[Entries]:
    """Viewers who see the same get the same list. It is taken from `made`, or added there."""
    views = [_view(feed, visible) for feed, visible in pages]
    new = {view: page for view, page in zip(views, pages, strict=True) if view not in made}
    actors = {view: _shown_actors(visible) for view, (_, visible) in new.items()}
    names = actor_names(tx, set().union(*actors.values()))
    for view, (feed, visible) in new.items():
        made[view] = Entries(_entries(visible, view, feed.viewer.tree.by_id, names), actors[view])
    return [made[view] for view in views]


def _view(feed: Feed, visible: Sequence[VisibleEvent]) -> View:
    # Being told of an event does not open up the entity that sent it.
    readable = frozenset(filter(feed.viewer.may_read_entity, {event.scope.sender_id for event, _ in visible}))
    return View(feed.language, readable, tuple([(event.seq, disclosure) for event, disclosure in visible]))


def _shown_actors(visible: Sequence[VisibleEvent]) -> set[int]:
    return {id for event, disclosure in visible if disclosure == "full" and (id := event.shown_actor_id)}


def _entries(
    visible: Sequence[VisibleEvent], view: View, senders: Mapping[int, Entity], names: Mapping[int, str]
) -> Iterator[Entry]:
    language, readable = view.language, view.readable_senders
    for event, disclosure in visible:
        sender = senders[event.scope.sender_id]
        if event.translations:
            event = event.in_language(language)
        if disclosure != "full":
            yield _redacted(event, disclosure, sender, language)
            continue
        may_name_sender = sender.id in readable and not event.hides_sender
        link = event.url or (sender.url if may_name_sender else None)
        yield Entry(
            event.seq,
            event.shown_at,
            event.created_at,
            event.corrected_at,
            event.update_type,
            event_title(event, sender, language, may_name_sender=may_name_sender),
            link and as_uri(link),
            event.summary,
            names.get(event.shown_actor_id or 0),
            via_tag_in(event.id),
        )


def _redacted(event: Event, disclosure: Disclosure, sender: Entity, language: Language) -> Entry:
    title = kind_title(event, sender, language) if disclosure == "kind" else event_title(event, sender, language)
    shown = truncated(title) if disclosure == "truncated" else title
    corrected_at = event.corrected_at if shows_text(disclosure) else None
    return Entry(event.seq, event.shown_at, event.created_at, corrected_at, event.update_type, shown, redacted=True)
