"""Who changed a task or a deadline, when, and from what to what."""

from typing import Any

from sqlalchemy import JSON, Column, Index, Table, Text

from hub_core.db.schema import Id, Instant, metadata, partial_index
from hub_core.db.transaction import Tx

API = "api"
SYSTEM = "system"

audit_log = Table(
    "audit_log",
    metadata,
    Column("id", Id, primary_key=True),
    Column("at", Instant, nullable=False),
    # API, SYSTEM, or a user's key.
    Column("by", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("entity_id", Id, nullable=False),
    Column("task_id", Id),
    Column("before", JSON(none_as_null=True)),
    Column("after", JSON(none_as_null=True)),
    Index("audit_log_by_entity", "entity_id", "id"),
    sqlite_autoincrement=True,
)
partial_index("audit_log_by_task", audit_log.c.task_id, audit_log.c.id, where=audit_log.c.task_id.is_not(None))


def audit(
    tx: Tx,
    by: str,
    action: str,
    subject: str,
    entity_id: int,
    *,
    task_id: int | None = None,
    before: dict[str, Any] | None = None,
    after: dict[str, Any] | None = None,
) -> None:
    """`subject` is what was changed, as a person would call it."""
    what = {"action": action, "subject": subject, "entity_id": entity_id, "task_id": task_id}
    tx.insert(audit_log, [{"at": tx.now, "by": by, **what, "before": before, "after": after}])
