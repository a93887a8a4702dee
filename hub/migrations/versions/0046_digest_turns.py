"""How many digests each brand has at each instant, so that they can take turns."""

import sqlalchemy as sa
from alembic import op

revision = "0046"
down_revision = "0045"


def upgrade() -> None:
    op.create_table(
        "digest_turns",
        sa.Column("at", sa.Double, primary_key=True),
        sa.Column("brand_id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("taken", sa.Integer, nullable=False),
    )
