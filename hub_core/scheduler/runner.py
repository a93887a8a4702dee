"""Runs due tasks, as one more consumer of the outbox."""

import asyncio
import logging
from collections.abc import Sequence

from sqlalchemy import select

from hub_core.audit import SYSTEM
from hub_core.db.database import Database
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.errors import Refusal
from hub_core.outbox.consumer import Claim, Ended
from hub_core.outbox.outcome import Outcome, Retry, reply_text
from hub_core.outbox.pause import is_paused_after_restore
from hub_core.outbox.queue import Capacity, Lease, Queue
from hub_core.scheduler.history import audit_tasks
from hub_core.scheduler.lanes import claim_tasks, has_due_tasks
from hub_core.scheduler.planning import AT_REST, change_task
from hub_core.scheduler.tables import ERROR, tasks
from hub_core.scheduler.task_run import TaskFailed, TaskHopeless, TaskRun, next_run_at, still_claimed
from hub_core.scheduler.task_type import TaskTypes
from hub_core.text import one_line

log = logging.getLogger("starfeed.tasks")

_THESE = one_of(tasks.c.id, "ids")
_START = tasks.update().where(_THESE).values(state="in_progress")
# A run that ends gives up its lease. If the row has one again, it fell due anew, and goes back to the queue.
_ENDED = Outcome("scheduled", delay=0)


class TaskRunner:
    queue = Queue(tasks)
    lane_width = 250
    max_unsettled = 5000

    def __init__(self, database: Database, types: TaskTypes) -> None:
        self._database = database
        self._types = types

    def has_work(self, tx: Tx, by: float) -> bool:
        return has_due_tasks(tx, by) and not is_paused_after_restore(tx)

    def claim(self, tx: Tx, lease: Lease, capacity: Capacity, held: int) -> Claim:
        if is_paused_after_restore(tx):
            return Claim([], None, paused=True)
        claim = claim_tasks(tx, lease, capacity)
        if claim.rows:
            tx.execute(_START, ids=[row.id for row in claim.rows], updated_at=tx.now)
        return claim

    def prepare(self, tx: Tx, rows: Sequence[Row]) -> list[TaskRun | Outcome]:
        claimed_ids = () if is_paused_after_restore(tx) else {task.id for task in still_claimed(tx, rows)}
        return [TaskRun(row, self._database) if row.id in claimed_ids else _ENDED for row in rows]

    def slots(self, lane: str) -> asyncio.Semaphore:
        return asyncio.Semaphore(self.lane_width)

    def is_routine(self, ended: Ended[TaskRun]) -> bool:
        return False

    async def send(self, payload: TaskRun) -> Outcome:
        task = payload.task
        try:
            await self._run(payload)
        # A handler's sys.exit(), or a cancelled future that it waited for, must not end the worker.
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            if (sender := asyncio.current_task()) and sender.cancelling():
                raise
            return _failure(task, error)
        level = logging.DEBUG if task.every and not payload.note else logging.INFO
        log.log(level, "Task %d (%s): %s", task.id, task.type, one_line(payload.note or "Done"))
        return _ENDED

    def record(self, tx: Tx, ended: Sequence[Ended[TaskRun]]) -> None:
        """A run that works commits its own effects. This is for the failures."""
        failed = {each.row.id: each.row for each in ended if each.outcome.reason == ERROR}
        if not failed:
            return
        # A task that was cancelled or moved meanwhile has not taken the failure.
        settled = select(tasks).where(_THESE, tasks.c.reason == ERROR, tasks.c.updated_at == tx.now)
        changes = []
        for task in tx.rows(settled, ids=failed):
            if task.every:
                next_run = next_run_at(task, tx.now)
                change_task(
                    tx, task, SYSTEM, None, {"state": "scheduled", "due_at": min(task.due_at or next_run, next_run)}
                )
            elif task.state == "failed" and (kind := self._types.get(task.type)) and kind.on_failed:
                kind.on_failed(tx, task)
            if not (task.every and failed[task.id].reason == ERROR):
                after = {"state": "scheduled" if task.every else task.state, "error": task.last_response}
                changes.append((task, {"state": "in_progress"}, after))
        audit_tasks(tx, SYSTEM, "failed", changes)

    async def _run(self, run: TaskRun) -> None:
        if (kind := self._types.get(run.task.type)) is None:
            raise TaskFailed(f"This worker has no handler for the type {run.task.type}")
        if kind.handler is None:
            return await run.commit(_offer)
        try:
            async with asyncio.timeout(kind.timeout) as limit:
                await kind.handler(run)
        except TimeoutError:
            if limit.expired():
                raise TaskFailed(f"Stopped after {kind.timeout:g} seconds") from None
            raise
        if not run.has_ended:
            await run.commit(_nothing_more)
        return None


def _failure(task: Row, error: BaseException) -> Outcome:
    is_foreseen = isinstance(error, TaskFailed | Refusal)
    cause = reply_text(str(error) if is_foreseen else f"{type(error).__name__}: {error}")
    # The message of an unforeseen exception may quote a payload, so only the task keeps it.
    logged, trace = (cause, None) if is_foreseen else (type(error).__name__, error)
    log.error("Task %d (%s) failed: %s", task.id, task.type, logged, exc_info=trace)
    if isinstance(error, TaskHopeless):
        return Outcome("failed", ERROR, cause)
    return Outcome("scheduled", ERROR, cause, Retry.SCHEDULED)


def _offer(tx: Tx, due: Sequence[Row]) -> list[str | None]:
    tx.execute(tasks.update().where(_THESE).values(state="created", **AT_REST), ids=[task.id for task in due])
    once = [task for task in due if not task.every]
    audit_tasks(tx, SYSTEM, "offered", [(task, {"state": "scheduled"}, {"state": "created"}) for task in once])
    return ["Waits to be claimed"] * len(due)


def _nothing_more(tx: Tx, due: Sequence[Row]) -> list[str | None]:
    return [None] * len(due)
