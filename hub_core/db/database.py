"""Runs synchronous database work off the event loop."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, RootTransaction
from sqlalchemy.exc import DBAPIError, OperationalError

from hub_core.clock import Clock
from hub_core.db.counters import Counters
from hub_core.db.engines import POSTGRESQL_READERS, storage_fault, tune_for_writing
from hub_core.db.locks import Lock, begin_migration, begin_read, begin_write, end_stalled_holders, may_wait_again
from hub_core.db.transaction import Tx
from hub_core.db.writer import Writer
from hub_core.errors import Unavailable

log = logging.getLogger(__name__)
P = ParamSpec("P")
Result = TypeVar("Result")
_Begin = Callable[[Connection], Counters | None]


def _begun(
    connection: Connection, begin: _Begin, may_reconnect: bool = True
) -> tuple[RootTransaction, Counters | None]:
    """A connection that died while idle shows it at the first statement, when nothing has been done yet."""
    transaction = connection.begin()
    try:
        return transaction, begin(connection)
    except DBAPIError as error:
        transaction.rollback()
        if not (may_reconnect and error.connection_invalidated):
            raise
        return _begun(connection, begin, may_reconnect=False)


def is_outage(error: DBAPIError) -> bool:
    """Whether the database itself is in trouble, as opposed to the statement."""
    return isinstance(error, OperationalError) or error.connection_invalidated


class Database:
    """`write` and `write_together` hold all locks, and so suit any work. The busiest kinds need only one."""

    def __init__(self, engine: Engine, clock: Clock) -> None:
        self.engine = engine
        self.clock = clock
        self.wake: Callable[[Iterable[str]], None] = lambda jobs: None
        self.storage_fault: str | None = None
        """Why the disk last failed. It stays until `DiskCheck` has seen that there is room."""
        is_sqlite = engine.dialect.name == "sqlite"
        # Threads that share the interpreter lock only slow each other, unless they wait for a server.
        self._readers = ThreadPoolExecutor(3 if is_sqlite else POSTGRESQL_READERS, "read")
        # A failure at start-up is reported by the command, in one line.
        self._has_worked = False
        self._connections: dict[Lock, Connection] = {}
        self._any = self._writer_under(Lock.ALL)
        self.write, self.write_together = self._any.write, self._any.write_together
        self.events = self._any if is_sqlite else self._writer_under(Lock.EVENTS)
        self.delivery = self._any if is_sqlite else self._writer_under(Lock.DELIVERY)
        self.settling = self._any if is_sqlite else self._writer_under(Lock.SETTLING)

    async def read(self, work: Callable[Concatenate[Tx, P], Result], *args: P.args, **kwargs: P.kwargs) -> Result:
        """Run `work` on one snapshot."""
        return await self._run_alone(begin_read, lambda tx: work(tx, *args, **kwargs))

    async def migrate(self, work: Callable[[Tx], Result]) -> Result:
        """Run `work` under all locks, for as long as it takes."""
        return await self._run_alone(begin_migration, work)

    async def close(self) -> None:
        for writer in (self.events, self.delivery, self.settling, self._any):
            await writer.close()
        self._readers.shutdown()
        for connection in self._connections.values():
            connection.close()
        self.engine.dispose()

    async def _run_alone(self, begin: _Begin, work: Callable[[Tx], Result]) -> Result:
        def run() -> Result:
            with self._outages(), self.engine.connect() as connection, _begun(connection, begin)[0]:
                return work(Tx(connection, self.clock.now()))

        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    def _writer_under(self, lock: Lock) -> Writer:
        return Writer(partial(self._transact, lock), lambda jobs: self.wake(jobs))

    def _transact(self, lock: Lock, work: Callable[[Tx], None]) -> Tx:
        began_at = time.monotonic()
        with self._outages():
            # Always the same one, because SQLite empties a connection's page cache whenever another has written.
            if (connection := self._connections.get(lock)) is None:
                connection = self._connections[lock] = self.engine.connect()
                tune_for_writing(connection)
            while True:
                transaction, counters = _begun(connection, partial(begin_write, lock=lock))
                try:
                    with transaction:
                        tx = Tx(connection, self.clock.now(), counters)
                        work(tx)
                        tx.finish()
                    return tx
                except OperationalError as error:
                    if not may_wait_again(error, began_at):
                        raise
                with connection.begin():
                    end_stalled_holders(connection)

    @contextmanager
    def _outages(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            if not is_outage(error):
                raise
            self.storage_fault = storage_fault(error.orig) or self.storage_fault
            cause = " ".join(str(error.orig).split())
            if self._has_worked:
                log.error("The database failed: %s", cause)
            raise Unavailable(cause) from error
        self._has_worked = True
