"""SQLite and PostgreSQL, set up to behave alike: snapshot reads, and synced commits."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from types import NoneType
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import DBAPIError

from hub_core.data_folder import new_private_file
from hub_core.errors import CannotStart
from hub_core.settings import Settings

LOCK_WAIT_SECONDS = 30
DISK_FULL = "The database's disk is full."
# A quota or a limit on the size of files shows as an I/O error.
_DISK_FAILING = "The database cannot write to its disk, which is full, over a quota or failing."
POSTGRESQL_READERS = 6
POSTGRESQL_OPTIONS = {
    # As on SQLite, a transaction starts with `begin_read` or `begin_write`, which saves each a round trip.
    "autocommit": True,
    # A prepared statement does not outlast a transaction behind PgBouncer. And a plan that was kept from when a
    # queue was empty would read the whole table once it is full.
    "prepare_threshold": None,
}
# Probes keep a firewall from forgetting an idle connection, and a peer that is gone is noticed in half a minute.
_NETWORK_DEFAULTS = {"connect_timeout": "5", "keepalives_idle": "60", "tcp_user_timeout": "30000"}

# sqlite3 searches for an adapter for each of these values, and it is slow to fail to find one.
sqlite3.register_adapter(bool, int)
sqlite3.register_adapter(NoneType, lambda none: none)


def open_engine(settings: Settings) -> Engine:
    if settings.database_url:
        return _open_postgresql(settings.database_url)
    return open_sqlite(settings.sqlite_file)


@contextmanager
def driver_errors(connection: Connection) -> Iterator[Any]:
    """Gives the driver's own connection, and raises its errors as SQLAlchemy would."""
    driver: Any = connection.connection.driver_connection
    base = connection.dialect.loaded_dbapi.Error
    try:
        yield driver
    except base as error:
        if is_lost := driver.closed:
            # The pool's other connections went to the same server.
            connection.engine.pool.dispose()
            connection.invalidate(error)
        raise DBAPIError.instance(None, None, error, base, connection_invalidated=is_lost) from error


def require_unspoilt(connection: Connection) -> None:
    """After an error that some work has swallowed, PostgreSQL would take COMMIT for ROLLBACK, and report success."""
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name != "sqlite" and driver.info.transaction_status.name == "INERROR":
        raise RuntimeError("A statement failed, and the work went on as if it had not")


def storage_fault(error: BaseException | None) -> str | None:
    """What a driver's error says of the disk, if anything, in words that anyone may see."""
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    if code in ("SQLITE_FULL", "53100"):
        return DISK_FULL
    return _DISK_FAILING if code.startswith(("SQLITE_IOERR", "58030")) else None


def tune_for_writing(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        with connection.begin():
            connection.exec_driver_sql("PRAGMA cache_size = -8000")
            # Commits rewrite the same few pages, and a checkpoint copies each only once.
            connection.exec_driver_sql("PRAGMA wal_autocheckpoint = 8000")


def json_text(value: Any) -> str:
    return to_json(value).decode()


_SHARED_OPTIONS: dict[str, Any] = {
    "json_serializer": json_text,
    "json_deserializer": from_json,
    "hide_parameters": True,
}


def _open_postgresql(url: str) -> Engine:
    address = make_url(url)
    return create_engine(
        address.set(drivername="postgresql+psycopg", query={**_NETWORK_DEFAULTS, **address.query}),
        connect_args=POSTGRESQL_OPTIONS,
        pool_size=POSTGRESQL_READERS + 4,
        **_SHARED_OPTIONS,
    )


def refuse_stray_log(path: Path) -> None:
    """SQLite would take it for the log of a new file of that name, and replay it there."""
    if (log := Path(f"{path}-wal")).exists() and not path.exists():
        raise CannotStart(f"STARFEED_DATA_DIR: {log} is left from a database that is gone; move it away too")


def open_sqlite(path: Path) -> Engine:
    refuse_stray_log(path)
    if not path.exists():
        _create_sqlite_file(path)
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": LOCK_WAIT_SECONDS},
        **_SHARED_OPTIONS,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # In WAL mode only FULL syncs each commit, and macOS also needs fullfsync.
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY"
        )

    return engine


def _create_sqlite_file(path: Path) -> None:
    """Switching to WAL does not wait for locks, so processes that start together each prepare a file, and one wins."""
    with new_private_file(path) as draft, closing(sqlite3.connect(draft)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
