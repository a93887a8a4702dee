"""The command line and the Python client."""

import asyncio
import sys
from collections.abc import Callable
from statistics import median
from typing import Any

from benchmarks.processes import run
from benchmarks.rig import KEY, STARFEED, Rig, raw_request
from benchmarks.samples import sample_event
from benchmarks.seeding import scalar
from benchmarks.sizes import ROUNDS, tenth_and_all
from benchmarks.timing import compare, milliseconds, rates
from benchmarks.wire import requests_per_second
from starfeed import Client


async def import_users(rig: Rig, count: int = 100_000) -> str:
    """The whole command, with its start-up. Each user has a star and a membership."""
    sizes, seconds = tenth_and_all(count), []
    for size in sizes:
        rows = (
            f"u{size}-{n},u{size}-{n}@example.org,Reader {n},project/{n % 50},team/{n % 500}\n" for n in range(size)
        )
        (file := rig.folder / "users.csv").write_text("id,email,name,stars,memberships\n" + "".join(rows))
        seconds.append(await milliseconds(run([STARFEED, "import", "users", file], rig.settings)) / 1000)
    assert await scalar(rig, "SELECT count(*) FROM users") == sum(sizes)
    figures = ", ".join(f"{size:,} at {size / took:,.0f}/s" for size, took in zip(sizes, seconds, strict=True))
    return f"{figures}, {seconds[1] / seconds[0]:.1f} times as long"


async def start_up(rig: Rig) -> str:
    commands = {
        "python": [sys.executable, "-c", "pass"],
        "--help": [STARFEED, "--help"],
        "publish": [STARFEED, "publish", "project/apollo", "Build passed"],
        "status": [STARFEED, "status"],
    }
    waits: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(2 * ROUNDS):
        for name, command in commands.items():
            waits[name].append(await milliseconds(run(command, rig.settings)))
    python = median(waits.pop("python"))
    figures = (f"{name} {median(each):.0f} ms ({median(each) / python:.1f}x)" for name, each in waits.items())
    return f"Python alone {python:.0f} ms, {', '.join(figures)}"


async def client(rig: Rig, count: int = 100_000) -> str:
    """Single events are also posted on a bare socket, one at a time as the client posts them."""
    singles, (few, many) = max(count // 100, 1), tenth_and_all(count)

    def one_by_one() -> None:
        for _ in range(singles):
            hub.add_to_feed(**sample_event())

    def read_back(key: str, size: int) -> None:
        assert sum(1 for _ in hub.retrieve_feed(key)) == size

    async def rate(size: int, work: Callable[..., Any], *arguments: Any) -> float:
        return 1000 * size / await milliseconds(asyncio.to_thread(work, *arguments))

    with Client(f"http://127.0.0.1:{rig.port}", KEY) as hub:
        bare = await requests_per_second(rig.port, [raw_request("/api/v1/events", sample_event())] * singles, 1)
        single, found = await rate(singles, one_by_one), []
        for size in (few, many):
            adding = await rate(size, hub.add_many, [sample_event(key := f"project/{size}")] * size)
            found.append({"add_many": adding, "retrieve_feed": await rate(size, read_back, key, size)})
    in_bulk = f"{few:,} and {many:,} events: {compare(rates, *found)}"
    return f"add_to_feed {single:,.0f}/s, a bare socket {bare:,.0f}/s; {in_bulk}"


ALL = (import_users, start_up, client)
