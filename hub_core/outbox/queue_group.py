"""Looks into several queues with one statement, and so one round trip."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import Any

from sqlalchemy import Select, bindparam, literal_column, select, union_all

from hub_core.db.transaction import Row, Tx
from hub_core.outbox.queue import NEVER, Capacity, Lease, Queue, held_by_others


class QueueGroup:
    def __init__(self, queues: Sequence[Queue]) -> None:
        due, firsts = [], []
        for place, queue in enumerate(queues):
            c = queue.table.c
            head: Select[Any, Any, Any] = queue.due.with_only_columns(
                literal_column(str(place)).label("place"), c.due_at, c.id
            )
            due.append(select(head.limit(bindparam(f"most_{place}")).subquery()))
            firsts.append(queue.first_after_now.scalar_subquery())
        self._due = union_all(*due).order_by("due_at", "id")
        self._firsts = select(*firsts)
        self._others_lanes = union_all(*(queue.others_lanes for queue in queues))
        self._queues = queues

    def due_ids(self, tx: Tx, most: Sequence[int]) -> list[list[int]]:
        """For each queue, up to so many."""
        ids: list[list[int]] = [[] for _ in most]
        limits = {f"most_{place}": max(each, 0) for place, each in enumerate(most)}
        for place, _, id in tx.rows(self._due, now=tx.now, **limits):
            ids[place].append(id)
        return ids

    def claim_across_lanes(self, tx: Tx, lease: Lease, capacity: Capacity) -> list[Row]:
        """The first queue goes first. A lane has one worker at a time, whichever queues its rows are in."""
        claimed: list[Row] = []
        if queues := list(compress(self._queues, self.due_ids(tx, [1] * len(self._queues)))):
            others = held_by_others(tx, self._others_lanes, lease)
            for queue in queues:
                claimed += queue.claim_but_for(tx, lease, capacity.less(Counter(row.lane for row in claimed)), others)
        return claimed

    def first_due(self, tx: Tx, after: float = -NEVER) -> float | None:
        return min((at for at in tx.rows(self._firsts, now=after)[0] if at is not None), default=None)
