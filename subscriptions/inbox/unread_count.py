"""Counts a user's unread items. A count is kept, so that the next need only look at what came since."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import Column, Engine, Select, bindparam, func, select, union
from typing_extensions import TypedDict

from feeds.events import is_read_on_arrival, scope_hash
from feeds.freshness import is_untouched, packed
from feeds.tables import events
from hub_core.access import AccessScope
from hub_core.db.counters import Counters, read_counters
from hub_core.db.one_of import one_of
from hub_core.db.schema import Id
from hub_core.db.transaction import Tx
from subscriptions.inbox.by_state import Selection
from subscriptions.inbox.event_items import Item, Span
from subscriptions.inbox.read_marks import has_mark, inbox_state
from subscriptions.inbox.tables import SOURCES, inbox_marks
from subscriptions.inbox.task_count import count_tasks
from subscriptions.inbox.task_items import WordTaskItems
from subscriptions.inbox.task_reading import Wording, has_task_items

MAX_UNREAD = 1000
"""The count stops here, so that its cost does not grow with the inbox."""

_SMALLEST_STEP = 50
_MOST_HIDDEN_ROUTES = 10_000
_MOST_SCOPES_KEPT = 20
_MOST_COUNTS = 20_000
_MOST_IDS_KEPT = 1_000_000
# An event can be marked before it has arrived.
_COUNTED_FROM = (*SOURCES, inbox_marks.c.user_id)
_USER, _MOST = bindparam("user", type_=Id), bindparam("most", type_=Id)


def _oldest_unread(source: Column[int]) -> Select[*tuple[Any, ...]]:
    c = source.table.c
    oldest = (
        select(c.event_seq, c.route_hash)
        .join_from(source.table, events, events.c.seq == c.event_seq)
        .where(source == _USER, c.event_seq > bindparam("after"), c.event_seq <= bindparam("through"))
        .where(~one_of(c.route_hash, "hidden"), events.c.retracted_seq.is_(None))
        .where(~is_read_on_arrival(_USER), ~has_mark(_USER, events.c.seq))
        .order_by(c.event_seq)
        .limit(_MOST)
    )
    return select(oldest.subquery())


_BOTH = union(*map(_oldest_unread, SOURCES)).subquery()
_UNREAD = select(func.count()).select_from(_BOTH)
_STEP = select(_BOTH).order_by(_BOTH.c.event_seq).limit(_MOST).subquery()
_ROUTES = (
    select(_STEP.c.route_hash, func.count().label("size"), func.max(_STEP.c.event_seq).label("newest"))
    .group_by(_STEP.c.route_hash)
    .subquery()
)
_UNREAD_BY_ROUTE = select(_ROUTES, events.c.sender_id, events.c.listed, events.c.direct).join_from(
    _ROUTES, events, events.c.seq == _ROUTES.c.newest
)


class Unread(TypedDict):
    unread: int


class _Count(NamedTuple):
    """A count through a position that the fan-out has finished."""

    as_of: Counters
    marked_at: int
    through: int
    unread: int = 0
    hidden: frozenset[int] | None = frozenset()
    """The access scopes so far that the user may not read. None if it takes more than these to count again."""
    marked: int = 0
    """The unread items that have a mark, which are not among the others."""
    made_from: Sequence[int] = ()
    """The user, and every entity that was judged."""

    def judged_by(self, inbox: Selection) -> "_Count":
        return self._replace(made_from=packed({*self.made_from, *inbox.source.feed.viewer.tree.by_id}))


@dataclass
class _Kept:
    counts: dict[Hashable, _Count] = field(default_factory=dict)
    ids: int = 0
    """About how many the counts are made from in all, since threads add to it without a lock."""


_kept = WeakKeyDictionary[Engine, _Kept]()


def count_unread(tx: Tx, user_id: int, word: WordTaskItems) -> int:
    """At most MAX_UNREAD, leaving out what was retracted or may no longer be read. For reads only, as it remembers."""
    return count_whole(tx, user_id, Wording(tx, user_id, word))


def count_whole(tx: Tx, user_id: int, wording: Wording) -> int:
    """The same, within a reading that may have judged some task items already."""
    inbox = cache(lambda: Selection(tx, user_id, {}, wording))
    unread = _count_events(tx, user_id, inbox)
    if unread < MAX_UNREAD and has_task_items(tx, user_id):
        unread += count_tasks(inbox(), MAX_UNREAD)
    return min(unread, MAX_UNREAD)


def _count_events(tx: Tx, user_id: int, inbox: Callable[[], Selection]) -> int:
    now, state = read_counters(tx), inbox_state(tx, user_id)
    count = _usable_count(tx, user_id, user_id, now)
    if not (count and count.marked_at == state.marked_at):
        marked = _count_items(inbox(), inbox().walk_marked(MAX_UNREAD, unread=True))
        fresh = _Count(now, state.marked_at, max(state.read_through, state.archived_through), marked=marked)
        if count and state.reopened_at <= count.marked_at < state.marked_at:
            fresh = _recount(tx, user_id, count, fresh)
        count = fresh.judged_by(inbox())
    settled = _count_on(tx, user_id, inbox, count, now.fanout_finished)
    _keep(tx, user_id, settled)
    return min(_count_on(tx, user_id, inbox, settled, now.sequence).unread + count.marked, MAX_UNREAD)


def count_selected(selection: Selection, filters: Hashable) -> int:
    """The same for a part of the inbox, which `filters` tells from its other parts."""
    tx, entity, marked_at = selection.tx, selection.source.entity, selection.state.marked_at
    # The key in a filter may come to mean another entity.
    entity_id = entity.id if entity else None
    key, now = (selection.user_id, entity_id, filters), read_counters(tx)
    count = _usable_count(tx, key, selection.user_id, now, entity_id)
    if not (count and count.marked_at == marked_at):
        count = _Count(now, marked_at, 0)

    def counted_through(count: _Count, end: int) -> _Count:
        if count.unread < MAX_UNREAD and count.through < end:
            items = selection.walk(MAX_UNREAD, unread=True, after=count.through, before=end + 1)
            count = count._replace(unread=count.unread + _count_items(selection, items)).judged_by(selection)
        return count._replace(through=end)

    settled = counted_through(count, now.fanout_finished)
    _keep(tx, key, settled)
    return min(counted_through(settled, now.sequence).unread + count_tasks(selection, MAX_UNREAD), MAX_UNREAD)


def _usable_count(tx: Tx, key: Hashable, user_id: int, now: Counters, entity_id: int | None = None) -> _Count | None:
    count = _kept.setdefault(tx.connection.engine, _Kept()).counts.get(key)
    # Another thread may have left a count of a later snapshot than this one.
    if not count or count.through > now.fanout_finished:
        return None
    if not is_untouched(tx, user_id, _COUNTED_FROM, count.made_from, count.as_of, now, narrowed_to=entity_id):
        return None
    return count._replace(as_of=now)


def _keep(tx: Tx, key: Hashable, count: _Count) -> None:
    kept = _kept[tx.connection.engine]
    if len(kept.counts) >= _MOST_COUNTS or kept.ids >= _MOST_IDS_KEPT:
        kept = _kept[tx.connection.engine] = _Kept()
    old, kept.counts[key] = kept.counts.get(key), count
    kept.ids += len(count.made_from) - len(old.made_from if old else ())


def _count_items(selection: Selection, items: Iterator[Item]) -> int:
    return sum(1 for _ in islice(filter(selection.source.is_counted, items), MAX_UNREAD))


def _recount(tx: Tx, user_id: int, old: _Count, fresh: _Count) -> _Count:
    """A marking changes no one's access, so what was judged before it need only be counted again."""
    if old.hidden is None or old.through <= fresh.through:
        return fresh
    span = {"after": fresh.through, "through": old.through}
    unread = tx.scalar(_UNREAD, user=user_id, hidden=old.hidden, most=old.unread, **span)
    return fresh._replace(through=old.through, unread=unread, hidden=old.hidden, made_from=old.made_from)


def _count_on(tx: Tx, user_id: int, inbox: Callable[[], Selection], count: _Count, end: int) -> _Count:
    """Counts the items that have no mark, by access scope and without loading them."""
    unread, after, hidden, quiet = count.unread, count.through, set(count.hidden or ()), set[int]()
    step = max(MAX_UNREAD - unread, _SMALLEST_STEP)
    while unread < MAX_UNREAD and after < end:
        rows = tx.rows(_UNREAD_BY_ROUTE, user=user_id, after=after, through=end, hidden=hidden | quiet, most=step)
        if not rows:
            after = end
            break
        viewer, quiet_stars = inbox().source.feed.viewer, inbox().source.quiet_stars
        scopes = [AccessScope(sender_id, tuple(listed), direct) for *_, sender_id, listed, direct in rows]
        viewer.load(scopes)
        for (route_hash, size, *_), scope in zip(rows, scopes, strict=True):
            if not viewer.may_read_event(scope):
                if len(hidden) < _MOST_HIDDEN_ROUTES:
                    hidden.add(route_hash)
            elif quiet_stars.cover(scope):
                quiet.add(route_hash)
            else:
                unread += size
        count = count.judged_by(inbox())
        after = end if sum(row[1] for row in rows) < step else max(row[2] for row in rows)
        step = MAX_UNREAD
    if quiet:
        unread += _count_despite_stars(inbox(), quiet, count.through, after)
        count = count.judged_by(inbox())
    is_kept = count.hidden is not None and len(hidden) <= _MOST_SCOPES_KEPT and not quiet
    return count._replace(through=after, unread=unread, hidden=frozenset(hidden) if is_kept else None)


def _count_despite_stars(inbox: Selection, quiet: set[int], after: int, through: int) -> int:
    """Of the items in these access scopes, only mentions and anonymous ones may count."""
    may_count = events.c.mentions.is_not(None) | events.c.anonymous
    span = Span(after, through + 1, lambda at: may_count & ~has_mark(inbox.user_id, at), with_read_on_arrival=False)
    items = inbox.source.walk(span, MAX_UNREAD)
    return _count_items(inbox, (item for item in items if scope_hash(item.event.scope) in quiet))
