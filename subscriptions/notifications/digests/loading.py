"""Reads the items of digests, a bounded number at a time."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.outbox.deliveries import IS_HELD, deliveries

_A_PORTION = 5000
_A_PAGE = 500
_d = deliveries.c
_AMONG = one_of(_d.digest_id, "digests")
# The order keeps PostgreSQL to the index. With a limit alone, it expects early hits and scans the table.
_FIRST = select(_d.digest_id).where(_AMONG).order_by(_d.digest_id).limit(bindparam("most"))
_COUNT = select(func.count()).select_from(_FIRST.subquery())


class DigestItem(NamedTuple):
    id: int
    digest_id: int | None
    user_id: int
    destination_id: int
    event_seq: int
    reason: str | None
    created_at: float


_ITEMS = select(*(_d[name] for name in DigestItem._fields)).where(_AMONG, IS_HELD)
_SOME_ITEMS = _ITEMS.order_by(_d.digest_id).limit(bindparam("most"))
_STREAMED = _ITEMS.order_by(_d.event_seq).execution_options(stream_results=True)


def load_items(tx: Tx, digest_ids: Collection[int]) -> list[DigestItem]:
    return list(map(DigestItem._make, tx.rows(_ITEMS, digests=digest_ids)))


def some_items(tx: Tx, digest_ids: Collection[int], most: int) -> list[DigestItem]:
    return list(map(DigestItem._make, tx.rows(_SOME_ITEMS, digests=digest_ids, most=most)))


def item_pages(tx: Tx, portion: Sequence[int]) -> Iterator[list[DigestItem]]:
    """The items of these digests, from old to new. Only those of a large digest take more than one page."""
    if len(rows := tx.rows(_SOME_ITEMS, digests=portion, most=_A_PORTION + 1)) <= _A_PORTION:
        yield sorted(map(DigestItem._make, rows), key=lambda item: item.event_seq)
        return
    with tx.execute(_STREAMED, digests=portion) as result:
        for page in result.partitions(_A_PAGE):
            yield list(map(DigestItem._make, page))


def count_fitting(tx: Tx, groups: Sequence[Sequence[int]], most: int) -> int:
    """How many of these groups of digests, from the first on, have at most so many items together."""

    def are_too_many(count: int) -> bool:
        return bool(tx.scalar(_COUNT, digests=[id for ids in groups[:count] for id in ids], most=most + 1) > most)

    if not (groups and are_too_many(len(groups))):
        return len(groups)
    return bisect_left(range(1, len(groups)), True, key=are_too_many)


def in_portions(tx: Tx, digest_ids: Sequence[int]) -> Iterator[Sequence[int]]:
    """Splits them into groups whose items fit in memory. A digest that has more is alone."""
    while digest_ids:
        count = max(count_fitting(tx, [[id] for id in digest_ids], _A_PORTION), 1)
        yield digest_ids[:count]
        digest_ids = digest_ids[count:]
