"""How the hub holds up: during a huge fan-out, with nothing to do, and over a long time."""

import asyncio
import time
from statistics import median

from benchmarks.processes import cpu_seconds
from benchmarks.rig import Rig, raw_request
from benchmarks.samples import APOLLO, public, sample_event
from benchmarks.sizes import SCALE, SOAK_SECONDS, scaled
from benchmarks.timing import compare, fan_out_rate, meanwhile, peak, percentile, times
from benchmarks.wire import requests_per_second


async def during_fan_out(rig: Rig, count: int = 100_000) -> str:
    """A feed is read every 10 ms, and a direct mail is sent every 200 ms."""
    await rig.add_readers(APOLLO, count)
    await rig.api("PUT", "/users/bo", {"email": "bo@example.org"})
    await rig.api("POST", "/events", [sample_event(public("project/read"))] * 20)

    async def mail_directly() -> None:
        arrival = rig.mails.watch(b"<bo@example.org>")
        await rig.api("POST", "/events", sample_event("document/note", receivers=["user/bo"], direct=True))
        await asyncio.wait_for(arrival.wait(), 120)

    async def fan_out() -> None:
        rig.mails.expect(count)
        await rig.api("POST", "/events", sample_event())
        await rig.mails.complete()

    found = []
    for activity in (asyncio.sleep(3), fan_out()):
        async with (
            meanwhile(lambda: rig.request("GET", "/subscribe/project/read")) as reads,
            meanwhile(mail_directly, 0.2) as mails,
        ):
            await activity
        found.append(
            {
                "median read": median(reads),
                "99th percentile": percentile(reads, 99),
                "median direct mail": median(mails),
                "slowest": max(mails),
            }
        )
    return f"idle and while mailing {count:,}: {compare(times, *found)}; {peak(rig)}"


async def idle(rig: Rig) -> str:
    async def rest() -> str:
        await asyncio.sleep(3)
        before, seconds = cpu_seconds(rig.pid), max(20 * SCALE, 2)
        await asyncio.sleep(seconds)
        return f"{(cpu_seconds(rig.pid) - before) / seconds:.1%} of a core and {rig.megabytes('VmRSS'):.0f} MB"

    fresh = await rest()
    await rig.add_readers(APOLLO, count := scaled(4000))
    await rig.add_callbacks(APOLLO, scaled(500))
    await fan_out_rate(rig, rig.mails, count, APOLLO)
    return f"fresh {fresh}; after mail and pushes {await rest()}"


async def soak(rig: Rig, count: int = 500) -> str:
    """Each cycle makes new entities and feeds, reads them, and mails and pushes to the same people."""
    await rig.add_readers(APOLLO, count)
    await rig.add_callbacks(APOLLO, count)
    samples, end = [], time.perf_counter() + SOAK_SECONDS
    while len(samples) < 4 or time.perf_counter() < end:
        keys = [f"document/{len(samples)}-{n}" for n in range(count)]
        rig.mails.expect(count)
        rig.pushes.expect(count)
        await rig.api("POST", "/events", sample_event())
        await requests_per_second(rig.port, [raw_request("/api/v1/events", sample_event(public(key))) for key in keys])
        await requests_per_second(rig.port, [raw_request(f"/subscribe/{key}") for key in [*keys, APOLLO] * 2])
        await rig.mails.complete()
        await rig.pushes.complete()
        samples.append(rig.megabytes("VmRSS"))
    quarters = [samples[len(samples) * n // 4 : len(samples) * (n + 1) // 4] for n in range(4)]
    memory = ", ".join(f"{median(quarter):.0f}" for quarter in quarters)
    return f"{len(samples):,} cycles in {SOAK_SECONDS:,.0f} s: {memory} MB by quarter; {peak(rig)}"


ALL = (during_fan_out, idle, soak)
