"""Counts a user's unread items, without loading them."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import Column, Engine, Select, bindparam, func, select, union

from feeds.tables import events
from hub_core.access import Route, Viewer
from hub_core.db.counters import read_counters
from hub_core.db.one_of import one_of
from hub_core.db.schema import Id
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree
from subscriptions.inbox_marks import SOURCES, is_unmarked, reading_state

MAX_UNREAD = 1000
"""The count stops here, so that its cost does not grow with the inbox."""

_MOST_HIDDEN_ROUTES = 10_000
_MOST_TALLIES = 20_000
_USER = bindparam("user", type_=Id)


def _newest_unread(source: Column[int]) -> Select[*tuple[Any, ...]]:
    c = source.table.c
    newest = (
        select(c.event_seq, c.route_hash)
        .join_from(source.table, events, events.c.seq == c.event_seq)
        .where(source == _USER, c.event_seq > bindparam("after"), c.event_seq < bindparam("before"))
        .where(~one_of(c.route_hash, "hidden"), events.c.retracted_seq.is_(None), is_unmarked(_USER))
        .order_by(c.event_seq.desc())
        .limit(MAX_UNREAD)
    )
    return select(newest.subquery())


_BOTH = union(*map(_newest_unread, SOURCES)).subquery()
_STEP = select(_BOTH).order_by(_BOTH.c.event_seq.desc()).limit(MAX_UNREAD).subquery()
_ROUTES = (
    select(_STEP.c.route_hash, func.count().label("size"), func.min(_STEP.c.event_seq).label("oldest"))
    .group_by(_STEP.c.route_hash)
    .subquery()
)
_UNREAD_BY_ROUTE = select(_ROUTES, events.c.sender_id, events.c.listed, events.c.direct).join_from(
    _ROUTES, events, events.c.seq == _ROUTES.c.oldest
)


class _Tally(NamedTuple):
    """A count through a position that the fan-out has finished, so that the next need only look at what came since."""

    basis: tuple[int, int]
    """The `access` counter, and the user's last marking. Nothing else can change the count."""
    through: int
    unread: int


_tallies = WeakKeyDictionary[Engine, dict[int, _Tally]]()


def count_unread(tx: Tx, user_id: int) -> int:
    """At most MAX_UNREAD, leaving out what was retracted or may no longer be read. For reads only, as it remembers."""
    now, viewer = read_counters(tx), Viewer(Tree(tx), user_id)
    watermark, marked_at = reading_state(tx, user_id)
    tallies = _tallies.setdefault(tx.connection.engine, {})
    tally = tallies.get(user_id)
    if not (tally and tally.basis == (now.access, marked_at) and tally.through <= now.fanout_finished):
        tally = _Tally((now.access, marked_at), watermark, 0)
    settled = _count_on(viewer, tally.unread, tally.through, now.fanout_finished)
    if len(tallies) >= _MOST_TALLIES:
        tallies.clear()
    tallies[user_id] = _Tally(tally.basis, now.fanout_finished, settled)
    return _count_on(viewer, settled, now.fanout_finished, now.sequence)


def _count_on(viewer: Viewer, unread: int, after: int, through: int) -> int:
    before, hidden = through + 1, set[int]()
    while unread < MAX_UNREAD and after < through:
        rows = viewer.tree.tx.rows(_UNREAD_BY_ROUTE, user=viewer.user_id, after=after, before=before, hidden=hidden)
        routes = [Route(sender_id, tuple(listed), direct) for *_, sender_id, listed, direct in rows]
        viewer.load(routes)
        for (route_hash, size, *_), route in zip(rows, routes, strict=True):
            if viewer.may_read_event(route):
                unread += size
            elif len(hidden) < _MOST_HIDDEN_ROUTES:
                hidden.add(route_hash)
        if sum(row[1] for row in rows) < MAX_UNREAD:
            break
        before = min(row[2] for row in rows)
    return min(unread, MAX_UNREAD)
