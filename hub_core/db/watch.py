"""Tells a cache or a sender what the counters are now, with one look for all who ask together."""

import asyncio

from hub_core.db.counters import READ_COUNTERS, Counters, read_counters
from hub_core.db.database import Database


class Watch:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._asking: list[asyncio.Future[Counters]] = []
        self._looking: asyncio.Task[None] | None = None
        # A SQLite reader in WAL mode does not wait for writers, and this look takes less time than a hop to a thread.
        self._local = database.engine.raw_connection() if database.engine.dialect.name == "sqlite" else None
        self._sql = str(READ_COUNTERS)

    def current(self) -> asyncio.Future[Counters]:
        """The look starts after this call, so it sees every commit that came before, in any process."""
        answer = asyncio.get_running_loop().create_future()
        self._asking.append(answer)
        if self._looking is None:
            self._looking = asyncio.create_task(self._answer())
        return answer

    def close(self) -> None:
        if self._local:
            self._local.close()

    async def _answer(self) -> None:
        while self._asking:
            asking, self._asking = self._asking, []
            try:
                counters = await self._look()
            except Exception as error:
                for answer in asking:
                    if not answer.cancelled():
                        answer.set_exception(error)
            else:
                for answer in asking:
                    if not answer.cancelled():
                        answer.set_result(counters)
        self._looking = None

    async def _look(self) -> Counters:
        if self._local is None:
            return await self._database.read(read_counters)
        cursor = self._local.cursor()
        cursor.execute(self._sql)
        return Counters(*cursor.fetchall()[0])
