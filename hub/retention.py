"""Garbage collection. Each write is small, so that ingest never waits long for one."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Table, Text, bindparam, case, exists, func, select

from feeds.page import PAGE_SIZE
from feeds.tables import events, feed_items, spent_event_ids
from hub.websub.flood import WINDOW_SECONDS
from hub.websub.tables import subscribed_feeds, subscriptions, verifications
from hub.websub.versions import collect_relayed
from hub_core.collector import BATCH, Collector, delete_some
from hub_core.db.counters import advance, read_counters
from hub_core.db.one_of import one_of
from hub_core.db.schema import MAX_ID, Id, metadata
from hub_core.db.transaction import Tx
from hub_core.entities.tables import entities
from hub_core.outbox.deliveries import IS_WAITING, deliveries
from hub_core.tallies import fold_old_tallies
from mail_dispatch.quota import collect_ledger
from mail_dispatch.retention import collect_mail_without_event
from subscriptions.inbox_marks import forget_marks
from subscriptions.tables import inbox_items

# Events that are gone, and whose deliveries and inbox items are yet to follow.
collected_events = Table("collected_events", metadata, Column("seq", Id, primary_key=True, autoincrement=False))

# Items are stored by feed, and indexed by position. A write of a few items from each of some feeds changes few pages
# of either, where one feed alone, or all feeds at once, would change a page for each item.
_FEEDS_AT_ONCE = 50
_i, _s, _d = feed_items.c, subscriptions.c, deliveries.c
_newer = feed_items.alias()
_OLDEST_KEPT = (
    select(_newer.c.event_seq)
    .join_from(_newer, events, events.c.seq == _newer.c.event_seq)
    .where(_newer.c.receiver_id == entities.c.id, events.c.retracted_seq.is_(None))
    .order_by(_newer.c.event_seq.desc())
    .offset(PAGE_SIZE - 1)
    .limit(1)
    .scalar_subquery()
)
_OLDEST_ITEM = select(func.min(_i.event_seq)).where(_i.receiver_id == entities.c.id).scalar_subquery()
_KEPT_FROM = case((entities.c.key.is_(None), MAX_ID), else_=_OLDEST_KEPT)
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
_DELETE_EVENTS = events.delete().where(_THESE, ~_HAS_ITEM).returning(events.c.seq, events.c.id, events.c.fingerprint)
_NOTE_LEFT_SENDERS_FEED = (
    events.update()
    .where(_THESE, events.c.in_senders_feed, ~_HAS_ITEM.where(_i.receiver_id == events.c.sender_id))
    .values(in_senders_feed=False)
)
# By state, which an index has, so that the deliveries that have ended are not read.
_UNDELIVERED = select(events.c.seq).where(
    _THESE, exists().where(_d.event_seq == events.c.seq, _d.state.in_(("queued", "held")))
)
_LAGGING_FEEDS = (
    select(_s.feed_id, func.min(_s.cursor))
    .join_from(subscriptions, subscribed_feeds, subscribed_feeds.c.feed_id == _s.feed_id)
    .where(_s.cursor < subscribed_feeds.c.changed_seq, _s.expires_at > bindparam("now"))
    .group_by(_s.feed_id)
)


class _Stretch(NamedTuple):
    """The part of a feed that is old enough to go."""

    feed: int
    after: int
    keep: int


class _Item(NamedTuple):
    seq: int
    feed: int


async def collect_garbage(collector: Collector, retention_days: float) -> None:
    database, cutoff = collector.database, collector.days_ago(retention_days)
    young = await database.read(_first_young_position, cutoff)
    async for feed_ids in collector.batches(entities.c.id, young > _OLDEST_ITEM):
        stretches = await database.read(_old_stretches, feed_ids, young)
        while stretches and not collector.run.stopping:
            items, stretches = await database.read(_next_items, stretches)
            await collector.write_each(_collect_items, (items[at : at + BATCH] for at in range(0, len(items), BATCH)))
    # A tombstone is not one of a feed's newest items, so its age alone decides.
    is_old_tombstone = events.c.retracted_seq.is_not(None) & (events.c.retracted_at < cutoff)
    async for seqs in collector.batches(events.c.seq, is_old_tombstone, events.c.seq < young):
        await database.write(_collect_retracted, seqs)
    for step in (fold_old_tallies, _collect_traces, _collect_websub, collect_relayed):
        await collector.repeat(step)
    async for ids in collector.batches(_d.id, _is_old_push(cutoff)):
        await database.write(delete_some, deliveries, one_of(_d.id, ids) & ~IS_WAITING)
    await collector.repeat(collect_mail_without_event, cutoff, BATCH)
    await collector.repeat(collect_ledger, BATCH)


def _first_young_position(tx: Tx, cutoff: float) -> int:
    """Events before it are old enough to collect, and have been fanned out."""
    young = tx.scalar(select(events.c.seq).where(events.c.created_at >= cutoff).order_by(events.c.seq).limit(1))
    return min(young or MAX_ID, read_counters(tx).fanout_finished + 1)


def _old_stretches(tx: Tx, feed_ids: Sequence[int], young: int) -> list[_Stretch]:
    """Most quiet feeds have nothing to give, and cost no write."""
    bounds = tx.rows(_BOUNDS, ids=feed_ids)
    return [_Stretch(id, 0, min(kept, young)) for id, oldest, kept in bounds if oldest and oldest < (kept or 0)]


def _next_items(tx: Tx, stretches: list[_Stretch]) -> tuple[list[_Item], list[_Stretch]]:
    """The starts of some stretches, by position, and the stretches that are left."""
    items, unfinished = list[_Item](), []
    for stretch in stretches[:_FEEDS_AT_ONCE]:
        seqs = tx.column(_IN_STRETCH, **stretch._asdict())
        items += [_Item(seq, stretch.feed) for seq in seqs]
        if len(seqs) == BATCH:
            unfinished.append(stretch._replace(after=seqs[-1]))
    return sorted(items), unfinished + stretches[_FEEDS_AT_ONCE:]


def _collect_items(tx: Tx, items: Sequence[_Item]) -> None:
    if done := _delivered_among(tx, {item.seq for item in items}):
        tx.execute(_DELETE_ITEMS, seqs=done, pairs=[f"{seq}:{feed}" for seq, feed in items])
        _collect_events(tx, done)


def _collect_retracted(tx: Tx, seqs: Sequence[int]) -> None:
    if done := _delivered_among(tx, set(seqs)):
        tx.execute(feed_items.delete().where(one_of(_i.event_seq, done)))
        _collect_events(tx, done)


def _delivered_among(tx: Tx, seqs: set[int]) -> set[int]:
    return seqs.difference(tx.column(_UNDELIVERED, seqs=seqs), _yet_to_push(tx, seqs))


def _yet_to_push(tx: Tx, seqs: set[int]) -> set[int]:
    """Those whose entry or tombstone a subscriber still lacks, be it through a personal feed."""
    cursors = {row[0]: row[1] for row in tx.rows(_LAGGING_FEEDS, now=tx.now)}
    owed: set[int] = set()
    for feed in (_i.receiver_id, inbox_items.c.user_id) if cursors else ():
        held = (
            select(feed, events.c.seq, func.coalesce(events.c.retracted_seq, events.c.seq))
            .join_from(feed.table, events, events.c.seq == feed.table.c.event_seq)
            .where(one_of(feed, list(cursors)), one_of(feed.table.c.event_seq, seqs))
        )
        owed.update(seq for feed_id, seq, changed_at in tx.rows(held) if changed_at > cursors[feed_id])
    return owed


def _collect_events(tx: Tx, seqs: set[int]) -> None:
    gone = tx.rows(_DELETE_EVENTS, seqs=seqs)
    tx.insert(spent_event_ids, [{"id": row.id, "fingerprint": row.fingerprint} for row in gone if row.fingerprint])
    tx.execute(_NOTE_LEFT_SENDERS_FEED, seqs=seqs)
    tx.insert(collected_events, [{"seq": row.seq} for row in gone])
    advance(tx, "access")


def _collect_traces(tx: Tx) -> bool:
    if not (seqs := tx.column(select(collected_events).order_by(collected_events.c.seq).limit(BATCH))):
        return False
    if not any(delete_some(tx, table, one_of(table.c.event_seq, seqs)) for table in (deliveries, inbox_items)):
        forget_marks(tx, seqs)
        tx.execute(collected_events.delete().where(one_of(collected_events.c.seq, seqs)))
    return True


def _collect_websub(tx: Tx) -> int:
    v = verifications.c
    return (
        delete_some(tx, subscriptions, _s.expires_at <= tx.now)
        or delete_some(tx, subscribed_feeds, ~exists().where(_s.feed_id == subscribed_feeds.c.feed_id))
        or delete_some(tx, verifications, v.due_at.is_(None) & (v.updated_at < tx.now - WINDOW_SECONDS))
    )


def _is_old_push(cutoff: float) -> ColumnElement[bool]:
    """A finished push, none of whose entries is in its feed any more."""
    later = select(func.min(_i.event_seq)).where(_i.receiver_id == _d.feed_id, _i.event_seq > _d.after_seq)
    # A push that was never sent has no end, and stands for all that came before its last attempt.
    covered = exists().where(
        events.c.seq == later.correlate(deliveries).scalar_subquery(),
        (events.c.seq <= _d.through_seq) | (_d.through_seq.is_(None) & (events.c.created_at <= _d.updated_at)),
    )
    return _d.feed_id.is_not(None) & ~IS_WAITING & (_d.updated_at < cutoff) & ~covered
