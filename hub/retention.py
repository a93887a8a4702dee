"""Garbage collection. Each write is small, so that ingest never waits long for one."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Table, bindparam, case, exists, func, select

from feeds.page import PAGE_SIZE
from feeds.tables import events, feed_items, spent_event_ids
from hub.websub.flood import WINDOW_SECONDS
from hub.websub.tables import subscribed_feeds, subscriptions, verifications
from hub.websub.versions import collect_relayed
from hub_core.clock import DAY
from hub_core.db.counters import advance, read_counters
from hub_core.db.database import Database
from hub_core.db.one_of import one_of
from hub_core.db.schema import MAX_ID, Id, metadata
from hub_core.db.transaction import Tx
from hub_core.entities.tables import entities
from hub_core.outbox.deliveries import IS_UNDELIVERED, IS_WAITING, deliveries
from hub_core.run import Run
from hub_core.tallies import fold_old_tallies
from mail_dispatch.quota import collect_ledger
from mail_dispatch.retention import collect_mail_without_event
from subscriptions.inbox_marks import forget_marks
from subscriptions.tables import inbox_items

# Events that are gone, and whose deliveries and inbox items are yet to follow.
collected_events = Table("collected_events", metadata, Column("seq", Id, primary_key=True, autoincrement=False))

_BATCH = 500
_FEEDS_PER_WRITE = 100
_i, _s = feed_items.c, subscriptions.c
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
_FEEDS = (
    select(entities.c.id, _OLDEST_ITEM, case((entities.c.key.is_(None), MAX_ID), else_=_OLDEST_KEPT))
    .where(entities.c.id > bindparam("after"), bindparam("young", type_=Id) > _OLDEST_ITEM)
    .order_by(entities.c.id)
    .limit(_BATCH)
)
_OLD_ITEMS = (
    select(_i.event_seq)
    .where(_i.receiver_id == bindparam("feed"), _i.event_seq > bindparam("after"), _i.event_seq < bindparam("keep"))
    .where(~exists().where(deliveries.c.event_seq == _i.event_seq, IS_UNDELIVERED))
    .order_by(_i.event_seq)
    .limit(bindparam("most"))
)
_DELETE_ITEMS = feed_items.delete().where(_i.receiver_id == bindparam("feed"), one_of(_i.event_seq, "seqs"))
_RETRACTED_LONG_AGO = (
    select(events.c.seq)
    .where(events.c.retracted_seq.is_not(None), events.c.retracted_at < bindparam("cutoff"))
    .where(events.c.seq > bindparam("after"), events.c.seq < bindparam("young"))
    .where(~exists().where(deliveries.c.event_seq == events.c.seq, IS_UNDELIVERED))
    .order_by(events.c.seq)
    .limit(_BATCH)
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


async def collect_garbage(database: Database, retention_days: float, run: Run) -> None:
    cutoff = database.clock.now() - retention_days * DAY
    young = await database.read(_first_young_position, cutoff)
    feed_id = 0
    while not run.stopping and (feeds := await database.read(Tx.rows, _FEEDS, after=feed_id, young=young)):
        feed_id = feeds[-1].id
        # Most quiet feeds have nothing to give, and cost no write.
        stretches = [_Stretch(id, 0, min(kept, young)) for id, oldest, kept in feeds if oldest < (kept or 0)]
        while stretches and not run.stopping:
            stretches = await database.write(_collect_items, stretches)
    after = 0
    retracted = partial(database.read, Tx.column, _RETRACTED_LONG_AGO, cutoff=cutoff, young=young)
    while not run.stopping and (seqs := await retracted(after=after)):
        await database.write(_collect_retracted, seqs)
        after = seqs[-1]
    if not run.stopping:
        await database.write(fold_old_tallies)
    for step in (_collect_traces, _collect_websub, collect_relayed):
        while not run.stopping and await database.write(step):
            pass
    after = 0
    while not run.stopping and (ids := await database.read(_old_pushes, cutoff, after)):
        await database.write(Tx.execute, deliveries.delete().where(one_of(deliveries.c.id, ids), ~IS_WAITING))
        after = ids[-1]
    while not run.stopping and await database.write(collect_mail_without_event, cutoff, _BATCH):
        pass
    while not run.stopping and await database.write(collect_ledger, _BATCH):
        pass


def _first_young_position(tx: Tx, cutoff: float) -> int:
    """Events before it are old enough to collect, and have been fanned out."""
    young = tx.scalar(select(events.c.seq).where(events.c.created_at >= cutoff).order_by(events.c.seq).limit(1))
    return min(young or MAX_ID, read_counters(tx).fanout_finished + 1)


def _collect_items(tx: Tx, stretches: list[_Stretch]) -> list[_Stretch]:
    """Takes one batch, from as many feeds as that needs. Answers the stretches that are left."""
    left, found, room = stretches[:], dict[int, Sequence[int]](), _BATCH
    while left and room > 0 and len(found) < _FEEDS_PER_WRITE:
        stretch = left.pop()
        seqs = found[stretch.feed] = tx.column(_OLD_ITEMS, **stretch._asdict(), most=room)
        if (room := room - len(seqs)) == 0:
            left.append(stretch._replace(after=seqs[-1]))
    old = {seq for seqs in found.values() for seq in seqs}
    if done := old - _yet_to_push(tx, list(old)):
        tx.execute_many(_DELETE_ITEMS, [{"feed": id, "seqs": done.intersection(seqs)} for id, seqs in found.items()])
        _collect_events(tx, done)
    return left


def _collect_retracted(tx: Tx, seqs: Sequence[int]) -> None:
    """A tombstone is not one of a feed's newest items, so its age alone decides."""
    if done := set(seqs) - _yet_to_push(tx, seqs):
        tx.execute(feed_items.delete().where(one_of(_i.event_seq, done)))
        _collect_events(tx, done)


def _yet_to_push(tx: Tx, seqs: Sequence[int]) -> set[int]:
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
    in_no_feed = events.delete().where(one_of(events.c.seq, seqs), ~exists().where(_i.event_seq == events.c.seq))
    gone = tx.rows(in_no_feed.returning(events.c.seq, events.c.id, events.c.fingerprint))
    tx.insert(spent_event_ids, [{"id": row.id, "fingerprint": row.fingerprint} for row in gone if row.fingerprint])
    in_senders_feed = exists().where(_i.event_seq == events.c.seq, _i.receiver_id == events.c.sender_id)
    tx.execute(events.update().where(one_of(events.c.seq, seqs), ~in_senders_feed).values(in_senders_feed=False))
    tx.insert(collected_events, [{"seq": row.seq} for row in gone])
    advance(tx, "access")


def _collect_traces(tx: Tx) -> bool:
    seqs = tx.column(select(collected_events).order_by(collected_events.c.seq).limit(_BATCH))
    if not seqs or _delete_some(tx, deliveries.c.id, one_of(deliveries.c.event_seq, seqs)):
        return bool(seqs)
    c = inbox_items.c
    some = tx.rows(select(c.user_id, c.event_seq).where(one_of(c.event_seq, seqs)).limit(_BATCH))
    one = inbox_items.delete().where(c.user_id == bindparam("user"), c.event_seq == bindparam("seq"))
    tx.execute_many(one, [{"user": user, "seq": seq} for user, seq in some])
    if len(some) < _BATCH:
        forget_marks(tx, seqs)
        tx.execute(collected_events.delete().where(one_of(collected_events.c.seq, seqs)))
    return True


def _collect_websub(tx: Tx) -> bool:
    v, feed_id = verifications.c, subscribed_feeds.c.feed_id
    return (
        _delete_some(tx, subscriptions.c.id, subscriptions.c.expires_at <= tx.now)
        or _delete_some(tx, feed_id, ~exists().where(subscriptions.c.feed_id == feed_id))
        or _delete_some(tx, v.id, v.due_at.is_(None) & (v.updated_at < tx.now - WINDOW_SECONDS))
    )


def _old_pushes(tx: Tx, cutoff: float, after: int) -> Sequence[int]:
    """Finished pushes, none of whose entries is in its feed any more."""
    d = deliveries.c
    later = select(func.min(_i.event_seq)).where(_i.receiver_id == d.feed_id, _i.event_seq > d.after_seq)
    # A push that was never sent has no end, and stands for all that came before its last attempt.
    covered = exists().where(
        events.c.seq == later.correlate(deliveries).scalar_subquery(),
        (events.c.seq <= d.through_seq) | (d.through_seq.is_(None) & (events.c.created_at <= d.updated_at)),
    )
    old = select(d.id).where(d.id > after, d.feed_id.is_not(None), ~IS_WAITING, d.updated_at < cutoff)
    return tx.column(old.where(~covered).order_by(d.id).limit(_BATCH))


def _delete_some(tx: Tx, key: Column[Any], which: ColumnElement[bool]) -> bool:
    if keys := tx.column(select(key).where(which).limit(_BATCH)):
        tx.execute(key.table.delete().where(one_of(key, keys)))
    return bool(keys)
