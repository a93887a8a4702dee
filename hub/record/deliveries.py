"""Reads the record of deliveries, and queues failed ones again."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import ColumnElement, exists, false, or_, select
from typing_extensions import TypedDict

from feeds.events import SELECT_EVENTS, Event, as_events
from feeds.tables import events
from hub.webhooks.calls import CHANNEL as WEBHOOK
from hub.webhooks.calls import PAUSED, retry_call
from hub.websub.subscribers import CHANNEL as WEBSUB
from hub.websub.tables import relayed_topics
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of
from hub_core.db.schema import MAX_ID
from hub_core.db.transaction import Record, Tx
from hub_core.entities.tree import Tree
from hub_core.errors import Conflict, NotFound
from hub_core.fields import USER_PREFIX, Identifier
from hub_core.job_names import PUSH, SEND_MAIL
from hub_core.outbox.deliveries import IS_FAILED, IS_WAITING, deliveries
from hub_core.outbox.outcome import State
from hub_core.paging import Listing, Window, fetch_page
from hub_core.settings import RateLimit
from mail_dispatch.carriers import retry_digest
from mail_dispatch.quota import allowance
from mail_dispatch.relay_health import current_trouble
from mail_dispatch.replies import BAD_ADDRESS, RELAY_TROUBLE
from mail_dispatch.suppression import lift_suppressions

_d, _t = deliveries.c, relayed_topics.c
_RowId = Annotated[int, Field(ge=1, le=MAX_ID)]


class DeliveryFilter(TypedDict, total=False):
    event: Identifier
    user: Identifier
    channel: Literal["mail", "websub", "webhook"]
    state: State
    webhook: _RowId
    task: _RowId


def list_deliveries(tx: Tx, limits: Sequence[RateLimit], wanted: DeliveryFilter, window: Window) -> Listing:
    query = select(deliveries)
    if "event" in wanted:
        found = as_events(tx.rows(SELECT_EVENTS.where(events.c.id == wanted["event"])))
        query = query.where(_carries(found[0]) if found else false())
    if "user" in wanted:
        user = Tree(tx).find(USER_PREFIX + wanted["user"])
        query = query.where(_d.user_id == user.id if user else false())
    if "webhook" in wanted:
        query = query.where(_d.webhook_id == wanted["webhook"])
    if "task" in wanted:
        query = query.where(_d.task_id == wanted["task"])
    if "channel" in wanted:
        query = query.where(_d.channel == wanted["channel"])
    if "state" in wanted:
        query = query.where(IS_FAILED if wanted["state"] == "failed" else _d.state == wanted["state"])
    rows, cursor = fetch_page(tx, query, _d.id, window)
    return Listing(describe_deliveries(tx, limits, rows), cursor)


def describe_deliveries(tx: Tx, limits: Sequence[RateLimit], rows: Sequence[Record]) -> list[dict[str, Any]]:
    tree = Tree(tx)
    tree.load(id for row in rows for id in (row.user_id, row.feed_id) if id)
    named = select(events.c.seq, events.c.id).where(one_of(events.c.seq, {row.event_seq or 0 for row in rows}))
    event_ids = {row.seq: row.id for row in tx.rows(named)}
    relayed = select(_t.id, _t.url).where(one_of(_t.id, {row.feed_id or 0 for row in rows}))
    topics = {row.id: row.url for row in tx.rows(relayed)}
    # What holds up all mail is looked up here, rather than written to every row that waits.
    is_paused = current_trouble(tx).paused_until > tx.now
    hold_up = RELAY_TROUBLE if is_paused else None if allowance(tx, limits).mails else "rate_limited"

    def described(row: Record) -> dict[str, Any]:
        is_held_up = row.channel == "mail" and row.due_at is not None and row.due_at <= tx.now
        is_timed = row.due_at is not None and row.due_at > tx.now and row.reason != PAUSED
        return {
            "id": str(row.id),
            "channel": row.channel,
            "state": row.state,
            "reason": hold_up if is_held_up and hold_up else row.reason,
            "attempts": row.attempts,
            "last_response": row.last_response,
            "event": event_ids.get(row.event_seq),
            "user": tree[row.user_id].name if row.user_id else None,
            "feed": tree.key_of(row.feed_id) if row.feed_id in tree.by_id else None,
            "topic": topics.get(row.feed_id),
            "webhook": row.webhook_id and str(row.webhook_id),
            "task": row.task_id and str(row.task_id),
            "destination": row.destination,
            "next_attempt": rfc3339(row.due_at) if is_timed and not row.lease else None,
            "created": rfc3339(row.created_at),
            "updated": rfc3339(row.updated_at),
        }

    return [described(row) for row in rows]


def retry_delivery(tx: Tx, limits: Sequence[RateLimit], id: int) -> dict[str, Any]:
    row = tx.row(select(deliveries).filter_by(id=id))
    if row is None:
        raise NotFound(f"there is no delivery {id}")
    if row.state != "failed":
        raise Conflict(f"only a failed delivery can be retried, and this one is {row.state}")
    if row.channel == WEBHOOK:
        retry_call(tx, row)
        return describe_deliveries(tx, limits, tx.rows(select(deliveries).filter_by(id=id)))[0]
    if row.channel == WEBSUB and tx.scalar(
        select(exists().where(_d.subscription_id == row.subscription_id, IS_WAITING))
    ):
        raise Conflict("a later push to this callback is already queued, and it holds these entries too")
    if row.channel == WEBSUB and row.through_seq:
        raise Conflict("the callback rejected this version of the topic, and has moved past it")
    if row.reason == BAD_ADDRESS:
        # Asking for a retry says that the mailbox works again.
        lift_suppressions(tx, [row.destination])
    if retry_digest(tx, row):
        return describe_deliveries(tx, limits, tx.rows(select(deliveries).filter_by(id=id)))[0]
    again = deliveries.update().filter_by(id=id).values(state="queued", reason=None, failures=0, due_at=tx.now)
    tx.wake(PUSH if row.channel == WEBSUB else SEND_MAIL)
    return describe_deliveries(tx, limits, tx.rows(again.values(updated_at=tx.now).returning(deliveries)))[0]


def _carries(event: Event) -> ColumnElement[bool]:
    """Its mails and webhook calls, and the pushes whose stretch of a feed takes it in."""
    is_open = _d.through_seq.is_(None) & (IS_WAITING | (_d.updated_at >= event.created_at))
    push = one_of(_d.feed_id, event.receivers) & (_d.after_seq < event.seq) & (is_open | (_d.through_seq >= event.seq))
    return or_(_d.event_seq == event.seq, push)
