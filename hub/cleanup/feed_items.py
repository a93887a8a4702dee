"""Collects old feed items, and each event with its last one."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Text, bindparam, case, exists, func, select

from feeds.page import PAGE_SIZE
from feeds.tables import events, feed_items
from hub.cleanup.trimming import trim
from hub.cleanup.undelivered import delivered_among
from hub_core.collector import BATCH, Collector
from hub_core.db.one_of import one_of
from hub_core.db.schema import MAX_ID
from hub_core.db.transaction import Tx
from hub_core.entities.changed_entities import note_changed
from hub_core.entities.tables import entities

# Items are stored by feed, and indexed by position. A write of a few items from each of some feeds changes few pages
# of either, where one feed alone, or all feeds at once, would change a page for each item.
_FEEDS_AT_ONCE = 50
_i = feed_items.c
_newer = feed_items.alias()
OLDEST_KEPT = (
    select(_newer.c.event_seq)
    .join_from(_newer, events, events.c.seq == _newer.c.event_seq)
    .where(_newer.c.receiver_id == entities.c.id, events.c.retracted_seq.is_(None))
    .order_by(_newer.c.event_seq.desc())
    .offset(PAGE_SIZE - 1)
    .limit(1)
    .scalar_subquery()
)
_OLDEST_ITEM = select(func.min(_i.event_seq)).where(_i.receiver_id == entities.c.id).scalar_subquery()
_KEPT_FROM = case((entities.c.key.is_(None), MAX_ID), else_=OLDEST_KEPT)
_BOUNDS = select(entities.c.id, _OLDEST_ITEM, _KEPT_FROM).where(one_of(entities.c.id, "ids"))
_IN_STRETCH = (
    select(_i.event_seq)
    .where(_i.receiver_id == bindparam("feed"), _i.event_seq > bindparam("after"), _i.event_seq < bindparam("keep"))
    .order_by(_i.event_seq)
    .limit(BATCH)
)
# One statement for the items of many feeds, since `one_of` takes no pairs.
_DELETE_ITEMS = feed_items.delete().where(
    one_of(_i.event_seq, "seqs"), one_of(_i.event_seq.cast(Text) + ":" + _i.receiver_id.cast(Text), "pairs")
)
_THESE = one_of(events.c.seq, "seqs")
_HAS_ITEM = exists().where(_i.event_seq == events.c.seq)
_NOTE_LEFT_SENDERS_FEED = (
    events.update()
    .where(_THESE, events.c.in_senders_feed, ~_HAS_ITEM.where(_i.receiver_id == events.c.sender_id))
    .values(in_senders_feed=False)
)


class _OldRange(NamedTuple):
    """The part of a feed that is old enough to go."""

    feed: int
    after: int
    keep: int


class _Item(NamedTuple):
    seq: int
    feed: int


async def collect_feed_items(collector: Collector, cutoff: float, young: int) -> None:
    database = collector.database
    async for feed_ids in collector.batches(entities.c.id, young > _OLDEST_ITEM):
        stretches = await database.read(_old_stretches, feed_ids, young)
        while stretches and not collector.run.stopping:
            items, stretches = await database.read(_next_items, stretches)
            await collector.write_each(_collect_items, (items[at : at + BATCH] for at in range(0, len(items), BATCH)))
    # A tombstone is not one of a feed's newest items, so its age alone decides.
    is_old_tombstone = events.c.retracted_seq.is_not(None) & (events.c.retracted_at < cutoff)
    async for seqs in collector.batches(events.c.seq, is_old_tombstone, events.c.seq < young):
        await database.write(_collect_retracted, seqs)


def _old_stretches(tx: Tx, feed_ids: Sequence[int], young: int) -> list[_OldRange]:
    """Most quiet feeds have nothing to give, and cost no write."""
    bounds = tx.rows(_BOUNDS, ids=feed_ids)
    return [_OldRange(id, 0, min(kept, young)) for id, oldest, kept in bounds if oldest and oldest < (kept or 0)]


def _next_items(tx: Tx, stretches: list[_OldRange]) -> tuple[list[_Item], list[_OldRange]]:
    """The starts of some stretches, by position, and the stretches that are left."""
    items, unfinished = list[_Item](), []
    for stretch in stretches[:_FEEDS_AT_ONCE]:
        seqs = tx.column(_IN_STRETCH, **stretch._asdict())
        items += [_Item(seq, stretch.feed) for seq in seqs]
        if len(seqs) == BATCH:
            unfinished.append(stretch._replace(after=seqs[-1]))
    return sorted(items), unfinished + stretches[_FEEDS_AT_ONCE:]


def _collect_items(tx: Tx, items: Sequence[_Item]) -> None:
    if done := delivered_among(tx, {item.seq for item in items}):
        tx.execute(_DELETE_ITEMS, seqs=done, pairs=[f"{seq}:{feed}" for seq, feed in items])
        _collect_events(tx, done, {feed for seq, feed in items if seq in done})


def _collect_retracted(tx: Tx, seqs: Sequence[int]) -> None:
    if done := delivered_among(tx, set(seqs)):
        feed_ids = tx.column(feed_items.delete().where(one_of(_i.event_seq, done)).returning(_i.receiver_id))
        _collect_events(tx, done, set(feed_ids))


def _collect_events(tx: Tx, seqs: set[int], feed_ids: set[int]) -> None:
    trim(tx, seqs)
    tx.execute(_NOTE_LEFT_SENDERS_FEED, seqs=seqs)
    note_changed(tx, feed_ids, "items")
