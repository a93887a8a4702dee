"""Reads that wait together share one snapshot, and one trip to a thread."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from itertools import islice
from typing import Any, Generic, TypeVar

from hub_core.errors import Unavailable

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")
# With more, the first would wait too long for the last.
_MOST_IN_A_GROUP = 16


class SharedReads(Generic[Question, Answer]):
    def __init__(self, read: Callable[[list[Question]], Awaitable[Sequence[Answer]]], groups_at_once: int = 1) -> None:
        self._read = read
        self._groups_at_once = groups_at_once
        self._asking: dict[Question, list[asyncio.Future[Answer]]] = {}
        self._readers: set[Any] = set()

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        """The read starts after this call, so it sees every commit that came before, in any process."""
        answer = asyncio.get_running_loop().create_future()
        self._asking.setdefault(question, []).append(answer)
        if len(self._readers) < self._groups_at_once:
            self._readers.add(asyncio.create_task(self._answer_all()))
        return answer

    async def finish(self) -> None:
        await asyncio.gather(*self._readers)

    async def _answer_all(self) -> None:
        try:
            while questions := list(islice(self._asking, _MOST_IN_A_GROUP)):
                await self._answer({question: self._asking.pop(question) for question in questions})
        finally:
            self._readers.remove(asyncio.current_task())

    async def _answer(self, group: dict[Question, list[asyncio.Future[Answer]]]) -> None:
        try:
            results = await self._read(list(group))
        except Exception as error:
            for question, answers in group.items():
                if len(group) > 1 and not isinstance(error, Unavailable):
                    # One bad question must not fail its neighbours.
                    await self._answer({question: answers})
                else:
                    for answer in answers:
                        if not answer.cancelled():
                            answer.set_exception(error)
            return
        for answers, result in zip(group.values(), results, strict=True):
            for answer in answers:
                if not answer.cancelled():
                    answer.set_result(result)
