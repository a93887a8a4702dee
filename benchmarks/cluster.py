"""Two web processes and two workers on PostgreSQL and Redis."""

import asyncio
import signal
import sys
import time
from asyncio.subprocess import Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle, takewhile
from statistics import median
from typing import NamedTuple

from yarl import URL

from benchmarks.processes import free_port, stop
from benchmarks.rig import STARFEED, Rig, Skipped, raw_request
from benchmarks.samples import APOLLO, sample_event, unfollowed_events
from benchmarks.sizes import ROUNDS
from benchmarks.timing import meanwhile, milliseconds
from benchmarks.wire import send_requests

_START_SECONDS = 4


class Cluster(NamedTuple):
    ports: list[int]
    workers: list[Process]


async def prepare_cluster(rig: Rig, readers: int) -> None:
    if not rig.on_servers:
        raise Skipped("it needs --servers")
    await rig.restart("--no-worker")
    await rig.add_readers(APOLLO, readers)
    await rig.post_all("/events", unfollowed_events())


@asynccontextmanager
async def running_cluster(rig: Rig, delay: float) -> AsyncIterator[Cluster]:
    """The database is behind the proxy with no delay too, so that both pay for its work."""
    database, port = URL(rig.settings["DATABASE_URL"]), free_port()
    proxy = [sys.executable, "-m", "benchmarks.distance", port, f"{database.host}:{database.port}", delay]
    processes = [await rig.launch(proxy, {}, port)]
    settings, ports = rig.settings | {"DATABASE_URL": str(database.with_port(port))}, [free_port(), free_port()]
    workers = [await rig.launch([STARFEED, "worker"], settings) for _ in range(2)]
    for each in ports:
        processes.append(await rig.launch([STARFEED, "serve", "--no-worker"], settings | {"PORT": str(each)}, each))
    await asyncio.sleep(_START_SECONDS)
    yield Cluster(ports, workers)
    for process in reversed([*processes, *workers]):
        await stop(process)


async def _events_and_mails(rig: Rig, cluster: Cluster, readers: int) -> tuple[float, float]:
    """Each a second, while the one goes on beside the other."""
    requests = cycle([raw_request("/api/v1/events", event) for event in unfollowed_events()])
    rig.mails.expect(readers)
    start = time.perf_counter()
    await rig.request("POST", "/api/v1/events", cluster.ports[0], json=sample_event())
    loads = [
        send_requests(port, takewhile(lambda _: not rig.mails.is_complete, requests), 16) for port in cluster.ports
    ]
    counts, seconds = zip(*await asyncio.gather(*loads), strict=True)
    return sum(counts) / max(seconds), readers / (rig.mails.last - start)


async def distant_database(rig: Rig, readers: int = 30_000) -> str:
    """Single events on 32 connections during a mailing, with the database's answers on time and 2 ms late."""
    await prepare_cluster(rig, readers)
    rates: dict[float, list[tuple[float, float]]] = {0: [], 0.002: []}
    for _ in range(ROUNDS):
        for delay, found in rates.items():
            async with running_cluster(rig, delay) as cluster:
                found.append(await _events_and_mails(rig, cluster, readers))
    (events, mails), (far_events, far_mails) = (map(median, zip(*found, strict=True)) for found in rates.values())
    return (
        f"near: {events:,.0f} events and {mails:,.0f} mails a second; 2 ms away: {far_events:,.0f} and "
        f"{far_mails:,.0f}, which is {far_events / events:.2f} and {far_mails / mails:.2f}"
    )


async def stopped_workers(rig: Rig, readers: int = 30_000) -> str:
    """Both get SIGSTOP in the middle of a mailing, ten times."""
    await prepare_cluster(rig, readers)
    others = []
    async with running_cluster(rig, 0.002) as cluster:
        rig.mails.expect(readers)
        await rig.api("POST", "/events", sample_event())
        async with meanwhile(lambda: rig.api("POST", "/events", sample_event("document/1"))) as events:
            for number in range(10):
                await asyncio.sleep(0.3)
                for worker in cluster.workers:
                    worker.send_signal(signal.SIGSTOP)
                others.append(await milliseconds(rig.api("PUT", "/users/ann", {"name": f"Ann {number}"})))
                await asyncio.sleep(0.3)
                for worker in cluster.workers:
                    worker.send_signal(signal.SIGCONT)
        await rig.mails.complete()
    return (
        f"the slowest of {len(events):,} events took {max(events):,.0f} ms, and of other writes {max(others):,.0f} ms"
    )


ALL = (distant_database, stopped_workers)
