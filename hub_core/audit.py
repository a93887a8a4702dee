"""Who changed a task or a deadline, when, and from what to what."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import JSON, Column, Index, Table, Text, literal_column, select

from hub_core.db.one_of import one_of
from hub_core.db.ownership import deleted_with, outlives
from hub_core.db.schema import Id, Instant, metadata, partial_index
from hub_core.db.transaction import Tx
from hub_core.entities.tables import entities, former_keys
from hub_core.phrases.phrase import Phrase, say

API = "api"
ADMIN = "admin"
SYSTEM = "system"
DELETED_USER = "a deleted user"

audit_log = Table(
    "audit_log",
    metadata,
    Column("id", Id, primary_key=True),
    Column("at", Instant, nullable=False),
    # API, ADMIN (at a console), SYSTEM, or a user's key.
    Column("by", Text, nullable=False, info=outlives("users", hook="erase_users_from_history")),
    Column("action", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("entity_id", Id, nullable=False, info=deleted_with("entities")),
    Column("task_id", Id, info=outlives("tasks")),
    Column("before", JSON(none_as_null=True)),
    Column("after", JSON(none_as_null=True)),
    # The task's `title_phrase`.
    Column("subject_phrase", JSON(none_as_null=True)),
    Index("audit_log_by_entity", "entity_id", "id"),
    Index("audit_log_by_author", "by", "id"),
    sqlite_autoincrement=True,
)
partial_index("audit_log_by_task", audit_log.c.task_id, audit_log.c.id, where=audit_log.c.task_id.is_not(None))

# The subject of such an entry is the user's key, by which it is erased with them.
EXTENSION_CHANGED = "extension_changed"
IS_ABOUT_EXTENSION = audit_log.c.action == literal_column(f"'{EXTENSION_CHANGED}'")
partial_index("audit_log_of_extensions", audit_log.c.subject, where=IS_ABOUT_EXTENSION)


class Entry(NamedTuple):
    action: str
    subject: str
    entity_id: int
    task_id: int | None
    before: dict[str, Any] | None
    after: dict[str, Any] | None
    subject_phrase: Phrase | None = None


def audit(
    tx: Tx,
    by: str,
    action: str,
    subject: Phrase | str,
    entity_id: int,
    *,
    before: dict[str, Any] | None = None,
    after: dict[str, Any] | None = None,
) -> None:
    """`subject` is what was changed, as a person would call it."""
    said = subject if isinstance(subject, dict) else None
    audit_all(tx, by, [Entry(action, say(subject), entity_id, None, before, after, said)])


def audit_all(tx: Tx, by: str, entries: Sequence[Entry]) -> None:
    tx.insert(audit_log, [{"at": tx.now, "by": by, **entry._asdict()} for entry in entries])


def erase_users_from_audit(tx: Tx, keys: Collection[str]) -> None:
    """What a deleted user did to other entities stays, without their name."""
    tx.execute(audit_log.delete().where(IS_ABOUT_EXTENSION, one_of(audit_log.c.subject, keys)))
    tx.execute(audit_log.update().where(one_of(audit_log.c.by, keys)).values(by=DELETED_USER))


def keys_ever_of(tx: Tx, entity_ids: Collection[int]) -> Sequence[str]:
    former = select(former_keys.c.key).where(one_of(former_keys.c.entity_id, entity_ids))
    return tx.column(select(entities.c.key).where(one_of(entities.c.id, entity_ids)).union_all(former))
