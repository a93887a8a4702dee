"""Puts a worker's ended attempts on record: at its next turn, or sooner if that needs only their own rows changed.

Sending stops while too many are not on record. A turn waits for a lock and takes many round trips, so by turns alone
a distant database would set the pace.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Generic

from hub_core.db.database import Database
from hub_core.db.transaction import Tx
from hub_core.errors import Unavailable
from hub_core.hourly_stats import add_to_stats
from hub_core.outbox.consumer import Consumer, Ended, Payload
from hub_core.outbox.deliveries import deliveries

log = logging.getLogger(__name__)


class Settling(Generic[Payload]):
    def __init__(self, consumer: Consumer[Payload], database: Database, schedule: Sequence[float], holder: int) -> None:
        self._consumer = consumer
        self._database = database
        self._schedule = schedule
        self._holder = holder
        self.room = asyncio.Semaphore(consumer.max_unsettled)
        """A send takes one of these, and gives it back once it is on record."""
        self.ended: list[Ended[Payload]] = []
        """What the next turn takes."""
        self.for_the_turn = 0
        """How many of those only a turn can settle."""
        self._routine: list[Ended[Payload]] = []
        self._unsettled = 0
        self._settling_early = asyncio.Lock()
        self._settler: asyncio.Task[None] | None = None

    def add(self, ended: Ended[Payload]) -> None:
        self.ended.append(ended)
        self._unsettled += 1
        if self._consumer.is_routine(ended):
            self._routine.append(ended)
        else:
            self.for_the_turn += 1
        if self._settler is None and self._is_short_of_room():
            self._settler = asyncio.create_task(self._settle_early())

    @asynccontextmanager
    async def turn(self, is_alone: bool) -> AsyncIterator[list[Ended[Payload]]]:
        """Gives all that has ended, and keeps it if the turn fails. Unless `is_alone`, settling goes on beside it."""
        ended: list[Ended[Payload]] = []
        try:
            async with AsyncExitStack() as stack:
                await stack.enter_async_context(self._settling_early)
                ended, self.ended, self.for_the_turn = self.ended, [], 0
                # The turn may have to wait, and these would keep their room meanwhile.
                if len(self._routine) > self._consumer.max_unsettled // 10:
                    await self._settle_routine()
                else:
                    self._routine.clear()
                if not is_alone:
                    await stack.aclose()
                yield ended
        except Unavailable:
            self.ended[:0] = ended
            raise
        self._note_settled([each for each in ended if not each.is_settled])

    def settle(self, tx: Tx, ended: Sequence[Ended[Payload]]) -> Counter[str]:
        """Answers what to add to the hourly figures. That should come last, since all workers share their rows."""
        outcomes = [(each.row, each.outcome) for each in ended if not each.is_settled]
        states = self._consumer.queue.settle(tx, self._holder, outcomes, self._schedule)
        if self._consumer.queue.table is not deliveries:
            return Counter()
        return Counter({f"{ended[0].row.channel} {state}": amount for state, amount in states.items()})

    def cancel(self) -> None:
        if self._settler:
            self._settler.cancel()

    def _is_short_of_room(self) -> bool:
        return bool(self._routine) and self._unsettled >= self._consumer.max_unsettled // 2

    async def _settle_early(self) -> None:
        # What fails here is still there for the next turn.
        try:
            while self._is_short_of_room():
                async with self._settling_early:
                    await self._settle_routine()
        except Unavailable:
            pass
        except Exception:
            log.exception("What was sent could not be settled early, and waits for the next turn")
        self._settler = None

    async def _settle_routine(self) -> None:
        routine, self._routine = self._routine, []
        if routine:
            await self._database.settling.write(lambda tx: add_to_stats(tx, self.settle(tx, routine)))
            self._note_settled(routine)

    def _note_settled(self, ended: Sequence[Ended[Payload]]) -> None:
        self._unsettled -= len(ended)
        for each in ended:
            each.is_settled = True
            self.room.release()
