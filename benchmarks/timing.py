"""Timing calls, and wording the figures."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from statistics import median
from typing import Any

from benchmarks.paths import _arrivals_per_second, _event
from benchmarks.rig import Rig, raw_request
from benchmarks.sizes import SCALE
from benchmarks.wire import Tally, for_seconds, requests_per_second

Call = Callable[[], Awaitable[Any]]
_SECONDS = max(2 * SCALE, 0.3)


async def milliseconds(call: Awaitable[Any]) -> float:
    start = time.perf_counter()
    await call
    return 1000 * (time.perf_counter() - start)


async def median_milliseconds(call: Call, times: int = 20) -> float:
    return median([await milliseconds(call()) for _ in range(times)])


def percentile(values: Sequence[float], rank: int) -> float:
    return sorted(values)[len(values) * rank // 100]


async def read_rate(rig: Rig, paths: Sequence[str]) -> float:
    return await requests_per_second(rig.port, for_seconds(_SECONDS, map(raw_request, paths)))


async def ingest_rate(rig: Rig, bodies: Sequence[Any] = (), connections: int = 32) -> float:
    """Of requests. Unless given, they are single events that no one follows."""
    bodies = bodies or [_event(f"document/{n}", receivers=[f"folder/{n % 50}"]) for n in range(500)]
    requests = [raw_request("/api/v1/events", body) for body in bodies]
    return await requests_per_second(rig.port, for_seconds(_SECONDS, requests), connections)


async def fan_out_rate(rig: Rig, tally: Tally, count: int, key: str) -> float:
    rate = await _arrivals_per_second(tally, count, rig.api("POST", "/events", _event(key)))
    # Lets the hub finish its records.
    await asyncio.sleep(0.3)
    return rate


@asynccontextmanager
async def meanwhile(call: Call, pause: float = 0.01) -> AsyncIterator[list[float]]:
    """Repeats the call while the block runs, and collects the milliseconds that each took."""
    waits: list[float] = []
    ended = asyncio.Event()

    async def repeat() -> None:
        while not (waits and ended.is_set()):
            waits.append(await milliseconds(call()))
            await asyncio.sleep(pause)

    async with asyncio.TaskGroup() as group:
        group.create_task(repeat())
        yield waits
        ended.set()


def rates(name: str, first: float, second: float) -> str:
    return f"{name} {first:,.0f} and {second:,.0f}/s (cost {first / second:.2f}x)"


def times(name: str, first: float, second: float) -> str:
    return f"{name} {first:,.1f} and {second:,.1f} ms (cost {second / first:.2f}x)"


def compare(word: Callable[[str, float, float], str], first: dict[str, float], second: dict[str, float]) -> str:
    return ", ".join(word(name, first[name], second[name]) for name in first)


def peak(rig: Rig) -> str:
    return f"peak {rig.megabytes('VmHWM'):.0f} MB"
