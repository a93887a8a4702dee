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
    feed: Feed, expected: int, *, after: int = 0, before: int = MAX_ID, oldest_first: bool = False
) -> Iterator[Sighting]:
    """Events that stand, between two positions. `expected` is how many the caller will probably take."""
    walks = [_walk(feed, source, expected, after, before, oldest_first) for source in feed.sources]
    if len(walks) == 1:
        return walks[0]
    merged = heapq.merge(*walks, key=lambda seen: seen.event.seq, reverse=not oldest_first)
    return (next(same) for _, same in groupby(merged, lambda seen: seen.event.seq))


def retractions(feed: Feed, most: int, *, after: int, before: int, retracted_after: int = 0) -> list[Event]:
    """The newest retracted events between two positions. Those the viewer never saw stay unknown to them."""
    bounds = {"after": after, "before": before, "retracted_after": retracted_after}
    found: dict[int, Event] = {}
    hidden: set[int] = set()
    for source in feed.sources:
        query = _retractions_query(source, by_retraction=retracted_after > 0)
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
    feed: Feed, source: Column[int], step: int, after: int, before: int, oldest_first: bool
) -> Iterator[Sighting]:
    tx, query = feed.viewer.tree.tx, _standing_query(source, oldest_first)
    if feed.only:
        query = query.where(*feed.only)
    hidden: set[int] = set()
    while True:
        found = as_events(tx.rows(query, feed=feed.entity.id, after=after, before=before, hidden=hidden, most=step))
        sights = _sights(feed, found)
        yield from (Sighting(event, sights[event.route]) for event in found if sights[event.route] != "none")
        if len(found) < step:
            return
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
def _standing_query(source: Column[int], oldest_first: bool) -> Select[*tuple[Any, ...]]:
    c = source.table.c
    standing = _between(source).where(events.c.retracted_seq.is_(None))
    return standing.order_by(c.event_seq if oldest_first else c.event_seq.desc())


@cache
def _retractions_query(source: Column[int], by_retraction: bool) -> Select[*tuple[Any, ...]]:
    retracted = _between(source).where(events.c.retracted_seq > bindparam("retracted_after"))
    return retracted.order_by((events.c.retracted_seq if by_retraction else source.table.c.event_seq).desc())
