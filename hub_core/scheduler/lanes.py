"""Claims due tasks lane by lane. A lane is one type at one priority, so a backlog in one costs the others nothing."""

from functools import cache

from sqlalchemy import func, select

from hub_core.db.transaction import Row, Tx
from hub_core.outbox.consumer import Claim
from hub_core.outbox.queue import CLAIM_SIZE, Capacity, Lease, Queue
from hub_core.scheduler.tables import tasks

_c = tasks.c
_IS_WAITING = _c.due_at.is_not(None)
# Seeks from one lane to the next in the index, which neither database does for a GROUP BY.
_FIRST_LANE = select(func.min(_c.lane)).where(_IS_WAITING)
_lanes = select(_FIRST_LANE.scalar_subquery().label("name")).cte(recursive=True)
_NEXT_LANE = _FIRST_LANE.where(_c.lane > _lanes.c.name).scalar_subquery()
_lanes = _lanes.union_all(select(_NEXT_LANE).where(_lanes.c.name.is_not(None)))
_FIRST_DUE = select(func.min(_c.due_at)).where(_c.lane == _lanes.c.name, _IS_WAITING).scalar_subquery()
_HEADS = select(_lanes.c.name, _FIRST_DUE).where(_lanes.c.name.is_not(None))


def due_lanes(tx: Tx, by: float) -> list[str]:
    return [lane for lane, due_at in tx.rows(_HEADS) if due_at <= by]


def has_due_tasks(tx: Tx, by: float) -> bool:
    return bool(due_lanes(tx, by))


def claim_tasks(tx: Tx, lease: Lease, capacity: Capacity) -> Claim:
    """A lane's name begins with its priority, so the most urgent come first."""
    claimed: list[Row] = []
    later: list[float | None] = []
    for lane, due_at in sorted(tuple(head) for head in tx.rows(_HEADS)):
        if due_at <= tx.now:
            rows = _queue(lane).claim(tx, lease, min(capacity.of(lane), capacity.total - len(claimed), CLAIM_SIZE))
            claimed += sorted(rows, key=lambda task: task.run_at)
            due_at = _queue(lane).next_due(tx)
        later.append(due_at)
    return Claim(claimed, min(filter(None, later), default=None))


@cache
def _queue(lane: str) -> Queue:
    return Queue(tasks, _c.lane == lane)
