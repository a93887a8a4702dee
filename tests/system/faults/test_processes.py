"""Processes that are killed or told to stop."""

import asyncio
import os
import signal
import time
from collections import Counter
from contextlib import AsyncExitStack
from random import Random

from hub_core.db.locks import DELIVERY_KEY
from tests.support.streams import listening
from tests.support.waiting import until
from tests.system.faults.checker import MAILS_A_KILL_MAY_REPEAT, check
from tests.system.faults.cluster import PROJECT
from tests.system.faults.own_servers import PATIENCE

KILLS = int(os.environ.get("TEST_KILLS", "4"))
SEED = int(os.environ.get("TEST_SEED", "1"))
IDLE_WITH_DELIVERY_LOCK_ALONE = f"""
SELECT pid FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory' AND state LIKE 'idle%'
GROUP BY pid HAVING array_agg(objid::bigint) = ARRAY[{DELIVERY_KEY}::bigint]"""


async def test_sigkill_of_any_process_at_random_moments(cluster, new_subscriber):
    await cluster.add_destinations(await new_subscriber(), await new_subscriber())
    random, killed, names = Random(SEED), Counter(), []
    for _ in range(KILLS):
        # In shuffled rounds, so that even a few kills reach every process.
        names = names or random.sample(sorted(cluster.running), len(cluster.running))
        victim = names.pop()
        await cluster.mails(random.randint(1, 40))
        await asyncio.sleep(random.uniform(0, 0.05))
        assert cluster.running[victim].poll() is None, cluster.log
        cluster.running[victim].kill()
        await asyncio.to_thread(cluster.running[victim].wait)
        cluster.spawn(victim)
        killed["web" if victim in cluster.webs else "worker"] += 1

    print(f"\nkilled: {dict(killed)}")
    await check(cluster, repeated_mails=MAILS_A_KILL_MAY_REPEAT * killed["worker"], repeated_calls=True)


async def test_workers_that_are_stopped_with_a_lock_hold_up_no_event_and_no_write_for_long(cluster):
    await cluster.mails(10)
    workers = [process for name, process in cluster.running.items() if name not in cluster.webs]

    async def is_stopped_with_a_lock():
        for worker in workers:
            os.kill(worker.pid, signal.SIGCONT)
        await asyncio.sleep(0.013)
        for worker in workers:
            os.kill(worker.pid, signal.SIGSTOP)
        await asyncio.sleep(0.02)
        if cluster.postgresql.rows(IDLE_WITH_DELIVERY_LOCK_ALONE):
            # Its commit may be on the way.
            await asyncio.sleep(0.5)
        return cluster.postgresql.rows(
            IDLE_WITH_DELIVERY_LOCK_ALONE + " AND max(state_change) < now() - '0.5s'::interval"
        )

    holder = await until(is_stopped_with_a_lock, PATIENCE)
    await cluster.events(2)
    assert cluster.postgresql.rows(IDLE_WITH_DELIVERY_LOCK_ALONE) == holder
    await cluster.web.call("PUT", "/users/reader0", {"name": "Reader"})
    assert "stalled while it held a write lock" in cluster.log

    for worker in workers:
        os.kill(worker.pid, signal.SIGCONT)
    await check(cluster, repeated_mails=2 * MAILS_A_KILL_MAY_REPEAT, repeated_calls=True)


async def test_sigterm_drains_within_20_seconds_and_repeats_nothing(cluster, new_subscriber):
    await cluster.add_destinations(await new_subscriber(), await new_subscriber())
    await cluster.mails(30)
    async with AsyncExitStack() as stack:
        streams = [
            await stack.enter_async_context(listening(web, PROJECT, token=cluster.token))
            for web in cluster.webs.values()
            for _ in range(10)
        ]
        await cluster.events(10)
        start = time.monotonic()
        for process in cluster.running.values():
            process.terminate()
        await until(lambda: all(process.poll() is not None for process in cluster.running.values()), 20)
        print(f"\nall had stopped after {time.monotonic() - start:.1f} s")
        for stream in streams:
            # A stream that was cut, and not ended, raises here.
            await asyncio.wait_for(stream.response.read(), PATIENCE)

    assert [process.returncode for process in cluster.running.values()] == [0] * 4
    assert cluster.postgresql.rows("SELECT id FROM deliveries WHERE lease IS NOT NULL") == []
    for name in cluster.running:
        cluster.spawn(name)
    await cluster.events(5)
    await check(cluster)
