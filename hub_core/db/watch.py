"""Tells a cache or a sender what the counters are now, with one look for all who ask together."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hub_core.db.counters import READ_COUNTERS, Counters, read_counters
from hub_core.db.database import Database


class Watch:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._asking: list[asyncio.Future[Counters]] = []
        self._looking: asyncio.Task[None] | None = None
        # A SQLite reader in WAL mode does not wait for writers, and this look takes less time than a hop to a thread.
        self._local = database.engine.raw_connection() if database.engine.dialect.name == "sqlite" else None
        if self._local:
            self._cursor = self._local.cursor()
        self._sql = str(READ_COUNTERS)

    def current(self) -> asyncio.Future[Counters]:
        """The look starts after this call, so it sees every commit that came before, in any process."""
        answer = asyncio.get_running_loop().create_future()
        self._asking.append(answer)
        if self._local:
            if len(self._asking) == 1:
                answer.get_loop().call_soon(self._answer_at_once)
        elif self._looking is None:
            self._looking = asyncio.create_task(self._answer())
        return answer

    def close(self) -> None:
        if self._local:
            self._local.close()

    def _answer_at_once(self) -> None:
        with self._answering() as tell:
            self._cursor.execute(self._sql)
            tell(Counters(*self._cursor.fetchall()[0]))

    async def _answer(self) -> None:
        while self._asking:
            with self._answering() as tell:
                tell(await self._database.glance(read_counters))
        self._looking = None

    @contextmanager
    def _answering(self) -> Iterator[Callable[[Counters], None]]:
        """Takes all who are asking now. They get what is told, or the error that came instead."""
        asking, self._asking = self._asking, []

        def tell(counters: Counters) -> None:
            for answer in asking:
                if not answer.cancelled():
                    answer.set_result(counters)

        try:
            yield tell
        except Exception as error:
            for answer in asking:
                if not answer.cancelled():
                    answer.set_exception(error)
