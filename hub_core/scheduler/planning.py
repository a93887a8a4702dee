"""Puts tasks on the schedule, and takes them off, for the code that owns them. Each change is audited."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, select

from hub_core.audit import SYSTEM
from hub_core.db.counters import advance
from hub_core.db.deletion import Going, deletion_hook
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tables import users
from hub_core.errors import NotFound
from hub_core.i18n.language import Language
from hub_core.job_names import RUN_TASKS
from hub_core.phrases.phrase import Phrase, say
from hub_core.scheduler.history import audit_tasks, audited_fields
from hub_core.scheduler.tables import (
    ERROR,
    IS_LISTED,
    OPEN_STATES,
    TaskPriority,
    tasks,
)

_c = tasks.c
IS_OPEN = one_of(_c.state, OPEN_STATES)
AT_REST = {"due_at": None, "lease": None}
AFRESH = {"reason": None, "lease": None, "failures": 0}
# The sweep finds anything later in good time.
_WAKE_AHEAD_SECONDS = 15
_HEAD = _c[
    "id", "type", "title", "title_phrase", "entity_id", "parent_id", "state", "reason", "run_at", "every", "lease"
]
_INSERT = tasks.insert().returning(*_HEAD)
_HEADS = select(*_HEAD)
_BY_ID = select(tasks).where(_c.id == bindparam("id"), IS_LISTED)


class NewTask(NamedTuple):
    type: str
    entity_id: int
    run_at: float | None
    """None for a task that waits for a person."""
    title: Phrase | str | None = None
    subject: str | None = None
    data: dict[str, Any] | None = None
    every: float | None = None
    priority: TaskPriority = TaskPriority.NORMAL
    parent_id: int | None = None


def plan_tasks(tx: Tx, new: Sequence[NewTask], by: str = SYSTEM) -> list[int]:
    """Answers their ids."""
    if not new:
        return []
    rows = [
        {
            **task._asdict(),
            **title_columns(task.title),
            "priority": task.priority.value,
            "lane": f"{task.priority.value}:{task.type}",
            "state": "created" if task.run_at is None else "scheduled",
            "due_at": task.run_at,
            "created_at": tx.now,
            "updated_at": tx.now,
        }
        for task in new
    ]
    # Ids rise in the order of the rows. Asking SQLAlchemy for that order would cost SQLite a statement a row.
    made = sorted(tx.connection.execute(_INSERT, rows), key=lambda task: task.id)
    audit_tasks(tx, by, "created", [(task, None, audited_fields(task) | {"every": task.every}) for task in made])
    wake_for(tx, min((task.run_at for task in new if task.run_at is not None), default=None))
    return [task.id for task in made]


def title_columns(title: Phrase | str | None) -> dict[str, Any]:
    return {"title": say(title) if title else None, "title_phrase": title if isinstance(title, dict) else None}


def task_title_in(language: Language, task: Row) -> str:
    return say(task.title_phrase or task.title or task.type, language)


def require_task(tx: Tx, id: int) -> Row:
    """Timers do not count."""
    if task := tx.row(_BY_ID, id=id):
        return task
    raise NotFound(f"there is no task {id}")


def open_tasks_of(tx: Tx, subject: str) -> Sequence[Row]:
    return [task for task in tasks_of(tx, subject) if task.state in OPEN_STATES]


def tasks_of(tx: Tx, subject: str) -> Sequence[Row]:
    return sorted(tx.rows(select(tasks).where(_c.subject == subject)), key=lambda task: task.id)


def move_task(tx: Tx, id: int, run_at: float, by: str = SYSTEM, **changes: Any) -> None:
    """Schedule it afresh, whatever its state. A run that is under way can no longer commit."""
    if (task := tx.row(_HEADS.where(_c.id == id))) is None:
        return
    action: str | None = "rescheduled"
    has_failed = changes.get("reason") == ERROR
    is_next_run = task.every and task.state in OPEN_STATES and "every" not in changes
    is_next_step = task.lease and run_at <= tx.now
    if by == SYSTEM and (is_next_run or is_next_step):
        # A task that sets its own next time would fill the log, so only the start of its trouble goes there.
        action = "failed" if has_failed and task.reason != ERROR else None
    error = changes.get("last_response") if has_failed else None
    change_task(tx, task, by, action, scheduled_for(run_at) | changes, error=error)


def scheduled_for(run_at: float) -> dict[str, Any]:
    return {"state": "scheduled", "run_at": run_at, "due_at": run_at, "claimed_by": None, **AFRESH}


def change_task(tx: Tx, task: Row, by: str, action: str | None, values: dict[str, Any], **noted: Any) -> None:
    """`noted` goes to the audit log alone."""
    tx.execute(tasks.update().where(_c.id == task.id).values({"updated_at": tx.now, **values}))
    if action:
        before = audited_fields(task) | {name: getattr(task, name) for name in ("every", "flag") & values.keys()}
        audit_tasks(tx, by, action, [(task, before, {name: values.get(name, before[name]) for name in before} | noted)])
    wake_for(tx, values.get("due_at"))


def cancel_tasks(tx: Tx, which: ColumnElement[bool], by: str = SYSTEM, **noted: Any) -> Sequence[int]:
    """Cancel the open ones, and answer their ids. A run that is under way can no longer commit."""
    # With the state in the query, a planner might go through every open task.
    found = [task for task in tx.rows(_HEADS.where(which)) if task.state in OPEN_STATES]
    ids = [task.id for task in found]
    if found:
        tx.execute(tasks.update().where(one_of(_c.id, ids)).values(state="cancelled", updated_at=tx.now, **AT_REST))
        audit_tasks(
            tx, by, "cancelled", [(task, audited_fields(task), {"state": "cancelled", **noted}) for task in found]
        )
    if any(task.lease for task in found):
        advance(tx, "audience")
    return ids


@deletion_hook
def release_claims(tx: Tx, going: Going) -> None:
    """What a deleted user had claimed is free to be claimed again."""
    for task in tx.rows(_HEADS.where(one_of(_c.claimed_by, going[users]))):
        if task.state == "in_progress" and task.id not in going[tasks]:
            change_task(tx, task, SYSTEM, "released", {"state": "created"})


def wake_for(tx: Tx, due_at: float | None) -> None:
    if due_at is not None and due_at < tx.now + _WAKE_AHEAD_SECONDS:
        tx.wake(RUN_TASKS)
