"""Claiming, retrying and settling rows of work, for any table that has the work columns.

A row waits while it has a `due_at`. A claim moves that to the end of a lease, so the rows of a dead worker
fall due again by themselves.
"""

from collections import Counter, defaultdict, namedtuple
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, NamedTuple, cast

from sqlalchemy import (
    Column,
    ColumnElement,
    Executable,
    Integer,
    Table,
    Text,
    bindparam,
    func,
    select,
)

from hub_core.db.bulk import text_of_id
from hub_core.db.one_of import one_of, unindexed
from hub_core.db.schema import BigInt, Id, Instant
from hub_core.db.transaction import Row, Tx
from hub_core.outbox.backoff import retry_delay
from hub_core.outbox.outcome import Outcome, Retry

CLAIM_SIZE = 500
# A due time that never comes. Its row counts as waiting, and keeps its event from being collected.
NEVER = 1e11


def work_columns() -> list[Column[Any]]:
    return [
        Column("id", Id, primary_key=True),
        # Rows of one lane compete for the same senders: a callback's host, or a class of mail.
        Column("lane", Text, nullable=False),
        Column("state", Text, nullable=False),
        Column("reason", Text),
        Column("due_at", Instant),
        Column("lease", BigInt),
        Column("attempts", Integer, nullable=False, server_default="0"),
        # How much of the retry schedule is used up.
        Column("failures", Integer, nullable=False, server_default="0"),
        Column("last_response", Text),
        Column("created_at", Instant, nullable=False),
        Column("updated_at", Instant, nullable=False),
    ]


class Lease(NamedTuple):
    holder: int
    until: float


@dataclass(frozen=True)
class Capacity:
    """How many more rows a worker can take: in all, in each lane that it knows, and in any other."""

    total: int
    lanes: Mapping[str, int]
    new_lane: int

    def of(self, lane: str) -> int:
        return self.lanes.get(lane, self.new_lane)

    def less(self, taken: Counter[str]) -> "Capacity":
        lanes = {lane: self.of(lane) - count for lane, count in taken.items()}
        return Capacity(self.total - taken.total(), {**self.lanes, **lanes}, self.new_lane)


def held_by_others(tx: Tx, lanes: Executable, lease: Lease) -> Sequence[str]:
    return tx.column(lanes, now=tx.now, horizon=lease.until + 60, holder=lease.holder)


class Queue:
    """The rows of `table` that meet `scope`. An index should lead with the scope's columns, then `due_at` and `id`."""

    def __init__(self, table: Table, *scope: ColumnElement[bool]) -> None:
        self.table = table
        # A claimed row's fields are read many times, which takes ten times as long on a `Row`.
        self._plain_row: Any = namedtuple("Claimed", table.c.keys())  # type: ignore[misc]
        c = table.c
        now = bindparam("now", type_=Instant)
        due = select(c.id, c.lane).where(*scope, c.due_at <= now).order_by(c.due_at, c.id).limit(bindparam("most"))
        self.due = due
        self._due_elsewhere = due.where(~one_of(c.lane, "closed"))
        self.first_after_now = select(func.min(c.due_at)).where(*scope, c.due_at > now)
        self.others_lanes = (
            select(c.lane)
            .distinct()
            .where(*scope, c.due_at > now, c.due_at <= bindparam("horizon"), c.lease != bindparam("holder"))
        )
        # A worker whose lease has ended may settle a row after another has found it due.
        self._lease = table.update().where(one_of(c.id, "ids"), unindexed(c.due_at).is_not(None)).returning(table)
        mine = table.update().where(one_of(c.id, "ids"), c.lease == bindparam("holder"))
        self._update_mine = mine
        self._renew = mine.returning(c.id)
        self._settle = mine.values(
            lease=None,
            attempts=c.attempts + bindparam("tried", type_=Integer),
            failures=c.failures + bindparam("failed", type_=Integer),
            last_response=func.coalesce(text_of_id("replies", c.id), c.last_response),
        )

    def has_due(self, tx: Tx, by: float) -> bool:
        return tx.row(self.due, now=by, most=1) is not None

    def next_due(self, tx: Tx) -> float | None:
        due: float | None = tx.scalar(self.first_after_now, now=tx.now)
        return due

    def claim(self, tx: Tx, lease: Lease, most: int) -> list[Row]:
        return self.take(tx, lease, tx.column(self.due, now=tx.now, most=most) if most > 0 else ())

    def claim_across_lanes(self, tx: Tx, lease: Lease, capacity: Capacity) -> list[Row]:
        """Claim so that a full lane holds up no other. A lane has one worker at a time, so its limit is global."""
        return self.claim_but_for(tx, lease, capacity, held_by_others(tx, self.others_lanes, lease))

    def claim_but_for(self, tx: Tx, lease: Lease, capacity: Capacity, lanes: Iterable[str]) -> list[Row]:
        closed = {*lanes, *(lane for lane, free in capacity.lanes.items() if free <= 0)}
        taken: Counter[str] = Counter()
        claimed: list[Row] = []
        while (most := min(capacity.total, CLAIM_SIZE) - len(claimed)) > 0:
            due = tx.rows(self._due_elsewhere, now=tx.now, most=most, closed=closed)
            ids = []
            for id, lane in due:
                if taken[lane] < capacity.of(lane):
                    taken[lane] += 1
                    ids.append(id)
                else:
                    closed.add(lane)
            claimed += self.take(tx, lease, ids)
            if len(due) < most:
                break
        return claimed

    def renew(self, tx: Tx, lease: Lease, ids: Collection[int]) -> Sequence[int]:
        """Extend the lease on these rows, and tell which of them were still held."""
        return tx.column(self._renew, ids=ids, holder=lease.holder, due_at=lease.until)

    def release(self, tx: Tx, lease: Lease, rows: Collection[Row]) -> None:
        """Hand back rows that were not attempted, ahead of younger ones."""
        if rows:
            oldest = min(row.created_at for row in rows)
            tx.execute(self._update_mine, ids=[row.id for row in rows], holder=lease.holder, lease=None, due_at=oldest)

    def settle(
        self, tx: Tx, holder: int, ended: Iterable[tuple[Row, Outcome]], schedule: Sequence[float]
    ) -> Counter[str]:
        """Answers how many rows it left in each state."""
        states: Counter[str] = Counter()
        alike: defaultdict[tuple[Any, ...], dict[int, str | None]] = defaultdict(dict)
        for row, outcome in ended:
            was_tried, is_failure = outcome.response is not None, outcome.retry is Retry.SCHEDULED
            delay = retry_delay(row, outcome, schedule)
            ending = outcome.state, outcome.reason, was_tried, is_failure, delay, outcome.columns
            alike[ending][row[0]] = outcome.response
        for (wanted, reason, was_tried, is_failure, delay, columns), replies in alike.items():
            state = "failed" if is_failure and delay is None else wanted
            states[state] += tx.execute(
                self._settle,
                ids=replies,
                replies=replies,
                holder=holder,
                state=state,
                reason=reason,
                due_at=None if delay is None else tx.now + delay,
                tried=int(was_tried),
                failed=int(is_failure),
                updated_at=tx.now,
                **dict(columns),
            ).rowcount
        return states

    def take(self, tx: Tx, lease: Lease, ids: Sequence[int]) -> list[Row]:
        rows = tx.rows(self._lease, ids=ids, lease=lease.holder, due_at=lease.until) if ids else ()
        return cast(list[Row], sorted(map(self._plain_row._make, rows), key=itemgetter(0)))
