"""Walks a feed, and yields only the events that its viewer sees something of."""

import heapq
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Select, bindparam, func, select, tuple_

from feeds.events import SELECT_EVENTS, Event, as_events, scope_hash
from feeds.feed import Disclosure, Feed, shows_text
from feeds.tables import events
from hub_core.access import AccessScope
from hub_core.db.one_of import one_of
from hub_core.db.schema import MAX_ID
from hub_core.db.transaction import Tx

_LARGEST_STEP = 1000
_POSITION = attrgetter("event.seq")
_LAST_RETRACTION = select(func.max(events.c.retracted_seq)).where(events.c.retracted_seq.is_not(None))
_LAST_CORRECTION = select(func.max(events.c.corrected_seq)).where(events.c.corrected_seq.is_not(None))


class VisibleEvent(NamedTuple):
    event: Event
    disclosure: Disclosure


class Retraction(NamedTuple):
    """One deletion gives all its events the same position, so it takes both to name a place among them."""

    position: int
    seq: int


def scan(
    feed: Feed,
    expected: int,
    *,
    after: int = 0,
    before: int = MAX_ID,
    oldest_first: bool = False,
    retracted_since: int | None = None,
) -> Iterator[VisibleEvent]:
    """Events that stand, between two positions. `expected` is how many the caller will probably take.

    With `retracted_since`, it is those that were retracted after that position instead.
    """
    walks = [_walk(feed, source, expected, after, before, oldest_first, retracted_since) for source in feed.sources]
    if len(walks) == 1:
        return walks[0]
    merged = heapq.merge(*walks, key=_POSITION, reverse=not oldest_first)
    return (next(same) for _, same in groupby(merged, _POSITION))


def visible_among(feed: Feed, found: list[Event]) -> list[VisibleEvent]:
    """For a viewer who has loaded their scopes."""
    return _visible(found, {scope: feed.disclosure(scope) for scope in {event.scope for event in found}})


def last_retraction(tx: Tx) -> int:
    """Its position, in any feed."""
    return int(tx.scalar(_LAST_RETRACTION) or 0)


def retracted_after(position: ColumnElement[int]) -> Select[int]:
    """As a subquery, it has a search start from the few retractions and not from a feed's many items."""
    # With one bound and no statistics, PostgreSQL would expect a third of all events.
    return select(events.c.seq).where(events.c.retracted_seq > position, events.c.retracted_seq < MAX_ID)


def retractions(feed: Feed, most: int, through: int, after: Retraction) -> dict[Retraction, Event]:
    """Of events through a position, in the order they were made. Those the viewer never saw stay unknown to them."""
    found: dict[Retraction, Event] = {}
    for source in feed.sources:
        found.update(islice(_walk_retractions(feed, source, most, through, after), most))
    return {place: found[place] for place in sorted(found)[:most]}


def last_correction(tx: Tx) -> int:
    """Its position, in any feed."""
    return int(tx.scalar(_LAST_CORRECTION) or 0)


def corrections(feed: Feed, most: int, after: int, through: int) -> dict[int, VisibleEvent]:
    """By position, the first corrections between two positions, of events that were there before."""
    found: dict[int, VisibleEvent] = {}
    for source in feed.sources:
        found.update(islice(_walk_corrections(feed, source, most, after, through), most))
    return {position: found[position] for position in sorted(found)[:most]}


def _walk_corrections(
    feed: Feed, source: Column[int], step: int, after: int, through: int
) -> Iterator[tuple[int, VisibleEvent]]:
    tx, bounds = feed.viewer.tree.tx, {"after": 0, "before": after + 1, "through": through}
    while True:
        rows = tx.rows(_corrections_query(source), feed=feed.entity.id, most=step, hidden=(), since=after, **bounds)
        found = as_events(rows)
        disclosures = _disclosures(feed, found)
        for row, event in zip(rows, found, strict=True):
            after = row.corrected_seq
            if shows_text(disclosures[event.scope]):
                yield after, VisibleEvent(event, disclosures[event.scope])
        if len(found) < step:
            return


def _walk_retractions(
    feed: Feed, source: Column[int], step: int, through: int, last: Retraction
) -> Iterator[tuple[Retraction, Event]]:
    tx, hidden = feed.viewer.tree.tx, set[int]()
    while True:
        bounds = {"after": 0, "before": through + 1, "position": last.position, "seq": last.seq}
        rows = tx.rows(_retractions_query(source), feed=feed.entity.id, most=step, hidden=hidden, **bounds)
        found = as_events(rows)
        disclosures = _disclosures(feed, found)
        for row, event in zip(rows, found, strict=True):
            last = Retraction(row.retracted_seq, event.seq)
            if disclosures[event.scope] != "none":
                yield last, event
        if len(found) < step:
            return
        hidden.update(scope_hash(scope) for scope, disclosure in disclosures.items() if disclosure == "none")


def _walk(
    feed: Feed, source: Column[int], step: int, after: int, before: int, oldest_first: bool, since: int | None
) -> Iterator[VisibleEvent]:
    tx, hidden = feed.viewer.tree.tx, set[int]()
    while True:
        query = _walk_query(source, oldest_first, since is not None)
        if feed.only:
            query = query.where(*feed.only)
        bounds = {"after": after, "before": before, "since": since}
        found = as_events(tx.rows(query, feed=feed.entity.id, hidden=hidden, most=step, **bounds))
        disclosures = _disclosures(feed, found)
        yield from _visible(found, disclosures)
        if len(found) < step:
            return
        if len(hidden) < 10 * _LARGEST_STEP:
            hidden.update(scope_hash(scope) for scope, disclosure in disclosures.items() if disclosure == "none")
        after, before = (found[-1].seq, before) if oldest_first else (after, found[-1].seq)
        step = min(2 * step, _LARGEST_STEP)


def _disclosures(feed: Feed, found: list[Event]) -> dict[AccessScope, Disclosure]:
    scopes = {event.scope for event in found}
    feed.viewer.load(scopes)
    return {scope: feed.disclosure(scope) for scope in scopes}


def _visible(found: list[Event], disclosures: dict[AccessScope, Disclosure]) -> list[VisibleEvent]:
    return [VisibleEvent(event, disclosure) for event in found if (disclosure := disclosures[event.scope]) != "none"]


def _between(source: Column[int]) -> Select[*tuple[Any, ...]]:
    position = source.table.c.event_seq
    return (
        SELECT_EVENTS.join_from(source.table, events, events.c.seq == position)
        .where(source == bindparam("feed"), position > bindparam("after"), position < bindparam("before"))
        .where(~one_of(source.table.c.route_hash, "hidden"))
        .limit(bindparam("most"))
    )


@cache
def _walk_query(source: Column[int], oldest_first: bool, of_retracted: bool) -> Select[*tuple[Any, ...]]:
    position = source.table.c.event_seq
    query = _between(source).order_by(position if oldest_first else position.desc())
    gone = retracted_after(bindparam("since")).correlate(None)
    return query.where(position.in_(gone) if of_retracted else events.c.retracted_seq.is_(None))


@cache
def _corrections_query(source: Column[int]) -> Select[*tuple[Any, ...]]:
    position = events.c.corrected_seq
    corrected = select(events.c.seq).where(position > bindparam("since"), position <= bindparam("through"))
    standing = source.table.c.event_seq.in_(corrected.correlate(None)) & events.c.retracted_seq.is_(None)
    return _between(source).add_columns(position).where(standing).order_by(position)


@cache
def _retractions_query(source: Column[int]) -> Select[*tuple[Any, ...]]:
    position, seq = events.c.retracted_seq, events.c.seq
    last = tuple_(bindparam("position", type_=position.type), bindparam("seq", type_=seq.type))
    return _between(source).add_columns(position).where(tuple_(position, seq) > last).order_by(position, seq)
