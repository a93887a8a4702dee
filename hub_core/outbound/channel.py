"""What the channels that speak HTTP share. A lane is an origin, so that a slow one holds up no other."""

import asyncio

from hub_core.db.transaction import Tx
from hub_core.outbound.client import GuardedClient
from hub_core.outbound.exchange import Reply
from hub_core.outbox.channel import Claim
from hub_core.outbox.outcome import Outcome, reply_text, try_again
from hub_core.outbox.queue import Lease, Queue, Room

GONE = "gone"


class HttpChannel:
    queue: Queue

    def __init__(self, client: GuardedClient) -> None:
        self._client = client

    def has_work(self, tx: Tx, by: float) -> bool:
        return self.queue.has_due(tx, by)

    def claim(self, tx: Tx, lease: Lease, room: Room, held: int) -> Claim:
        rows = self.queue.claim_across_lanes(tx, lease, room)
        return Claim(rows, self.queue.next_due(tx))

    def slots(self, lane: str) -> asyncio.Semaphore:
        return self._client.slots(lane)


def outcome_of(reply: Reply) -> Outcome:
    """How a delivery by POST ended."""
    if reply.ok:
        return Outcome("sent", response=reply_text(reply.summary))
    if reply.status == 410:
        return Outcome("failed", GONE, reply_text(reply.summary))
    return try_again("refused" if reply.status else "unreachable", reply.summary)
