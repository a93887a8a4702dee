"""What a kind of work must supply to be drained."""

from collections.abc import Awaitable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from hub_core.db.transaction import Row, Tx
from hub_core.outbox.outcome import Outcome
from hub_core.outbox.queue import Capacity, Lease, Queue

Payload = TypeVar("Payload")


@dataclass(slots=True)
class Ended(Generic[Payload]):
    row: Row
    payload: Payload | None
    outcome: Outcome
    began_at: float = 0
    ended_at: float = 0
    """Both are 0 if nothing was sent."""
    is_settled: bool = False


class Claim(NamedTuple):
    rows: Sequence[Row]
    next_due: float | None
    """When to look again, if nothing else happens first."""
    throttled: bool = False
    """Rows are due now, and wait only for a quota."""
    paused: bool = False
    """Rows that were claimed earlier and have not been sent should be handed back."""


class Consumer(Protocol[Payload]):
    queue: Queue
    lane_width: int
    """The most sends at once in one lane."""
    max_unsettled: int
    """The most sends that are begun but not on record, which bounds what a kill can repeat."""

    def claim(self, tx: Tx, lease: Lease, capacity: Capacity, held: int) -> Claim:
        """Take due rows. `held` counts those that this worker has already."""

    def prepare(self, tx: Tx, rows: Sequence[Row]) -> Sequence[Payload | Outcome]:
        """Decide, from one snapshot, what to send for each row, or why nothing. Repeated after any change."""

    def slots(self, lane: str) -> AbstractAsyncContextManager[None]:
        """A send in this lane holds one of these."""

    def send(self, payload: Payload) -> Awaitable[Outcome]: ...

    def record(self, tx: Tx, ended: Sequence[Ended[Payload]]) -> None:
        """Store what else follows from these outcomes. Unless they are routine, it is settled with them."""

    def is_routine(self, ended: Ended[Payload]) -> bool:
        """Whether it may be settled ahead of `record`, which a kill then leaves out."""

    def has_work(self, tx: Tx, by: float) -> bool: ...
