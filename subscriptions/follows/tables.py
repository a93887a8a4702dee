"""What users follow."""

from typing import Any

from sqlalchemy import JSON, Boolean, Column, Index, Table

from hub_core.db.ownership import deleted_with
from hub_core.db.schema import BigInt, Id, metadata


def follow_columns() -> list[Column[Any]]:
    """The fields of a `Follow`, in its order."""
    return [
        Column("starred", Boolean, nullable=False),
        # The membership's `follow`. Null for one who is not a member.
        Column("as_member", Boolean),
        # What the app wrote, and what the reader chose. `own` wins.
        Column("app", JSON(none_as_null=True)),
        Column("own", JSON(none_as_null=True)),
        # The user follows the events after this position. Null if only a choice, such as a mute, is left.
        Column("since_seq", BigInt),
    ]


follows = Table(
    "follows",
    metadata,
    Column("user_id", Id, primary_key=True, info=deleted_with("users")),
    Column("entity_id", Id, primary_key=True, info=deleted_with("entities")),
    *follow_columns(),
    Index("follows_by_entity", "entity_id", "user_id", "since_seq"),
    sqlite_with_rowid=False,
)
