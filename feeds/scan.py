"""Walks a feed, and yields only the events that its viewer sees something of."""

import heapq
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Column, Select, bindparam

from feeds.events import SELECT_EVENTS, Event, as_events, route_hash
from feeds.feed import Feed, Sight
from feeds.tables import events
from hub_core.access import Route
from hub_core.db.one_of import one_of
from hub_core.db.schema import MAX_ID

_LARGEST_STEP = 1000
_MOST_RETRACTION_QUERIES = 10


class Sighting(NamedTuple):
    event: Event
    sight: Sight


def scan(
    feed: Feed, expected: int, *, after: int = 0, before: int = MAX_ID, oldest_first: bool = False, retracted: int = 0
) -> Iterator[Sighting]:
    """Events that stand, between two positions. `expected` is how many the caller will probably take.

    Retracted events come among them, until at least as many as `retracted` have been looked at.
    """
    walks = [_walk(feed, source, expected, after, before, oldest_first, retracted) for source in feed.sources]
    if len(walks) == 1:
        return walks[0]
    merged = heapq.merge(*walks, key=lambda seen: seen.event.seq, reverse=not oldest_first)
    return (next(same) for _, same in groupby(merged, lambda seen: seen.event.seq))


def retractions(feed: Feed, most: int, since: int) -> list[Event]:
    """Events through a position that were retracted after it. Those the viewer never saw stay unknown to them."""
    bounds = {"after": 0, "before": since + 1, "since": since}
    found: dict[int, Event] = {}
    hidden: set[int] = set()
    for source in feed.sources:
        query = _retractions_query(source)
        # Hidden events may fill the answer, so ask again without them.
        for _ in range(_MOST_RETRACTION_QUERIES):
            some = as_events(feed.viewer.tree.tx.rows(query, feed=feed.entity.id, most=most, hidden=hidden, **bounds))
            sights = _sights(feed, some)
            found |= {event.seq: event for event in some if sights[event.route] != "none"}
            if len(some) < most or "none" not in sights.values():
                break
            hidden.update(route_hash(route) for route, sight in sights.items() if sight == "none")
    return [found[seq] for seq in sorted(found, reverse=True)]


def _walk(
    feed: Feed, source: Column[int], step: int, after: int, before: int, oldest_first: bool, retracted: int
) -> Iterator[Sighting]:
    tx, hidden = feed.viewer.tree.tx, set[int]()
    while True:
        query = _walk_query(source, oldest_first, retracted > 0)
        if feed.only:
            query = query.where(*feed.only)
        found = as_events(tx.rows(query, feed=feed.entity.id, after=after, before=before, hidden=hidden, most=step))
        sights = _sights(feed, found)
        yield from [Sighting(event, sight) for event in found if (sight := sights[event.route]) != "none"]
        if len(found) < step:
            return
        retracted -= sum(event.retracted_at is not None for event in found)
        if len(hidden) < 10 * _LARGEST_STEP:
            hidden.update(route_hash(route) for route, sight in sights.items() if sight == "none")
        after, before = (found[-1].seq, before) if oldest_first else (after, found[-1].seq)
        step = min(2 * step, _LARGEST_STEP)


def _sights(feed: Feed, found: list[Event]) -> dict[Route, Sight]:
    routes = {event.route for event in found}
    feed.viewer.load(routes)
    return {route: feed.sight(route) for route in routes}


def _between(source: Column[int]) -> Select[*tuple[Any, ...]]:
    position = source.table.c.event_seq
    return (
        SELECT_EVENTS.join_from(source.table, events, events.c.seq == position)
        .where(source == bindparam("feed"), position > bindparam("after"), position < bindparam("before"))
        .where(~one_of(source.table.c.route_hash, "hidden"))
        .limit(bindparam("most"))
    )


@cache
def _walk_query(source: Column[int], oldest_first: bool, with_retracted: bool) -> Select[*tuple[Any, ...]]:
    position = source.table.c.event_seq
    query = _between(source).order_by(position if oldest_first else position.desc())
    return query if with_retracted else query.where(events.c.retracted_seq.is_(None))


@cache
def _retractions_query(source: Column[int]) -> Select[*tuple[Any, ...]]:
    return _between(source).where(events.c.retracted_seq > bindparam("since")).order_by(events.c.retracted_seq.desc())
