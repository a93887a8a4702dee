"""What the consumers that speak HTTP share. A lane is an origin, so that a slow one holds up no other."""

import asyncio
from collections.abc import Container
from dataclasses import replace
from typing import Any

from hub_core.clock import Clock
from hub_core.db.transaction import Tx
from hub_core.http_client.client import GuardedClient
from hub_core.http_client.exchange import Reply
from hub_core.http_client.retry_after import retry_after
from hub_core.outbox.consumer import Claim, Ended
from hub_core.outbox.outcome import Outcome, reply_text, try_again
from hub_core.outbox.pause import is_paused_after_restore
from hub_core.outbox.queue import Capacity, Lease, Queue

GONE = "gone"
_BUSY = (429, 503)


def outcome_of(reply: Reply, clock: Clock, gone: Container[int] = (410,)) -> Outcome:
    """How a delivery by POST ended."""
    if reply.ok:
        return Outcome("sent", response=reply_text(reply.summary))
    if reply.status in gone:
        return Outcome("failed", GONE, reply_text(reply.summary))
    if not reply.status:
        return try_again("unreachable", reply.summary)
    return refused(reply.status, reply.summary, reply.retry_after, clock)


def refused(status: int, summary: str, retry_after_header: str, clock: Clock) -> Outcome:
    """To be retried, and no sooner than a busy server asks."""
    wait = retry_after(retry_after_header, clock.now()) if status in _BUSY else 0
    return replace(try_again("refused", summary), delay=wait or None)


class HttpConsumer:
    queue: Queue

    def __init__(self, client: GuardedClient, clock: Clock) -> None:
        self._client = client
        self._clock = clock

    def has_work(self, tx: Tx, by: float) -> bool:
        return self.queue.has_due(tx, by)

    def claim(self, tx: Tx, lease: Lease, capacity: Capacity, held: int) -> Claim:
        rows = self.queue.claim_across_lanes(tx, lease, capacity)
        return Claim(rows, self.queue.next_due(tx))

    def slots(self, lane: str) -> asyncio.Semaphore:
        return self._client.slots(lane)

    def is_routine(self, ended: Ended[Any]) -> bool:
        return False


class PausableConsumer(HttpConsumer):
    """Its `prepare` must put back what was claimed before the pause."""

    def has_work(self, tx: Tx, by: float) -> bool:
        return super().has_work(tx, by) and not is_paused_after_restore(tx)

    def claim(self, tx: Tx, lease: Lease, capacity: Capacity, held: int) -> Claim:
        return Claim([], None, paused=True) if is_paused_after_restore(tx) else super().claim(tx, lease, capacity, held)
