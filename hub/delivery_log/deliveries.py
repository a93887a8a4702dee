"""Reads the record of deliveries."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import select
from typing_extensions import TypedDict

from feeds.tables import events
from hub.channels.registry import ChannelName
from hub.delivery_log.search import DeliveryFilter, find_deliveries
from hub.sources.credentials import shown_url, url_secrets, without_secrets
from hub.websub.tables import relayed_topics
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tree import Tree
from hub_core.fields import EntityKey, Moment
from hub_core.outbox.deliveries import MAIL, deliveries
from hub_core.outbox.outcome import State
from hub_core.outbox.pause import PAUSED, is_mail_paused, is_paused_after_restore
from hub_core.outbox.queue import NEVER
from hub_core.paging import Listing, Window
from hub_core.settings import RateLimit
from mail_dispatch.quota import allowance
from mail_dispatch.relay.monitor import relay_trouble
from mail_dispatch.relay.outages import paused_until
from mail_dispatch.relay.state import read_relay_state

HoldUp = Literal["paused", "relay_trouble", "rate_limited"]
_t = relayed_topics.c


class Delivery(TypedDict):
    id: str
    channel: ChannelName
    kind: str | None
    state: State
    reason: str | None
    attempts: int
    last_response: str | None
    event: str | None
    user: str | None
    feed: EntityKey | None
    topic: str | None
    subscription: str | None
    webhook: str | None
    task: str | None
    destination: str | None
    next_attempt: Moment | None
    created: Moment
    updated: Moment


def mail_hold_up(tx: Tx, limits: Sequence[RateLimit]) -> HoldUp | None:
    """What holds up all mail is looked up, rather than written to every row that waits."""
    if is_mail_paused(tx):
        return "paused"
    if paused_until(read_relay_state(tx)) > tx.now and relay_trouble(tx):
        return "relay_trouble"
    return None if allowance(tx, limits).for_ordinary_mail else "rate_limited"


def list_deliveries(tx: Tx, limits: Sequence[RateLimit], wanted: DeliveryFilter, window: Window) -> Listing[Delivery]:
    rows, cursor = find_deliveries(tx, wanted, window)
    return Listing(describe_deliveries(tx, limits, rows), cursor)


def list_deliveries_to_show(
    tx: Tx, limits: Sequence[RateLimit], wanted: DeliveryFilter, window: Window
) -> Listing[Delivery]:
    """For screens and spreadsheets, which get passed around: without what a callback's address may hold."""
    listing = list_deliveries(tx, limits, wanted, window)
    for each in listing.items:
        if each["channel"] != MAIL:
            secrets = url_secrets(each["destination"] or "")
            each["destination"] = each["destination"] and shown_url(each["destination"])
            each["last_response"] = each["last_response"] and without_secrets(each["last_response"], secrets)
    return listing


def describe_deliveries(tx: Tx, limits: Sequence[RateLimit], rows: Sequence[Row]) -> list[Delivery]:
    tree = Tree(tx)
    tree.load(id for row in rows for id in (row.user_id, row.feed_id) if id)
    named = select(events.c.seq, events.c.id).where(one_of(events.c.seq, {row.event_seq or 0 for row in rows}))
    event_ids = {row.seq: row.id for row in tx.rows(named)}
    relayed = select(_t.id, _t.url).where(one_of(_t.id, {row.feed_id or 0 for row in rows}))
    topics = {row.id: shown_url(row.url) for row in tx.rows(relayed)}
    hold_up, is_all_paused = mail_hold_up(tx, limits), is_paused_after_restore(tx)

    def described(row: Row) -> Delivery:
        is_due = row.due_at is not None and row.due_at <= tx.now
        is_held_up = (row.channel == MAIL or is_all_paused) and (
            is_due or (hold_up == PAUSED and row.state == "queued")
        )
        is_timed = row.due_at is not None and tx.now < row.due_at < NEVER and not is_held_up
        return {
            "id": str(row.id),
            "channel": row.channel,
            "kind": row.kind,
            "state": row.state,
            "reason": hold_up if is_held_up and hold_up else row.reason,
            "attempts": row.attempts,
            "last_response": row.last_response,
            "event": event_ids.get(row.event_seq),
            "user": tree[row.user_id].name if row.user_id else None,
            "feed": tree.key_of(row.feed_id) if row.feed_id in tree.by_id else None,
            "topic": topics.get(row.feed_id),
            "subscription": row.subscription_id and str(row.subscription_id),
            "webhook": row.webhook_id and str(row.webhook_id),
            "task": row.task_id and str(row.task_id),
            "destination": row.destination,
            "next_attempt": rfc3339(row.due_at) if is_timed and not row.lease else None,
            "created": rfc3339(row.created_at),
            "updated": rfc3339(row.updated_at),
        }

    return [described(row) for row in rows]


def describe_digest_of(tx: Tx, limits: Sequence[RateLimit], row: Row) -> Delivery | None:
    digest = tx.rows(select(deliveries).filter_by(id=row.digest_id)) if row.digest_id else ()
    return describe_deliveries(tx, limits, digest)[0] if digest else None
