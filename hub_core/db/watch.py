"""Tells a cache or a sender what the counters are now, with one look for all who ask together."""

import asyncio
from functools import partial

from sqlalchemy.engine.interfaces import DBAPICursor

from hub_core.db.counters import READ_COUNTERS, Counters, read_counters
from hub_core.db.database import Database
from hub_core.db.shared_reads import SharedReads

_SQL = str(READ_COUNTERS)


class Watch:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._local = database.engine.raw_connection() if database.engine.dialect.name == "sqlite" else None
        self._looks = SharedReads[None, Counters](
            partial(_look_at_once, self._local.cursor()) if self._local else self._look
        )

    def current(self) -> asyncio.Future[Counters]:
        return self._looks.ask(None)

    def close(self) -> None:
        if self._local:
            self._local.close()

    async def _look(self, _: object) -> list[Counters]:
        return [await self._database.glance(read_counters)]


async def _look_at_once(cursor: DBAPICursor, _: object) -> list[Counters]:
    """A SQLite reader in WAL mode does not wait for writers, and this look takes less time than a hop to a thread."""
    cursor.execute(_SQL)
    return [Counters(*row) for row in cursor.fetchall()]
