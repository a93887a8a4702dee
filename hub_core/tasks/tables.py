"""Tasks: all that must happen later, or waits for a person."""

from enum import IntEnum
from typing import Literal

from sqlalchemy import JSON, Column, Double, Index, SmallInteger, Table, Text

from hub_core.db.schema import Id, Instant, metadata, partial_index
from hub_core.outbox.queue import work_columns

TaskState = Literal["created", "in_progress", "scheduled", "resolved", "failed", "cancelled", "archived"]
OPEN_STATES = ("created", "in_progress", "scheduled")


class TaskPriority(IntEnum):
    HIGH = 0
    NORMAL = 1
    LOW = 2


tasks = Table(
    "tasks",
    metadata,
    *work_columns(),
    Column("type", Text, nullable=False),
    Column("entity_id", Id, nullable=False),
    Column("priority", SmallInteger, nullable=False),
    Column("title", Text),
    # What the task was made for, such as "deadline:7". Its owner finds it again by this.
    Column("subject", Text),
    # The planned time, which retries and leases do not move. Null for a task that only a person can finish.
    Column("run_at", Instant),
    Column("every", Double[float]()),
    Column("data", JSON(none_as_null=True)),
    Index("tasks_by_entity", "entity_id", "id"),
    sqlite_autoincrement=True,
)
_c = tasks.c
partial_index("tasks_due", _c.priority, _c.due_at, _c.id, _c.lane, where=_c.due_at.is_not(None))
partial_index("tasks_by_subject", _c.subject, where=_c.subject.is_not(None))
