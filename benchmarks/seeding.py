"""Fills big tables directly, on either database, faster than the API would."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, text

from benchmarks.rig import Rig
from feeds.tables import events
from hub_core.db.engines import begin_write, open_engine
from hub_core.settings import Settings

# Rows to a transaction, so that the hub never waits long for its lock.
_STEP = 100_000
_NUMBERS = "WITH RECURSIVE n(i) AS (SELECT CAST(:first AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < :last)"
_COPIED = ", ".join(column.name for column in events.c if column.name not in ("seq", "id"))
_OF_MODEL = "= :model + (i - :model) % :models"
_COPY_EVENTS = (
    f"""{_NUMBERS} INSERT INTO events (seq, id, {_COPIED})
    SELECT i, 'copy-' || (1000000000 + i), {_COPIED} FROM n CROSS JOIN events WHERE seq {_OF_MODEL}""",
    f"""{_NUMBERS} INSERT INTO feed_items (receiver_id, event_seq, route_hash)
    SELECT receiver_id, i, route_hash FROM n CROSS JOIN feed_items WHERE event_seq {_OF_MODEL}""",
    "UPDATE counters SET sequence = :last, fanout_started = :last, fanout_finished = :last, access = access + 1",
)
_ADD_USERS = (
    f"{_NUMBERS} INSERT INTO entities (id, key, created_at) SELECT i, 'user/seeded-' || i, 0 FROM n",
    f"{_NUMBERS} INSERT INTO users (id, email) SELECT i, 'seeded-' || i || '@example.org' FROM n",
    # Each follows the one before.
    f"""{_NUMBERS} INSERT INTO follows (user_id, entity_id, starred, since_seq)
    SELECT i, i - 1, true, 0 FROM n WHERE i > :first""",
    "UPDATE counters SET entity = :last",
)


@contextmanager
def _connect(rig: Rig) -> Iterator[Connection]:
    engine = open_engine(Settings(data_dir=rig.folder, DATABASE_URL=rig.settings.get("DATABASE_URL")))
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


async def scalar(rig: Rig, query: str) -> Any:
    def ask() -> Any:
        with _connect(rig) as connection:
            return connection.scalar(text(query))

    return await asyncio.to_thread(ask)


def _fill(rig: Rig, statements: tuple[str, ...], after: int, count: int, **values: int) -> None:
    with _connect(rig) as connection:
        if not rig.on_servers:
            connection.exec_driver_sql("PRAGMA cache_size = -500000")
        for first in range(after + 1, after + count + 1, _STEP):
            begin_write(connection)
            for statement in statements:
                connection.execute(
                    text(statement), values | {"first": first, "last": min(first + _STEP - 1, after + count)}
                )
            connection.commit()
        # Autovacuum would have analyzed tables that grew at a natural pace.
        connection.exec_driver_sql("ANALYZE" if rig.on_servers else "PRAGMA wal_checkpoint(TRUNCATE)")
        connection.commit()


async def add_history(rig: Rig, models: list[dict[str, Any]], count: int) -> int:
    """Posts the events, and then copies them in turn until there are `count`. Answers the last position."""
    await rig.post_all("/events", models)
    while not (newest := await scalar(rig, "SELECT sequence FROM counters WHERE fanout_finished = sequence")):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    copies = max(count - len(models), 0)
    await asyncio.to_thread(
        _fill, rig, _COPY_EVENTS, newest, copies, model=newest - len(models) + 1, models=len(models)
    )
    return int(newest + copies)


async def add_bystanders(rig: Rig, count: int) -> None:
    """Users who have an address and a star, and whom no event concerns."""
    await asyncio.to_thread(_fill, rig, _ADD_USERS, await scalar(rig, "SELECT entity FROM counters"), count)


def public(key: str) -> dict[str, str]:
    return {"key": key, "visibility": "public"}


def readers(key: str, count: int, by: str = "stars") -> list[dict[str, Any]]:
    """For `POST /users`. No two entities share one."""
    name = key.replace("/", "-")
    return [{"id": f"{name}-{n}", "email": f"{name}-{n}@example.org", by: [key]} for n in range(count)]
