"""What sends envelopes on one channel. It knows nothing of why a message is sent, or of its reader's settings."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from functools import cache

from hub_core.db.transaction import Row, Tx
from hub_core.messages import Envelope
from hub_core.outbox.consumer import Claim, Ended
from hub_core.outbox.deliveries import Priority, deliveries
from hub_core.outbox.outcome import Outcome
from hub_core.outbox.pause import is_paused_after_restore
from hub_core.outbox.queue import Capacity, Lease, Queue
from hub_core.outbox.queue_group import QueueGroup
from hub_core.outbox.slots import Slots


@cache
def queues_of(channel: str) -> dict[Priority, Queue]:
    """The most urgent first."""
    d = deliveries.c
    return {priority: Queue(deliveries, d.channel == channel, d.priority == priority.value) for priority in Priority}


@cache
def _all_queues_of(channel: str) -> QueueGroup:
    return QueueGroup(list(queues_of(channel).values()))


class Transport(ABC):
    """A new channel need only write `send`. The rest is for those with quotas or a state of their own, like mail."""

    is_catching_up = False
    """The other side has been out of reach, and what waited for it is now being sent."""
    max_unsettled = 100
    """The most sends that are begun but not on record, which bounds what a kill can repeat."""

    def __init__(self, channel: str, sends_at_once: int = 8) -> None:
        self.queues = queues_of(channel)
        self._all = _all_queues_of(channel)
        self.sends_at_once = sends_at_once
        self._slots = Slots(sends_at_once)

    @abstractmethod
    async def send(self, envelope: Envelope) -> Outcome:
        """It runs on the event loop, with no transaction open. If it raises, the delivery is tried again."""

    def is_paused(self, tx: Tx) -> bool:
        return is_paused_after_restore(tx)

    def has_work(self, tx: Tx, by: float) -> bool:
        return (first := self._all.first_due(tx)) is not None and first <= by

    def claim(self, tx: Tx, lease: Lease, capacity: Capacity, held: int) -> Claim:
        rows = self.claim_by_priority(tx, lease, capacity, capacity.total)
        return Claim(rows, self.next_due(tx))

    def slots(self, lane: str) -> AbstractAsyncContextManager[None]:
        return self._slots.urgent if lane == Priority.URGENT.lane else self._slots

    def prepare(self, tx: Tx, envelopes: Sequence[Envelope]) -> Mapping[int, Outcome]:
        """Load what sending takes. Answers those that it will not send, by their delivery's id."""
        return {}

    def is_routine(self, ended: Ended[Envelope]) -> bool:
        """Whether it may be settled ahead of `record`, which a kill then leaves out."""
        return False

    def record(self, tx: Tx, ended: Sequence[Ended[Envelope]]) -> None:  # noqa: B027
        """Store what else follows from these outcomes, in the transaction that settles them."""

    async def close(self) -> None:  # noqa: B027
        """Close its connections."""

    def claim_by_priority(self, tx: Tx, lease: Lease, capacity: Capacity, most: int, spare: int = 0) -> list[Row]:
        """Answers them in the order of their turns. `spare` of the `most` are for urgent rows alone."""
        due = self._all.due_ids(tx, [min(capacity.of(priority.lane), most) for priority in Priority])
        ids = due[0]
        for others in due[1:]:
            ids += others[: max(most - spare - len(ids), 0)]
        taken = {row[0]: row for row in self.queues[Priority.DIRECT].take(tx, lease, ids)}
        return [taken[id] for id in ids if id in taken]

    def next_due(self, tx: Tx) -> float | None:
        return self._all.first_due(tx, after=tx.now)


class LanedTransport(Transport):
    """Has a lane for each destination's `service`, so that a slow one holds up no other.

    `sends_at_once` is for each service. Twenty or more must hang at once before the others wait.
    """

    def __init__(self, channel: str, sends_at_once: int = 8) -> None:
        super().__init__(channel, sends_at_once)
        self.max_unsettled = max(self.max_unsettled, 20 * sends_at_once)

    def claim(self, tx: Tx, lease: Lease, capacity: Capacity, held: int) -> Claim:
        return Claim(self._all.claim_across_lanes(tx, lease, capacity), self.next_due(tx))

    def slots(self, lane: str) -> AbstractAsyncContextManager[None]:
        return asyncio.Semaphore(self.sends_at_once)
