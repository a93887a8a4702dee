"""Starts the scans of many feeds with a few statements in all, since a statement costs as much as a page of rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Column, Select, bindparam, select, tuple_

from feeds.feed import Feed
from feeds.recent import Recent
from feeds.scan import VisibleEvent, retracted_after, scan, visible_among
from hub_core.access import load_viewers
from hub_core.db.bulk import text_of_id
from hub_core.db.json_rows import as_numbers, numbers_in
from hub_core.db.one_of import one_of
from hub_core.db.schema import MAX_ID, BigInt
from hub_core.db.transaction import Tx
from hub_core.entities.tables import entities


class Start(NamedTuple):
    feed: Feed
    """It is not narrowed by `only`."""
    before: int


def newest_visible(tx: Tx, starts: Sequence[Start], most: int, recent: Recent) -> list[list[VisibleEvent]]:
    """For each, what `scan` begins with. The viewers share what their trees have loaded."""
    if len(starts) == 1:
        # Alone, this takes one statement and not two.
        return [list(islice(scan(feed, most, before=before), most)) for feed, before in starts]
    positions = _merged_positions(tx, starts, most)
    standing = recent.standing(tx, set().union(*positions))
    load_viewers([feed.viewer for feed, _ in starts], {event.scope for event in standing.values()})
    pages = []
    for (feed, _), seqs in zip(starts, positions, strict=True):
        visible = visible_among(feed, [standing[seq] for seq in seqs if seq in standing])
        if len(visible) < len(seqs) == most:
            visible += islice(scan(feed, most, before=seqs[-1]), most - len(visible))
        pages.append(visible)
    return pages


def newest_positions(
    tx: Tx, source: Column[int], feed_ids: Collection[int], most: int, before: int = MAX_ID
) -> dict[int, list[int]]:
    """Of each feed's items, whether they stand or not, in no order."""
    rows = tx.rows(_positions_query(source), feeds=feed_ids, most=most, before=before)
    return {id: numbers_in(positions) for id, positions in rows}


def with_retractions(tx: Tx, wanted: Iterable[tuple[Feed, int]]) -> set[int]:
    """The ids of the feeds that hold an event which was retracted after the position that goes with them."""
    by_source = defaultdict[Column[int], dict[int, int]](dict)
    for feed, position in wanted:
        for since in (by_source[source] for source in feed.sources):
            since[feed.entity.id] = min(position, since.get(feed.entity.id, position))
    return {id for each, since in by_source.items() for id in tx.column(_holders_query(each), feeds=since, since=since)}


def _merged_positions(tx: Tx, starts: Sequence[Start], most: int) -> list[list[int]]:
    wanted = defaultdict(set)
    for feed, before in starts:
        for source in feed.sources:
            wanted[source, before].add(feed.entity.id)
    found = {place: newest_positions(tx, place[0], ids, most, place[1]) for place, ids in wanted.items()}
    merged = (set().union(*(found[each, before][feed.entity.id] for each in feed.sources)) for feed, before in starts)
    return [sorted(seqs, reverse=True)[:most] for seqs in merged]


@cache
def _positions_query(source: Column[int]) -> Select[int, str]:
    position = source.table.c.event_seq
    # With `source = id`, PostgreSQL may walk the index of positions, past the items of all other feeds.
    start = tuple_(entities.c.id, bindparam("before", type_=position.type))
    items = select(position).where(source >= entities.c.id, tuple_(source, position) < start).correlate(entities)
    newest = items.order_by(source.desc(), position.desc()).limit(bindparam("most"))
    return select(entities.c.id, as_numbers(newest).scalar_subquery()).where(one_of(entities.c.id, "feeds"))


@cache
def _holders_query(source: Column[int]) -> Select[int]:
    gone = retracted_after(text_of_id("since", entities.c.id).cast(BigInt)).correlate(entities)
    items = select(source).where(source == entities.c.id, source.table.c.event_seq.in_(gone)).limit(1)
    return select(entities.c.id).where(one_of(entities.c.id, "feeds"), items.scalar_subquery().is_not(None))
