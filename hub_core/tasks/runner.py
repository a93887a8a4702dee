"""Runs due tasks, as one more channel of the outbox. Each type is a lane, so a slow type holds up no other."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace

from hub_core.db.database import Database
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Record, Tx
from hub_core.errors import Refusal
from hub_core.outbox.channel import Claim, Ended
from hub_core.outbox.outcome import Outcome, Retry, reply_text
from hub_core.outbox.queue import Lease, Queue, Room
from hub_core.tasks.registry import TaskTypes
from hub_core.tasks.running import TaskFailed, TaskRun, next_run_at
from hub_core.tasks.tables import TaskPriority, tasks

log = logging.getLogger("starfeed.tasks")

_QUEUES = [Queue(tasks, tasks.c.priority == priority.value) for priority in TaskPriority]
_START = tasks.update().where(one_of(tasks.c.id, "ids")).values(state="in_progress")
# A run that ends gives up its lease. If the row has one again, it fell due anew, and goes back to the queue.
_ENDED = Outcome("scheduled", delay=0)


class TaskRunner:
    queue = _QUEUES[0]
    lane_width = 200
    max_unsettled = 5000

    def __init__(self, database: Database, types: TaskTypes) -> None:
        self._database = database
        self._types = types

    def has_work(self, tx: Tx, by: float) -> bool:
        return any(queue.has_due(tx, by) for queue in _QUEUES)

    def claim(self, tx: Tx, lease: Lease, room: Room, held: int) -> Claim:
        rows: list[Record] = []
        for queue in _QUEUES:
            rows += queue.claim_across_lanes(tx, lease, replace(room, total=room.total - len(rows)))
        if rows:
            tx.execute(_START, ids=[row.id for row in rows], updated_at=tx.now)
        return Claim(rows, min(filter(None, (queue.next_due(tx) for queue in _QUEUES)), default=None))

    def prepare(self, tx: Tx, rows: Sequence[Record]) -> list[TaskRun | Outcome]:
        return [TaskRun(row, self._database) for row in rows]

    def slots(self, lane: str) -> asyncio.Semaphore:
        return asyncio.Semaphore(self.lane_width)

    async def send(self, parcel: TaskRun) -> Outcome:
        task = parcel.task
        try:
            if not (kind := self._types.get(task.type)) or not kind.handler:
                raise TaskFailed(f"This worker has no handler for the type {task.type}")
            await kind.handler(parcel)
            if not parcel.has_ended:
                await parcel.finish()
        except Exception as error:
            is_foreseen = isinstance(error, TaskFailed | Refusal)
            log.error("Task %d (%s) failed: %s", task.id, task.type, error, exc_info=not is_foreseen)
            cause = str(error) if is_foreseen else f"{type(error).__name__}: {error}"
            if task.every:
                now = self._database.clock.now()
                return Outcome("scheduled", "error", reply_text(cause), delay=next_run_at(task, now) - now)
            return Outcome("scheduled", "error", reply_text(cause), Retry.SCHEDULED)
        log.info("Task %d (%s): %s", task.id, task.type, parcel.note or "Done")
        return _ENDED

    def record(self, tx: Tx, ended: Sequence[Ended[TaskRun]]) -> None:
        """A run commits its own effects."""
