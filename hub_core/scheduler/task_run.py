"""One run of a task. Its effects and its end are one commit, so it happens once, and never once cancelled."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from hub_core.audit import SYSTEM
from hub_core.db.database import Database
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.outbox.outcome import reply_text
from hub_core.scheduler.history import audit_tasks
from hub_core.scheduler.planning import AFRESH, wake_for
from hub_core.scheduler.tables import ERROR, tasks

Effect = Callable[[Tx, Sequence[Row]], Sequence[str | None]]
"""Does the work of some tasks of one type, and answers a line for the log of each."""

NOT_RUN = "Not run: it was cancelled or moved"
_c = tasks.c
_CLAIMS = select(_c.id, _c.lease, _c.run_at).where(one_of(_c.id, "ids"))
_END = tasks.update().where(one_of(_c.id, "ids")).values(attempts=_c.attempts + 1)


class TaskFailed(Exception):
    """A failure that is no fault in the code. Its message is shown as the task's last error."""


class TaskHopeless(TaskFailed):
    """A failure that time will not mend, so the task is not retried by itself."""


@dataclass(slots=True)
class TaskRun:
    task: Row
    database: Database
    has_ended: bool = False
    note: str | None = None

    async def commit(self, effect: Effect) -> None:
        """End the task with this effect, unless it was cancelled or moved meanwhile."""
        self.note = await self.database.write_together(_Committing(effect), self.task)
        self.has_ended = True

    async def finish(self, work: Callable[[Tx], str | None] = lambda tx: None) -> None:
        """Like `commit`, for work that is this run's own."""
        await self.commit(lambda tx, _: [work(tx)])


Handler = Callable[[TaskRun], Awaitable[None]]


def in_database(effect: Effect) -> Handler:
    """A handler for work that needs nothing but the database. It holds the write lock, so it must be short."""
    return lambda run: run.commit(effect)


def next_run_at(task: Row, now: float) -> float:
    """A recurring task stays on its schedule, and does not make up for the runs that it missed."""
    return float(task.run_at + task.every * (max(now - task.run_at, 0) // task.every + 1))


def still_claimed(tx: Tx, claimed: Sequence[Row]) -> list[Row]:
    """Those that no one has cancelled, moved or taken over since they were claimed."""
    claims = {tuple(row) for row in tx.rows(_CLAIMS, ids=[task.id for task in claimed])}
    return [task for task in claimed if (task.id, task.lease, task.run_at) in claims]


@dataclass(frozen=True)
class _Committing:
    """Equal for equal effects, which lets their runs share one call."""

    effect: Effect

    def __call__(self, tx: Tx, claimed: list[Row]) -> list[str | None]:
        still_ours = still_claimed(tx, claimed)
        notes = (
            dict(zip([task.id for task in still_ours], self.effect(tx, still_ours), strict=True)) if still_ours else {}
        )
        # An effect may move or cancel its own task.
        _end(tx, still_claimed(tx, still_ours), {id: note and reply_text(note) for id, note in notes.items()})
        return [notes.get(task.id, NOT_RUN) for task in claimed]


def _end(tx: Tx, done: Sequence[Row], notes: dict[int, str | None]) -> None:
    alike: defaultdict[tuple[float | None, str | None], list[int]] = defaultdict(list)
    for task in done:
        alike[next_run_at(task, tx.now) if task.every else None, notes[task.id]].append(task.id)
    for (again_at, note), ids in alike.items():
        ending = {"state": "scheduled", "run_at": again_at, "flag": None} if again_at else {"state": "resolved"}
        tx.execute(_END, ids=ids, last_response=note, due_at=again_at, updated_at=tx.now, **ending, **AFRESH)
        wake_for(tx, again_at)
    running = {"state": "in_progress"}
    resolved = [(task, running, {"state": "resolved", "result": notes[task.id]}) for task in done if not task.every]
    audit_tasks(tx, SYSTEM, "resolved", resolved)
    # Of a recurring task's runs, only those that begin or end a series of failures are logged.
    mended = [task for task in done if task.every and task.reason == ERROR]
    audit_tasks(tx, SYSTEM, "recovered", [(t, {"error": t.last_response}, {"state": "scheduled"}) for t in mended])
