"""Puts tasks on the schedule, and takes them off, for the code that owns them."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, select

from hub_core.db.one_of import one_of
from hub_core.db.transaction import Record, Tx
from hub_core.job_names import RUN_TASKS
from hub_core.tasks.tables import OPEN_STATES, TaskPriority, tasks

IS_OPEN = one_of(tasks.c.state, OPEN_STATES)
# The sweep finds anything later in good time.
_WAKE_AHEAD_SECONDS = 15
_INSERT = tasks.insert().returning(tasks.c.id, sort_by_parameter_order=True)


class NewTask(NamedTuple):
    type: str
    entity_id: int
    run_at: float | None
    """None for a task that waits for a person."""
    title: str | None = None
    subject: str | None = None
    data: dict[str, Any] | None = None
    every: float | None = None
    priority: TaskPriority = TaskPriority.NORMAL


def plan_tasks(tx: Tx, new: Sequence[NewTask]) -> list[int]:
    """Answers their ids."""
    if not new:
        return []
    rows = [
        {
            **task._asdict(),
            "priority": task.priority.value,
            "lane": task.type,
            "state": "created" if task.run_at is None else "scheduled",
            "due_at": task.run_at,
            "created_at": tx.now,
            "updated_at": tx.now,
        }
        for task in new
    ]
    wake_for(tx, min((task.run_at for task in new if task.run_at is not None), default=None))
    return list(tx.connection.execute(_INSERT, rows).scalars())


def open_tasks_of(tx: Tx, subject: str) -> Sequence[Record]:
    return tx.rows(select(tasks).where(tasks.c.subject == subject, IS_OPEN).order_by(tasks.c.id))


def move_task(tx: Tx, id: int, run_at: float, **changes: Any) -> None:
    """Schedule it afresh, whatever its state. A run that is under way can no longer commit."""
    fresh = {"state": "scheduled", "reason": None, "lease": None, "failures": 0, "updated_at": tx.now}
    tx.execute(tasks.update().filter_by(id=id).values(run_at=run_at, due_at=run_at, **fresh | changes))
    wake_for(tx, run_at)


def cancel_tasks(tx: Tx, which: ColumnElement[bool]) -> Sequence[int]:
    """Cancel the open ones, and answer their ids. A run that is under way can no longer commit."""
    cancel = tasks.update().where(which, IS_OPEN).values(state="cancelled", due_at=None, lease=None, updated_at=tx.now)
    return tx.column(cancel.returning(tasks.c.id))


def erase_tasks(tx: Tx, entity_ids: Collection[int]) -> None:
    tx.execute(tasks.delete().where(one_of(tasks.c.entity_id, entity_ids)))


def wake_for(tx: Tx, due_at: float | None) -> None:
    if due_at is not None and due_at < tx.now + _WAKE_AHEAD_SECONDS:
        tx.wake(RUN_TASKS)
