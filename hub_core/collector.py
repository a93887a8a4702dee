"""Takes garbage collection in short steps, so that other writes get their turn and a worker can stop at any time."""

from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Concatenate, NamedTuple, ParamSpec

from sqlalchemy import ColumnElement, Delete, Table, select, tuple_

from hub_core.clock import DAY
from hub_core.db.database import Database
from hub_core.db.deletion import rows_collected_with
from hub_core.db.transaction import Row, Tx
from hub_core.errors import Unavailable
from hub_core.run import Run

BATCH = 500
P = ParamSpec("P")


@dataclass(frozen=True)
class Collector:
    database: Database
    run: Run
    faults: list[Exception] = field(default_factory=list)

    @contextmanager
    def apart(self) -> Iterator[None]:
        """A fault in here is kept for the end, so that all other garbage still goes."""
        try:
            yield
        except Unavailable:
            raise
        except Exception as error:
            self.faults.append(error)

    def days_ago(self, days: float) -> float:
        return self.database.clock.now() - days * DAY

    async def repeat(self, step: Callable[Concatenate[Tx, P], object], *args: P.args, **kwargs: P.kwargs) -> None:
        """One write after another, while the step answers that there may be more."""
        more: object = True
        with self.apart():
            while more and not self.run.stopping:
                more = await self.database.write(step, *args, **kwargs)

    async def write_each(self, work: Callable[..., object], items: Iterable[object], *args: object) -> None:
        for item in takewhile(lambda _: not self.run.stopping, items):
            with self.apart():
                await self.database.write(work, item, *args)

    async def batches(self, id: ColumnElement[int], *which: ColumnElement[bool]) -> AsyncIterator[Sequence[int]]:
        """The ids of the rows that match, in rising order. The search holds no lock, so a write must judge again."""
        query, after = select(id).where(*which).order_by(id).limit(BATCH), 0
        while not self.run.stopping and (ids := await self.database.read(Tx.column, query.where(id > after))):
            yield ids
            after = ids[-1]


class Collected(NamedTuple):
    table: Table
    keys: Sequence[Row]
    """The primary keys of the rows that went."""


def delete_some(tx: Tx, table: Table, which: ColumnElement[bool], most: int = BATCH) -> int:
    """Answers how many rows went."""
    return tx.execute(_deleting_some(table, which, most)).rowcount


def collect_dependents(tx: Tx, owner: Table, ids: Collection[int], most: int = BATCH) -> Collected | None:
    """Deletes some of the rows that are `collected_with` these. Answers None if none were left."""
    for table, which in rows_collected_with(owner, ids):
        if keys := tx.rows(_deleting_some(table, which, most).returning(*table.primary_key)):
            return Collected(table, keys)
    return None


def _deleting_some(table: Table, which: ColumnElement[bool], most: int) -> Delete:
    some = select(*table.primary_key).where(which).limit(most).correlate(None)
    return table.delete().where(tuple_(*table.primary_key).in_(some))
