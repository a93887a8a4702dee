"""A webhook's calls in the delivery record: holding them, dropping them, and sending them again."""

from typing import Any

from sqlalchemy import ColumnElement, func, select

from feeds.tables import events
from hub.webhooks.tables import webhooks
from hub_core.db.counters import advance
from hub_core.db.deletion import Going, deletion_hook
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.errors import Conflict, NotFound
from hub_core.job_names import CALL_WEBHOOKS
from hub_core.outbox.deliveries import IS_WAITING, deliveries
from hub_core.outbox.queue import NEVER

CHANNEL = "webhook"
PAUSED = "paused"
DELETED = "webhook_deleted"
REPLAY_BATCH = 1000
_d = deliveries.c
# A call that a worker holds is judged again before it leaves.
_UNCLAIMED = deliveries.update().where(_d.lease.is_(None))


def require_webhook(tx: Tx, id: int) -> Row:
    if webhook := tx.row(select(webhooks).filter_by(id=id)):
        return webhook
    raise NotFound(f"there is no webhook {id}")


def new_call(tx: Tx, webhook: Row, event_seq: int) -> dict[str, Any]:
    row = _waiting_call(tx, webhook)
    row.update(channel=CHANNEL, priority=0, created_at=tx.now, webhook_id=webhook.id, event_seq=event_seq)
    return row


def _waiting_call(tx: Tx, webhook: Row) -> dict[str, Any]:
    """The columns of a call that is yet to be sent."""
    return {
        "state": "held" if webhook.paused else "queued",
        "reason": PAUSED if webhook.paused else None,
        "due_at": NEVER if webhook.paused else tx.now,
        "lane": webhook.origin,
        "destination": webhook.destination,
        "updated_at": tx.now,
    }


def restart_waiting(tx: Tx, webhook: Row) -> None:
    """Bring waiting calls in line with the webhook's address, and with whether it is paused."""
    restart_calls(tx, webhook, IS_WAITING)
    advance(tx, "audience")


@deletion_hook
def skip_waiting_calls(tx: Tx, going: Going) -> None:
    waiting = _UNCLAIMED.where(one_of(_d.webhook_id, going[webhooks]), IS_WAITING)
    tx.execute(waiting.values(state="skipped", reason=DELETED, due_at=None, updated_at=tx.now))
    advance(tx, "audience")


def replay_one(tx: Tx, webhook_id: int, delivery_id: int) -> int:
    webhook = require_webhook(tx, webhook_id)
    if not tx.row(select(_d.id).filter_by(id=delivery_id, webhook_id=webhook_id)):
        raise NotFound(f"webhook {webhook_id} has no delivery {delivery_id}", "delivery")
    if not restart_calls(tx, webhook, _d.id == delivery_id, _event_stands(tx)):
        raise Conflict("is being sent right now, or its event was retracted or has expired", "delivery")
    return 1


def replay_span(tx: Tx, webhook_id: int, since: float) -> tuple[int, int]:
    """The first and last of the calls that were queued since then. With none, the span is empty."""
    require_webhook(tx, webhook_id)
    span = select(func.min(_d.id), func.max(_d.id)).where(_d.webhook_id == webhook_id, _d.created_at >= since)
    first, last = tx.execute(span).one()
    return (first, last) if first else (1, 0)


def replay_some(tx: Tx, webhook_id: int, since: float, only_failed: bool, first: int, last: int) -> tuple[int, int]:
    """One batch of a span. Answers how many calls it queued, and where the rest of the span begins."""
    batch = select(_d.id).where(_d.webhook_id == webhook_id, _d.id.between(first, last))
    ids = tx.column(batch.order_by(_d.id).limit(REPLAY_BATCH))
    which = [one_of(_d.id, ids), _event_stands(tx, (events.c.created_at >= since) | _d.reply_id.is_not(None))]
    if only_failed:
        which.append(_d.state == "failed")
    return restart_calls(tx, require_webhook(tx, webhook_id), *which), (ids[-1] if ids else last) + 1


def _event_stands(tx: Tx, *also: ColumnElement[bool]) -> ColumnElement[bool]:
    e = events.c
    is_current = e.expires_at.is_(None) | (e.expires_at > tx.now) | _d.reply_id.is_not(None)
    return select(e.seq).where(e.seq == _d.event_seq, e.retracted_seq.is_(None), is_current, *also).exists()


def restart_calls(tx: Tx, webhook: Row, *which: ColumnElement[bool]) -> int:
    """With a fresh retry schedule. Answers how many."""
    tx.wake(CALL_WEBHOOKS)
    calls = _UNCLAIMED.where(_d.webhook_id == webhook.id, *which)
    return tx.execute(calls.values(**_waiting_call(tx, webhook), failures=0)).rowcount
