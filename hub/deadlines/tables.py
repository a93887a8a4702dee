"""Deadlines, and the extensions that single people have."""

from typing import Literal, get_args

from sqlalchemy import JSON, Column, Index, Integer, Table, Text, UniqueConstraint

from hub_core.db.ownership import deleted_with
from hub_core.db.schema import Id, Instant, metadata
from hub_core.db.transaction import Row
from hub_core.phrases.sentences import SENTENCES

Action = Literal["remind_unteamed", "drop_outstanding_reviews", "drop_one_member_topics"]
ACTION_LABELS: dict[Action, str] = {action: str(SENTENCES[action]) for action in get_args(Action)}

deadlines = Table(
    "deadlines",
    metadata,
    Column("id", Id, primary_key=True),
    Column("entity_id", Id, nullable=False, info=deleted_with("entities")),
    Column("name", Text, nullable=False),
    Column("due_at", Instant, nullable=False),
    Column("remind_before", JSON, nullable=False),
    Column("actions", JSON, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("updated_at", Instant, nullable=False),
    UniqueConstraint("entity_id", "name"),
    sqlite_autoincrement=True,
)

# An extension that the deadline has overtaken has no effect.
extensions = Table(
    "extensions",
    metadata,
    Column("deadline_id", Id, primary_key=True, info=deleted_with("deadlines")),
    Column("user_id", Id, primary_key=True, info=deleted_with("users", hook="cancel_tasks_of_extensions")),
    Column("due_at", Instant, nullable=False),
    Index("extensions_by_user", "user_id"),
    Index("extensions_by_time", "deadline_id", "due_at"),
    sqlite_with_rowid=False,
)


def name_in_words(deadline: Row) -> str:
    return str(deadline.name).replace("_", " ")
