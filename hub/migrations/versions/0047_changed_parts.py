"""A change also says which part of an entity it touched. The rows serve only the caches of running processes."""

import sqlalchemy as sa
from alembic import op

revision = "0047"
down_revision = "0046"

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.drop_table("changed_entities")
    op.create_table(
        "changed_entities",
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("part", sa.Text, nullable=False),
        sa.Column("changed_at", ID, nullable=False),
        sa.PrimaryKeyConstraint("entity_id", "part", name=op.f("changed_entities_pk")),
        sqlite_with_rowid=False,
    )
    op.execute("UPDATE counters SET access = access + 1")
