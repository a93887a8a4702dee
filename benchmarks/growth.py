"""The usual size beside ten times as much. The cost of each item should stay about the same."""

import asyncio
import time
from statistics import median
from typing import Any

from benchmarks.rig import Rig, raw_request
from benchmarks.samples import APOLLO, public, readers, sample_event
from benchmarks.seeding import add_bystanders, add_history, scalar
from benchmarks.sizes import tenth_and_all
from benchmarks.timing import compare, fan_out_rate, ingest_rate, meanwhile, milliseconds, peak, percentile, rates
from benchmarks.wire import Callback, requests_per_second

_FEEDS, _ITEMS_OF_EVENT = 500, 5
_LONGEST_COLLECTION = 35
_ARCHIVES = "SELECT id FROM entities WHERE key LIKE 'archive/%'"


def _history() -> list[dict[str, Any]]:
    """One event for each five feeds."""
    keys = [public(f"archive/{n}") for n in range(_FEEDS)]
    fives = (keys[first : first + _ITEMS_OF_EVENT] for first in range(0, _FEEDS, _ITEMS_OF_EVENT))
    return [sample_event(sender, receivers=others) for sender, *others in fives]


async def _main_paths(rig: Rig, count: int) -> dict[str, float]:
    unread = [raw_request(f"/subscribe/archive/{n}") for n in range(_FEEDS)]
    return {
        "uncached reads": await requests_per_second(rig.port, unread),
        "mail": await fan_out_rate(rig, rig.mails, count, APOLLO),
        "ingest": await ingest_rate(rig, [sample_event(f"archive/{n}") for n in range(_FEEDS)]),
    }


async def _warm_up(rig: Rig, count: int) -> None:
    await rig.add_readers(APOLLO, count)
    await add_history(rig, _history(), 20 * _FEEDS // _ITEMS_OF_EVENT)
    await _main_paths(rig, count)


async def many_items(rig: Rig, items: int = 10_000_000, count: int = 4000) -> str:
    await _warm_up(rig, count)
    found, (few, many) = [], tenth_and_all(items)
    for more in (few, many - few):
        await add_history(rig, _history(), more // _ITEMS_OF_EVENT)
        found.append(await _main_paths(rig, count))
    return f"{few:,} and {many:,} items: {compare(rates, *found)}; {peak(rig)}"


async def many_users(rig: Rig, users: int = 1_000_000, count: int = 4000) -> str:
    await _warm_up(rig, count)
    found, (few, many) = [], tenth_and_all(users)
    for more in (few, many - few):
        await add_bystanders(rig, more)
        joining = 1000 * count / await milliseconds(rig.post_all("/users", readers(f"team/{more}", count)))
        found.append(await _main_paths(rig, count) | {"new users": joining})
    return f"{few:,} and {many:,} users: {compare(rates, *found)}; {peak(rig)}"


async def many_readers(rig: Rig, count: int = 100_000) -> str:
    found, (few, many) = [], tenth_and_all(count)
    for size in (few, many):
        await rig.add_readers(APOLLO, size)
        found.append(await fan_out_rate(rig, rig.mails, size, APOLLO))
    return f"{few:,} and {many:,} readers of one event: {rates('mail', *found)}; {peak(rig)}"


async def many_callbacks(rig: Rig, count: int = 20_000) -> str:
    """On two hosts, because one may hold only 10,000 subscriptions to a topic."""
    hosts = ("127.0.0.1", "127.0.0.2")
    origins = [f"http://{host}:{await rig.listen(lambda: Callback(rig.pushes), host=host)}" for host in hosts]
    found, (few, many) = [], tenth_and_all(count)
    for size in (few, many):
        start = time.perf_counter()
        await rig.add_callbacks(key := f"project/{size}", size, origins=origins)
        subscribing = size / (rig.pushes.last - start)
        pushes = median([await fan_out_rate(rig, rig.pushes, size, key) for _ in range(3)])
        found.append({"subscribing": subscribing, "pushes": pushes})
    return f"{few:,} and {many:,} callbacks: {compare(rates, *found)}; {peak(rig)}"


async def garbage(rig: Rig, items: int = 1_000_000) -> str:
    """The hub collects when it starts. Meanwhile, events are posted and a feed is read, each every 10 ms."""
    await rig.api("POST", "/events", [sample_event(public(APOLLO))] * 20)
    figures = []
    for size in tenth_and_all(items):
        # The second lot is what each feed keeps, so that all of the first is garbage.
        last = await add_history(rig, _history(), size // _ITEMS_OF_EVENT)
        await add_history(rig, _history(), 20 * _FEEDS // _ITEMS_OF_EVENT)
        old = f"FROM feed_items WHERE event_seq <= {last} AND receiver_id IN ({_ARCHIVES})"
        before = await scalar(rig, f"SELECT count(*) {old}")
        await rig.restart(STARFEED_RETENTION_DAYS="0")
        start = time.perf_counter()
        async with (
            meanwhile(lambda: rig.api("POST", "/events", sample_event())) as writes,
            meanwhile(lambda: rig.request("GET", f"/subscribe/{APOLLO}")) as reads,
        ):
            while time.perf_counter() < start + _LONGEST_COLLECTION and await scalar(rig, f"SELECT 1 {old} LIMIT 1"):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        seconds, gone = time.perf_counter() - start, before - await scalar(rig, f"SELECT count(*) {old}")
        figures.append(
            f"{gone:,} of {before:,} items at {gone / seconds:,.0f}/s, 99th percentile of writes "
            f"{percentile(writes, 99):.0f} ms and of reads {percentile(reads, 99):.0f} ms"
        )
    return f"{'; '.join(figures)}; {peak(rig)}"


ALL = (many_items, many_users, many_readers, many_callbacks, garbage)
