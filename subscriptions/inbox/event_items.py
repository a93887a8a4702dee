"""The events in an inbox that match a filter, found by way of the index that has the least to pass over."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Select, exists, literal, or_, select

from feeds.events import STANDING_BY_SEQ, Event, as_events, is_read_on_arrival
from feeds.feed import Feed
from feeds.scan import VisibleEvent, scan
from feeds.tables import events, feed_items
from hub_core.access import AccessScope, Viewer
from hub_core.db.counters import read_counters
from hub_core.db.one_of import one_of
from hub_core.db.schema import MAX_ID
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Entity, Tree
from subscriptions.inbox.filters import InboxFilter
from subscriptions.inbox.tables import SOURCES, direct_origins, inbox_items, inbox_mentions, stored_type
from subscriptions.inbox.task_items import task_items, task_positions_by_id
from subscriptions.inbox.uncounted_stars import QuietStars
from subscriptions.preferences.store import language_of

_SAMPLE = 200
_OF_ENTITY = (feed_items.c.receiver_id, direct_origins.c.entity_id)
_ALIASES = {source: source.table.alias().c[source.name] for source in (*SOURCES, *_OF_ENTITY)}


class Item(NamedTuple):
    place: int
    """Where it is listed: its position, or the one at which it came back from a snooze."""
    position: int
    event: Event


class Span(NamedTuple):
    """The items between two positions."""

    after: int = 0
    before: int = MAX_ID
    only: Callable[[ColumnElement[int]], ColumnElement[bool]] | None = None
    """Makes a condition on an item's position."""
    with_read_on_arrival: bool = True


class _FilteringViewer(Viewer):
    """Leaves out an event from a sender that is closed to the user, if the filter would tell where it came from."""

    def __init__(self, tree: Tree, user_id: int, entity_id: int) -> None:
        super().__init__(tree, user_id)
        self._entity_id = entity_id
        self.may_read_feed = self.may_read_entity(entity_id)

    def may_read_event(self, scope: AccessScope) -> bool:
        feed_shows_it = self.may_read_feed and (not scope.direct or self._entity_id in scope.listed)
        return super().may_read_event(scope) and (feed_shows_it or self.may_read_entity(scope.sender_id))


class EventItems:
    """Follows the filters `entity`, `type` and `personal`, and gives only what the user may read."""

    def __init__(self, tx: Tx, user_id: int, wanted: InboxFilter, *, for_app: bool = False) -> None:
        """The app may filter by any entity. The reader would learn that a closed one exists, and what is below it."""
        viewer = Viewer(Tree(tx), user_id)
        entity = viewer.tree.follow(wanted["entity"]) if "entity" in wanted else None
        if entity:
            viewer = _FilteringViewer(viewer.tree, user_id, entity.id)
            entity = entity if for_app or viewer.may_read_feed else None
        self._tx, self._user_id = tx, user_id
        self.entity = entity and entity.unless_renamed(wanted["entity"])
        self.matches_nothing = "entity" in wanted and not entity
        self.type, self._is_personal = wanted.get("type"), wanted.get("personal", False)
        self.feed = Feed(viewer.tree[user_id], viewer, SOURCES, language=language_of(tx, user_id))
        self.quiet_stars = QuietStars(viewer.tree, user_id)
        self._may_read = cache(viewer.may_read_entity)
        self._only = [events.c.update_type == self.type] if self.type else []
        self._within: list[ColumnElement[bool]] = []
        if entity:
            self._only.append(~events.c.anonymous | events.c.actor_id.is_distinct_from(entity.id))
            self._within.append(_is_in(_OF_ENTITY, entity.id))

    def walk(self, span: Span, expected: int) -> Iterator[Item]:
        """Newest first. `expected` is how many the caller will probably take."""
        if self.matches_nothing or span.after + 1 >= span.before:
            return iter(())
        only = [*self._only, *([span.only(events.c.seq)] if span.only else [])]
        if not span.with_read_on_arrival:
            only.append(~is_read_on_arrival(self._user_id))
        feed = replace(self.feed, only=(*only, *self._within))
        if self._is_personal:
            feed = replace(feed, sources=(feed_items.c.receiver_id, inbox_mentions.c.user_id))
        if self._is_personal or not (self.entity or self.type):
            found = scan(feed, expected, after=span.after, before=span.before)
        else:
            found = self._scan_narrowed(feed, only, span, expected)
        return self._items(map(attrgetter("event"), found))

    def among(self, positions: Collection[int]) -> list[Item]:
        """The positions are of the user's own items."""
        if self.matches_nothing or not positions:
            return []
        found = as_events(self._tx.rows(STANDING_BY_SEQ.where(*self._only, *self._within), seqs=positions))
        self.feed.viewer.load(event.scope for event in found)
        return list(self._items(event for event in found if self.feed.viewer.may_read_event(event.scope)))

    def is_counted(self, item: Item) -> bool:
        return self.quiet_stars.is_counted(item.event)

    def known_sender(self, item: Item) -> int | None:
        """None if the user is not told which it is."""
        sender_id = item.event.scope.sender_id
        return sender_id if not item.event.hides_sender and self._may_read(sender_id) else None

    def _items(self, found: Iterable[Event]) -> Iterator[Item]:
        return (Item(e.seq, e.seq, e) for e in found if not self._is_personal or e.is_personal_to(self._user_id))

    def _scan_narrowed(
        self, feed: Feed, only: list[ColumnElement[bool]], span: Span, expected: int
    ) -> Iterator[VisibleEvent]:
        # What was sent to the user is among their inbox items too, once the fan-out has taken it up.
        taken_up = read_counters(self._tx).fanout_started
        newest = replace(feed, sources=(feed_items.c.receiver_id,))
        typed = [inbox_items.c.update_type == stored_type(self.type)] if self.type else []
        rest, rest_after = replace(feed, sources=(inbox_items.c.user_id,), only=(*feed.only, *typed)), span.after
        if self.entity and self._is_sparser(self.entity, span, typed if stored_type(self.type or "") else []):
            rest = Feed(self.entity, feed.viewer, _OF_ENTITY, (*only, _is_in(SOURCES, self._user_id)), redacts=False)
            rest_after = max(span.after, _oldest_item(self._tx, self._user_id) - 1)
        return chain(
            scan(newest, expected, after=max(span.after, taken_up), before=span.before),
            scan(rest, expected, after=rest_after, before=min(span.before, taken_up + 1)),
        )

    def _is_sparser(self, entity: Entity, span: Span, indexed: list[ColumnElement[bool]]) -> bool:
        own = _reach(self._tx, inbox_items.c.user_id, self._user_id, span.before, *indexed)
        return all(_reach(self._tx, source, entity.id, span.before) < own for source in _OF_ENTITY)


def positions_by_id(tx: Tx, user_id: int, ids: Collection[str]) -> dict[int, bool]:
    """Of the items with these ids, readable or not, each with whether it arrives read."""
    named = select(events.c.seq, is_read_on_arrival(user_id)).where(one_of(events.c.id, ids), _is_in(SOURCES, user_id))
    found = {seq: bool(is_read) for seq, is_read in tx.rows(named)}
    return found | dict.fromkeys(task_positions_by_id(tx, user_id, ids), False)


def coming_positions_by_id(tx: Tx, user_id: int, ids: Collection[str], fanout_finished: int) -> dict[int, bool]:
    """The same, of events that fan-out may yet put in the inbox."""
    named = select(events.c.seq, is_read_on_arrival(user_id)).where(
        one_of(events.c.id, ids), events.c.seq > fanout_finished
    )
    return {seq: bool(is_read) for seq, is_read in tx.rows(named)}


def all_positions(user_id: int) -> list[Select[int, bool]]:
    """Queries that together give every item, readable or not, as `position` and `arrives_read`."""
    is_read = is_read_on_arrival(user_id).label("arrives_read")
    of_events = [
        select(source.table.c.event_seq.label("position"), is_read)
        .join_from(source.table, events, events.c.seq == source.table.c.event_seq)
        .where(source == user_id, events.c.retracted_seq.is_(None))
        for source in SOURCES
    ]
    of_tasks = select(task_items.c.seq.label("position"), literal(False).label("arrives_read"))
    return [*of_events, of_tasks.where(task_items.c.user_id == user_id)]


def arrives_read(user_id: int, position: ColumnElement[int]) -> ColumnElement[bool]:
    return exists().where(events.c.seq == position, is_read_on_arrival(user_id))


def _is_in(sources: Iterable[Column[int]], id: int) -> ColumnElement[bool]:
    aliases = (_ALIASES[source] for source in sources)
    return or_(*(exists().where(c == id, c.table.c.event_seq == events.c.seq) for c in aliases))


def _reach(tx: Tx, source: Column[int], id: int, before: int, *only: ColumnElement[bool]) -> int:
    """How far back a fixed number of rows leads. The sparser list reaches further."""
    seq = source.table.c.event_seq
    newest = select(seq).where(source == id, seq < before, *only).order_by(seq.desc())
    return int(tx.scalar(newest.offset(_SAMPLE).limit(1)) or 0)


def _oldest_item(tx: Tx, user_id: int) -> int:
    seq = inbox_items.c.event_seq
    return int(tx.scalar(select(seq).filter_by(user_id=user_id).order_by(seq).limit(1)))
