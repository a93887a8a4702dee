"""Garbage collection. Each write is small, so that ingest never waits long for one."""

from sqlalchemy import ColumnElement, exists, select

from feeds.tables import events
from feeds.trimmed import trimmed_through
from hub.cleanup.feed_items import collect_feed_items
from hub.cleanup.trimming import trim_old_events
from hub.webhooks.tables import replies
from hub.websub.flood_limits import WINDOW_SECONDS
from hub.websub.tables import subscribed_feeds, subscriptions, verifications
from hub.websub.versions import collect_relayed
from hub_core.auth.admin_sessions import admin_sessions
from hub_core.collector import BATCH, Collector, delete_some
from hub_core.db.counters import read_counters
from hub_core.db.deletion import is_unused
from hub_core.db.one_of import one_of
from hub_core.db.schema import MAX_ID
from hub_core.db.transaction import Tx
from hub_core.entities.changed_entities import forget_changes
from hub_core.entities.tables import entities
from hub_core.hourly_stats import fold_old_stats
from hub_core.kept_forms import form_drafts, sent_forms
from hub_core.outbox.deliveries import IS_FINISHED_WITHOUT_EVENT, IS_WAITING, deliveries
from mail_dispatch.quota import collect_ledger
from subscriptions.auth.sessions import sessions
from subscriptions.notifications.digests.steps import HAS_STEPS
from subscriptions.notifications.digests.turns import digest_turns
from subscriptions.notifications.kept_follows import collect_kept_follows
from subscriptions.notifications.sign_in_mail import sign_in_asks

_e, _s, _d = events.c, subscriptions.c, deliveries.c


async def collect_garbage(collector: Collector, retention_days: float) -> None:
    database, cutoff = collector.database, collector.days_ago(retention_days)
    young = await database.read(_first_young_position, cutoff)
    await collect_feed_items(collector, cutoff, young)
    await trim_old_events(collector, young)
    await _collect_deleted_entities(collector)
    for step in (fold_old_stats, _collect_websub, collect_relayed, _collect_sign_ins, collect_kept_follows):
        await collector.repeat(step)
    async for ids in collector.batches(_d.id, _d.feed_id.is_not(None), ~IS_WAITING, _d.updated_at < cutoff):
        await database.write(delete_some, deliveries, one_of(_d.id, ids) & ~IS_WAITING)
    await collector.repeat(_collect_mail_without_event, cutoff, BATCH)
    await collector.repeat(delete_some, replies, replies.c.event_seq.is_(None) & (replies.c.created_at < cutoff))
    await collector.repeat(delete_some, digest_turns, digest_turns.c.at < database.clock.now())
    await collector.repeat(collect_ledger, BATCH)


def _first_young_position(tx: Tx, cutoff: float) -> int:
    """Events before it are old enough to collect, and have been fanned out."""
    last = tx.row(select(_e.seq, _e.created_at).where(_e.seq <= trimmed_through(tx)).order_by(_e.seq.desc()).limit(1))
    # Trimmed events need no second look, unless the retention period has grown since.
    after = last.seq if last and last.created_at < cutoff else 0
    young = tx.scalar(select(_e.seq).where(_e.seq > after, _e.created_at >= cutoff).order_by(_e.seq).limit(1))
    return min(young or MAX_ID, read_counters(tx).fanout_finished + 1)


def _collect_websub(tx: Tx) -> int:
    v = verifications.c
    return (
        delete_some(tx, subscriptions, _s.expires_at <= tx.now)
        or delete_some(tx, subscribed_feeds, ~exists().where(_s.feed_id == subscribed_feeds.c.feed_id))
        or delete_some(tx, verifications, v.due_at.is_(None) & (v.updated_at < tx.now - WINDOW_SECONDS))
    )


def _collect_sign_ins(tx: Tx) -> int:
    # These are few, and have no key by which to take some.
    tx.execute(sign_in_asks.delete().where(sign_in_asks.c.expires_at <= tx.now))
    expiring = (sessions, admin_sessions, sent_forms, form_drafts)
    return sum(delete_some(tx, table, table.c.expires_at <= tx.now) for table in expiring)


def _collect_mail_without_event(tx: Tx, cutoff: float, most: int) -> bool:
    """The record of such mail cannot go when its event does. A digest that steps have yet to reach looks finished."""
    return delete_some(tx, deliveries, IS_FINISHED_WITHOUT_EVENT & (_d.updated_at < cutoff) & ~HAS_STEPS, most) > 0


async def _collect_deleted_entities(collector: Collector) -> None:
    """Each pass takes one level, from the leaves up. No id is given out again, so no token can come to mean another."""
    # The row decides who sees the tombstones of its own events, and of the events of those below it.
    unused = entities.c.key.is_(None) & is_unused(entities)
    collected = True
    while collected:
        collected = False
        async for ids in collector.batches(entities.c.id, unused):
            if await collector.database.write(_collect_entities, one_of(entities.c.id, ids) & unused):
                collected = True


def _collect_entities(tx: Tx, which: ColumnElement[bool]) -> bool:
    ids = tx.column(entities.delete().where(which).returning(entities.c.id))
    forget_changes(tx, ids)
    return bool(ids)
