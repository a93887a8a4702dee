"""Lets the digests of one instant take turns between brands.

Each brand's digests of an instant are numbered as they are opened, and each falls due so many moments after it.
"""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Column, Integer, Table, select

from hub_core.db.one_of import one_of
from hub_core.db.ownership import outlives
from hub_core.db.schema import Id, Instant, metadata
from hub_core.db.transaction import Tx
from hub_core.outbox.turns import MOMENT

digest_turns = Table(
    "digest_turns",
    metadata,
    Column("at", Instant, primary_key=True),
    Column("brand_id", Id, primary_key=True, info=outlives("entities")),
    Column("taken", Integer, nullable=False),
)
_TAKEN = select(digest_turns).where(one_of(digest_turns.c.at, "instants"))


def take_turns(tx: Tx, new: Sequence[tuple[float, int]]) -> list[float]:
    """Takes the instant and the brand of each new digest, and answers its due time."""
    if not new:
        return []
    taken = Counter({(at, brand_id): count for at, brand_id, count in tx.rows(_TAKEN, instants={at for at, _ in new})})
    times = []
    for at, brand_id in new:
        times.append(at + taken[at, brand_id] * MOMENT)
        taken[at, brand_id] += 1
    insert = tx.upsert(digest_turns)
    upsert = insert.on_conflict_do_update(index_elements=["at", "brand_id"], set_={"taken": insert.excluded.taken})
    tx.execute_many(upsert, [{"at": at, "brand_id": id, "taken": taken[at, id]} for at, id in set(new)])
    return times
