"""One run of a task. Its effects and its end are one commit, so it happens once, and never once cancelled."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cache

from sqlalchemy import bindparam, select

from hub_core.db.database import Database
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Record, Tx
from hub_core.outbox.outcome import reply_text
from hub_core.tasks.planning import wake_for
from hub_core.tasks.tables import tasks

Effect = Callable[[Tx, Sequence[Record]], Sequence[str | None]]
"""Does the work of some tasks of one type, and answers a line for the log of each."""

_c = tasks.c
_CLAIMS = select(_c.id, _c.lease, _c.run_at).where(one_of(_c.id, "ids"))
_END = tasks.update().where(one_of(_c.id, "ids")).values(attempts=_c.attempts + 1, last_response=bindparam("note"))


class TaskFailed(Exception):
    """A failure that is no fault in the code. Its message is shown as the task's last error."""


@dataclass(slots=True)
class TaskRun:
    task: Record
    database: Database
    has_ended: bool = False
    note: str | None = None

    async def commit(self, effect: Effect) -> None:
        """End the task with this effect, unless it was cancelled or moved meanwhile."""
        self.note = await self.database.write_together(_committing(effect), self.task)
        self.has_ended = True

    async def finish(self, work: Callable[[Tx], str | None] = lambda tx: None) -> None:
        """Like `commit`, for work that is this run's own."""
        self.note = await self.database.write(lambda tx: _commit(tx, [self.task], lambda *_: [work(tx)])[0])
        self.has_ended = True


Handler = Callable[[TaskRun], Awaitable[None]]


def in_database(effect: Effect) -> Handler:
    """A handler for work that needs nothing but the database. It holds the write lock, so it must be short."""
    return lambda run: run.commit(effect)


def next_run_at(task: Record, now: float) -> float:
    """A recurring task keeps its beat, and does not make up for the beats that it missed."""
    return float(task.run_at + task.every * (max(now - task.run_at, 0) // task.every + 1))


@cache
def _committing(effect: Effect) -> Callable[[Tx, list[Record]], list[str | None]]:
    return lambda tx, claimed: _commit(tx, claimed, effect)


def _commit(tx: Tx, claimed: Sequence[Record], effect: Effect) -> list[str | None]:
    claims = {tuple(row) for row in tx.rows(_CLAIMS, ids=[task.id for task in claimed])}
    standing = [task for task in claimed if (task.id, task.lease, task.run_at) in claims]
    notes = dict(zip([task.id for task in standing], effect(tx, standing), strict=True)) if standing else {}
    # An effect may move or cancel its own task.
    claims = {tuple(row) for row in tx.rows(_CLAIMS, ids=notes)}
    alike: defaultdict[tuple[float | None, str | None], list[int]] = defaultdict(list)
    for task in standing:
        if (task.id, task.lease, task.run_at) in claims:
            alike[next_run_at(task, tx.now) if task.every else None, notes[task.id]].append(task.id)
    for (again_at, note), ids in alike.items():
        ending = {"state": "scheduled", "run_at": again_at} if again_at else {"state": "resolved"}
        cleared = {"reason": None, "lease": None, "failures": 0, "updated_at": tx.now}
        tx.execute(_END, ids=ids, note=note and reply_text(note), due_at=again_at, **ending, **cleared)
        wake_for(tx, again_at)
    return [notes.get(task.id, "Not run: it was cancelled or moved") for task in claimed]
