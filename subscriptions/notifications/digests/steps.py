"""Work on more items than one commit should change. It is put on record, and done in order, in short commits."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import JSON, Column, Index, Table, Text, exists, select

from hub_core.db.one_of import one_of
from hub_core.db.ownership import deleted_with, outlives
from hub_core.db.schema import Id, metadata
from hub_core.db.transaction import Tx

ITEMS_A_STEP = 500

digest_steps = Table(
    "digest_steps",
    metadata,
    Column("id", Id, primary_key=True),
    Column("action", Text, nullable=False),
    Column("user_id", Id, nullable=False, info=deleted_with("users")),
    Column("digest_id", Id, nullable=False, info=outlives("deliveries")),
    Column("data", JSON, nullable=False),
    Index("digest_steps_by_user", "user_id"),
)
_s = digest_steps.c
HAS_STEPS = exists(select(_s.id))
_FIRST = select(digest_steps).order_by(_s.id).limit(1)
_FORGET = digest_steps.delete().where(one_of(_s.digest_id, "digests"))


class Step(NamedTuple):
    action: Literal["skip", "carry_over", "count", "end", "merge", "retime"]
    user_id: int
    digest_id: int
    data: Mapping[str, Any]


class Progress(NamedTuple):
    items: int
    """How many a step has changed."""
    again: Mapping[str, Any] | None = None
    """The `data` for its next turn, if it needs one."""


def add_steps(tx: Tx, steps: Sequence[Step]) -> None:
    tx.insert(digest_steps, [step._asdict() for step in steps])


def forget_steps(tx: Tx, digest_ids: Collection[int]) -> None:
    """What an earlier attempt left to settle is outdated once its digest is claimed again."""
    if digest_ids:
        tx.send(_FORGET, digests=digest_ids)


def first_step(tx: Tx) -> tuple[int, Step] | None:
    """With its id."""
    row = tx.row(_FIRST)
    return None if row is None else (row.id, Step(*row[1:]))


def record_progress(tx: Tx, id: int, progress: Progress) -> None:
    if progress.again is None:
        tx.execute(digest_steps.delete().filter_by(id=id))
    else:
        tx.execute(digest_steps.update().filter_by(id=id).values(data=progress.again))
