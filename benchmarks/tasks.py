"""Tasks: the idle tick and the console beside a million that wait, and bursts that fall due in one second."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from statistics import median
from typing import Any

import aiohttp

from benchmarks.rig import KEY, Rig
from hub.app import open_database
from hub_core.clock import DAY, Clock
from hub_core.settings import Settings
from hub_core.tasks.lanes import has_due_tasks

SCALE = float(os.environ.get("BENCHMARK_SCALE", 1))
QUEUE = "queue/bench"
_SEED = """
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :count)
INSERT INTO tasks (lane, state, type, priority, title, entity_id, run_at, due_at, created_at, updated_at)
SELECT '1:post_event', 'scheduled', 'post_event', 1, 'Job ' || n, (SELECT id FROM entities WHERE key = :key),
    :at + n * :step, :at + n * :step, :now, :now FROM numbers
"""
_ANY_WAITING = "SELECT 1 FROM tasks WHERE due_at IS NOT NULL LIMIT 1"


def _connect(rig: Rig) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(Settings(data_dir=rig.data_dir).sqlite_file, timeout=60, isolation_level=None))


def _seed(rig: Rig, count: int, at: float, step: float) -> None:
    with _connect(rig) as database:
        database.execute("PRAGMA cache_size = -200000")
        database.execute(_SEED, {"count": count, "key": QUEUE, "at": at, "step": step, "now": time.time()})


async def _milliseconds(work: Callable[[], Awaitable[Any]]) -> float:
    times = []
    for _ in range(25):
        start = time.perf_counter()
        await work()
        times.append(time.perf_counter() - start)
    return median(times) * 1000


async def waiting_tasks(rig: Rig) -> str:
    await rig.api("PUT", f"/users/meg/memberships/{QUEUE}", {"roles": ["manager"]})
    site, many = f"http://127.0.0.1:{rig.port}", int(1_000_000 * SCALE)

    def browser() -> aiohttp.ClientSession:
        return aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True), raise_for_status=True)

    async def load(session: aiohttp.ClientSession, path: str) -> None:
        async with session.get(site + path) as reply:
            assert "Scheduled for" in await reply.text()

    async with browser() as admin, browser() as manager, open_database(Settings(data_dir=rig.data_dir), Clock()) as db:
        await admin.post(f"{site}/admin/login", data={"key": KEY}, allow_redirects=False)
        await manager.post((await rig.api("POST", "/users/meg/links"))["login_url"], allow_redirects=False)
        measured: dict[str, Callable[[], Awaitable[Any]]] = {
            "tick": lambda: db.read(has_due_tasks, time.time()),
            "admin's page": lambda: load(admin, "/tasks"),
            "manager's page by status": lambda: load(manager, "/tasks?sort=status"),
        }
        costs = []
        for count in (1000, many - 1000):
            await asyncio.to_thread(_seed, rig, count, time.time() + DAY, 1)
            costs.append([await _milliseconds(work) for work in measured.values()])
    figures = (f"{name} {few:.2f} to {lots:.2f} ms" for name, few, lots in zip(measured, *costs, strict=True))
    return f"from 1,000 to {many:,} waiting: {', '.join(figures)}"


async def task_burst(rig: Rig) -> str:
    """Each task posts an event, and is audited."""
    await rig.api("PUT", f"/entities/{QUEUE}", {})
    sizes, seconds = (int(10_000 * SCALE), int(100_000 * SCALE)), []
    for count in sizes:
        due_at = time.time() + 2 + count / 25_000
        await asyncio.to_thread(_seed, rig, count, due_at, 0)
        # One task through the API wakes the worker, as planning the others there would have.
        await rig.api("POST", "/tasks", {"type": "post_event", "entity": QUEUE})
        assert time.time() < due_at, "seeding took too long"
        with _connect(rig) as database:
            while database.execute(_ANY_WAITING).fetchone():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        seconds.append(time.time() - due_at)
    rates = ", ".join(f"{count:,} at {count / took:,.0f}/s" for count, took in zip(sizes, seconds, strict=True))
    return f"{rates}, {seconds[1] / seconds[0]:.1f} times as long, peak {rig.megabytes('VmHWM'):.0f} MB"


ALL = (waiting_tasks, task_burst)
