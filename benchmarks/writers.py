"""How much the lock of events lets through on PostgreSQL."""

import asyncio
from statistics import mean

from benchmarks.processes import free_port
from benchmarks.rig import STARFEED, Rig, Skipped, raw_request
from benchmarks.samples import unfollowed_events
from benchmarks.seeding import scalar
from benchmarks.sizes import SCALE
from benchmarks.timing import meanwhile
from benchmarks.wire import for_seconds, send_requests

_SECONDS = max(3 * SCALE, 0.3)
_IS_HELD = """SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database
WHERE locktype = 'advisory' AND granted AND datname = current_database()"""


async def _ingest(rig: Rig, ports: list[int], batch: int) -> str:
    events, looks = unfollowed_events(), []
    bodies = events if batch == 1 else [events[first : first + batch] for first in range(0, len(events), batch)]
    requests, connections = [raw_request("/api/v1/events", body) for body in bodies], 32 if batch == 1 else 4

    async def look() -> None:
        looks.append(await scalar(rig, _IS_HELD))

    before = await scalar(rig, "SELECT count(*) FROM events")
    async with meanwhile(look, 0.02):
        loads = (send_requests(port, for_seconds(_SECONDS, requests), connections) for port in ports)
        counts, seconds = zip(*await asyncio.gather(*loads), strict=True)
    taken = batch * sum(counts)
    assert await scalar(rig, "SELECT count(*) FROM events") == before + taken
    return f"{taken / max(seconds):,.0f}/s (lock held {mean(looks):.0%})"


async def write_lock(rig: Rig) -> str:
    """No worker runs. Once the lock is held nearly all the time, more processes cannot add anything."""
    if not rig.on_servers:
        raise Skipped("it needs --servers")
    await rig.restart("--no-worker")
    ports = [rig.port, second := free_port()]
    await rig.launch([STARFEED, "serve", "--no-worker"], rig.settings | {"PORT": str(second)}, second)
    for port in ports:
        await send_requests(port, [raw_request("/api/v1/events", unfollowed_events())], 1)
    figures = [
        f"{name} {await _ingest(rig, ports[:1], batch)} and {await _ingest(rig, ports, batch)}"
        for name, batch in (("single events", 1), ("batches of 100", 100))
    ]
    return f"one and two web processes: {', '.join(figures)}"


ALL = (write_lock,)
