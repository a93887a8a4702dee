import asyncio
from types import SimpleNamespace

import pytest

from hub_core.outbox.looks import Looks


class Watch:
    def __init__(self):
        self.looks, self.seconds = [], 0

    def current(self):
        self.looks.append(asyncio.get_running_loop().create_future())
        return self.looks[-1]

    async def answer(self, counters, after):
        self.seconds += after
        self.looks[-1].set_result(counters)
        await asyncio.sleep(0)


@pytest.fixture
def watch(monkeypatch):
    watch = Watch()
    monkeypatch.setattr("hub_core.outbox.looks.time", SimpleNamespace(monotonic=lambda: watch.seconds))
    return watch


async def test_senders_share_a_look_and_a_near_database_is_not_asked_ahead(watch):
    looks = Looks(watch)
    first, second = looks.next_answer(), looks.next_answer()
    await watch.answer("now", after=0.0001)

    assert (await first, await second, len(watch.looks)) == ("now", "now", 1)


async def test_a_distant_database_is_asked_ahead_once_and_an_answer_that_came_early_is_not_used(watch):
    looks = Looks(watch)
    looks.next_answer()
    await watch.answer("first", after=0.005)
    await watch.answer("during a long send", after=0.005)
    assert len(watch.looks) == 2

    after_the_send = looks.next_answer()
    await watch.answer("after the send", after=0.005)
    assert await after_the_send == "after the send"
