"""Begins transactions. Under a write's lock, read-then-write is safe and ids are given out in commit order.

SQLite has one lock. PostgreSQL has three, so that posting, delivering and settling do not wait for each other.
All that a transaction needs is set within it, since behind PgBouncer the next one may get another session.
"""

import logging
import time
from enum import Enum

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from hub_core.db.counters import READ_COUNTERS, Counters
from hub_core.db.engines import LOCK_WAIT_SECONDS, driver_errors

log = logging.getLogger(__name__)

STALLED_SECONDS = 5
"""A process that holds a lock and is silent for this long loses it, if another is waiting."""
_LOOK_EVERY_SECONDS = 1.5
_LOCK_NOT_AVAILABLE = "55P03"
_OUR_LOCKS = int.from_bytes(b"star")
EVENTS_KEY, DELIVERY_KEY, SETTLING_KEY = (int.from_bytes(name) for name in (b"feed", b"send", b"done"))
# Queries are short, and written for their indexes. At its default cost of a page, PostgreSQL would sort a whole feed
# for each page of it, until its statistics have caught up with that feed's growth.
_PLANNING = "SET LOCAL jit = off; SET LOCAL random_page_cost = 1"
_BEGIN_READ = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_PLANNING}"
_BEGIN_WRITE = (
    f"BEGIN ISOLATION LEVEL READ COMMITTED; {_PLANNING};"
    f"SET LOCAL idle_in_transaction_session_timeout = '{LOCK_WAIT_SECONDS}s'"
)
# It may work through a large table between two statements. If that ended it, so it would at each attempt.
_MIGRATION = "starfeed migration"
_BEGIN_MIGRATION = (
    f"{_BEGIN_WRITE}; SET LOCAL idle_in_transaction_session_timeout = '30min';"
    f"SET LOCAL application_name = '{_MIGRATION}'"
)
_READ_COUNTERS = str(READ_COUNTERS)
# The timeout above misses a process that stops in the middle of a statement, or of reading its answer.
_END_STALLED_HOLDERS = f"""
SELECT pg_terminate_backend(pid) FROM pg_stat_activity
WHERE datname = current_database() AND usename = current_user AND wait_event_type = 'Client'
AND application_name <> '{_MIGRATION}' AND state_change < clock_timestamp() - make_interval(secs => %s)
AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted AND classid = %s)
"""


def _taking(*keys: int, function: str = "pg_advisory_xact_lock") -> str:
    return ";".join([f"SELECT {function}({_OUR_LOCKS << 32 | key})" for key in keys])


class Lock(Enum):
    EVENTS = _taking(EVENTS_KEY)
    """For storing events, with the entities that they name."""
    DELIVERY = _taking(DELIVERY_KEY)
    """For fanning out and sending. Events and entities may change meanwhile."""
    SETTLING = _taking(SETTLING_KEY, function="pg_advisory_xact_lock_shared")
    """For changing only rows that one has leased. It keeps out nothing but `ALL`."""
    # In this order, so that waiting for a worker keeps no event out.
    ALL = _taking(DELIVERY_KEY, SETTLING_KEY, EVENTS_KEY)


def begin_read(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN" if connection.dialect.name == "sqlite" else _BEGIN_READ)


def begin_write(connection: Connection, lock: Lock = Lock.ALL) -> Counters | None:
    """On PostgreSQL it answers the counters too, which saves a round trip under the lock."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return None
    began_at = time.monotonic()
    while True:
        try:
            return _take(connection, lock)
        except OperationalError as error:
            if not may_wait_again(error, began_at):
                raise
        connection.exec_driver_sql("ROLLBACK")
        end_stalled_holders(connection)


def may_wait_again(error: OperationalError, began_at: float) -> bool:
    """Whether it only says that a lock or a row is still held. `began_at` is on the monotonic clock."""
    is_held = getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE
    return is_held and time.monotonic() - began_at <= LOCK_WAIT_SECONDS


def end_stalled_holders(connection: Connection) -> None:
    if any(connection.exec_driver_sql(_END_STALLED_HOLDERS, (STALLED_SECONDS, _OUR_LOCKS)).scalars().all()):
        log.warning("Another process stalled while it held a write lock, so its transaction was ended")


def begin_migration(connection: Connection) -> None:
    """It waits as long as it takes, since another process may be migrating, and needs no table."""
    is_sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite else f"{_BEGIN_MIGRATION}; {Lock.ALL.value}")


def _take(connection: Connection, lock: Lock) -> Counters:
    # These two change the same rows, so one may wait for a row of a stalled process whose lock it does not need.
    for_a_row = _LOOK_EVERY_SECONDS if lock in (Lock.DELIVERY, Lock.SETTLING) else LOCK_WAIT_SECONDS
    statements = (
        f"{_BEGIN_WRITE}; SET LOCAL lock_timeout = '{_LOOK_EVERY_SECONDS}s'; {lock.value};"
        f"SET LOCAL lock_timeout = '{for_a_row}s'; {_READ_COUNTERS}"
    )
    # SQLAlchemy would look at the first statement's result, and not at the last one's.
    with driver_errors(connection) as driver:
        return Counters(*driver.execute(statements).set_result(-1).fetchone())
