import asyncio
import random
from dataclasses import dataclass

import pytest

from hub_core.clock import DAY, HOUR
from hub_core.db.transaction import Tx
from hub_core.outbox.queue import Lease
from hub_core.settings import RateLimit
from mail_dispatch import quota
from tests.support.hubs import InProcessHub
from tests.support.waiting import free_port

APOLLO = "project/apollo"
TEN = [f"reader{number}" for number in range(10)]


async def ten_mails_under(hub, rate):
    await hub.start(STARFEED_MAIL_RATE=rate)
    await hub.users(*TEN, stars=[APOLLO])
    await hub.publish(APOLLO)


async def test_a_restart_neither_resets_the_quota_nor_repeats_mail(hub, relay):
    await ten_mails_under(hub, "3/hour")
    await hub.work()
    for sent in (3, 6, 9):
        await hub.start()
        await hub.work(after=HOUR - 100)
        assert len(relay.mails) == sent
        await hub.work(after=101)

    assert relay.readers() == TEN


async def test_every_limit_holds(hub, relay):
    await ten_mails_under(hub, "3/minute;5/hour;9/day")
    sent = []
    for seconds in (0, 61, 61, HOUR, 61, HOUR, DAY):
        await hub.work(after=seconds)
        sent.append(len(relay.mails))

    assert sent == [3, 5, 5, 8, 9, 9, 10]


async def test_a_raised_limit_frees_waiting_mail(hub, relay):
    await ten_mails_under(hub, "1/day")
    await hub.work()
    await hub.start(STARFEED_MAIL_RATE="100/day")
    await hub.work()

    assert relay.readers() == TEN


async def test_two_hubs_share_one_quota(hub, relay):
    await ten_mails_under(hub, "4/hour")
    other = await InProcessHub(hub.env | {"PORT": str(free_port())}, hub.clock).start()
    try:
        for sent in (4, 8, 10):
            await asyncio.gather(hub.work(), other.work())
            assert len(relay.mails) == sent
            hub.clock.advance(HOUR + 1)
    finally:
        await other.stop()

    assert relay.readers() == TEN


async def test_refused_mail_uses_no_quota(hub, relay):
    relay.refuse = lambda address: "550 5.7.1 No" if address < "reader7" else None
    await ten_mails_under(hub, "3/hour")
    await hub.work()

    assert relay.readers() == TEN[7:]


@dataclass
class SimulatedWorker:
    lease: Lease
    claimed: int = 0
    unsettled: int = 0


def simulate(tx, limits, chance):
    """When the relay took each mail, from three workers that claim, send, settle and die in any order."""
    now, taken = tx.now, []
    workers = [SimulatedWorker(Lease(holder, 0)) for holder in (1, 2, 3)]
    for step in range(400):
        now += chance.choice([0, 0.01, 0.1, 0.3, 0.3, 1, 5])
        index, action = chance.randrange(len(workers)), chance.random()
        worker = workers[index]
        if action < 0.03 or (worker.claimed + worker.unsettled and worker.lease.until <= now):
            workers[index] = SimulatedWorker(Lease(100 + step, 0))
        elif action < 0.5:
            sent = chance.randint(0, worker.claimed)
            worker.claimed, worker.unsettled = worker.claimed - sent, worker.unsettled + sent
            taken += [now] * sent
        else:
            turn = Tx(tx.connection, now)
            quota.spend(turn, worker.unsettled, now)
            quota.spend_lapsed_reservations(turn)
            worker.unsettled, worker.lease = 0, Lease(worker.lease.holder, now + 15)
            worker.claimed += quota.allowance(turn, limits, worker.lease.holder, worker.claimed).mails
            quota.reserve(turn, worker.lease, worker.claimed)
            quota.collect_ledger(turn, 10)
    return taken


@pytest.mark.parametrize("seed", range(4))
async def test_no_sliding_window_overfills(hub, seed):
    chance = random.Random(seed)
    limits = [RateLimit(chance.randint(2, 6), "second"), RateLimit(chance.randint(8, 20), "minute")]

    taken = await hub.parts.database.write(simulate, limits, chance)

    assert len(taken) > 2 * limits[1].mails
    for limit in limits:
        spans = [last - first for first, last in zip(taken, taken[limit.mails :], strict=False)]
        assert min(spans) >= limit.seconds - 1e-6
