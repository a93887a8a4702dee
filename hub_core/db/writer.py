"""Runs the writes that need one lock, in a thread of their own. Writes that wait together share one commit."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any, Concatenate, ParamSpec, TypeVar

from hub_core.db.transaction import Tx
from hub_core.errors import Unavailable

_TURNS_TO_REACH_A_HANDLER = 3
_MOST_GATHERING_TURNS = 12
P = ParamSpec("P")
Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(slots=True)
class _Write:
    work: Callable[[Tx, list[Any]], Sequence[Any]]
    item: Any
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class Writer:
    def __init__(self, transact: Callable[[Callable[[Tx], None]], Tx], wake: Callable[[Iterable[str]], None]) -> None:
        self._transact = transact
        self._wake = wake
        self._thread = ThreadPoolExecutor(1, "write")
        self._kept: dict[str, Any] = {}
        self._waiting: list[_Write] = []
        self._flusher: asyncio.Task[None] | None = None

    async def write(self, work: Callable[Concatenate[Tx, P], Result], *args: P.args, **kwargs: P.kwargs) -> Result:
        """Run `work` all or nothing, and return once it is on disk.

        It runs again if a neighbour in its commit fails, so it must change nothing but the database.
        """
        return await self.write_together(lambda tx, _: [work(tx, *args, **kwargs)], None)

    def write_together(self, work: Callable[[Tx, list[Item]], Sequence[Result]], item: Item) -> asyncio.Future[Result]:
        """Like `write`, but items that wait in a row for the same `work` are handed to one call."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, item, done))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        return done

    async def close(self) -> None:
        if self._flusher:
            await self._flusher
        self._thread.shutdown()

    async def _flush(self) -> None:
        while self._waiting:
            await self._gather()
            writes, self._waiting = self._waiting, []
            jobs = await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, writes)
            for write in writes:
                if write.done.cancelled():
                    continue
                if write.error:
                    write.done.set_exception(write.error)
                else:
                    write.done.set_result(write.result)
            self._wake(jobs)
        self._flusher = None

    async def _gather(self) -> None:
        """Let requests that are already on their way in join the commit. With none, this takes microseconds."""
        quiet_turns = 0
        for _ in range(_MOST_GATHERING_TURNS):
            count = len(self._waiting)
            await asyncio.sleep(0)
            quiet_turns = quiet_turns + 1 if len(self._waiting) == count else 0
            if quiet_turns == _TURNS_TO_REACH_A_HANDLER:
                return

    def _commit(self, writes: list[_Write]) -> set[str]:
        try:
            tx = self._transact(partial(self._run, writes))
        except Exception as error:
            if len(writes) > 1 and not isinstance(error, Unavailable):
                # Halving finds the bad write in a few commits, and lets its neighbours through in their order.
                half = len(writes) // 2
                return self._commit(writes[:half]) | self._commit(writes[half:])
            for write in writes:
                write.error = error
            return set()
        self._kept = tx.kept
        return tx.jobs_to_wake

    def _run(self, writes: list[_Write], tx: Tx) -> None:
        # Only a commit gives it back.
        tx.kept, self._kept = self._kept, {}
        for work, run in groupby(writes, lambda write: write.work):
            group = list(run)
            for write, result in zip(group, work(tx, [write.item for write in group]), strict=True):
                write.result = result
