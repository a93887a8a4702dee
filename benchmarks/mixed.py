"""Many small jobs, and jobs that compete."""

import time
from itertools import cycle, takewhile
from statistics import harmonic_mean

from benchmarks.rig import Rig, raw_request
from benchmarks.samples import APOLLO, readers, sample_event, unfollowed_events
from benchmarks.sizes import tenth_and_all
from benchmarks.timing import arrivals_per_second, fan_out_rate, ingest_rate, meanwhile, peak, rates
from benchmarks.wire import requests_per_second


async def small_fan_outs(rig: Rig, count: int = 10_000) -> str:
    """Each event is posted alone, and has 3 readers of its own."""
    keys = [f"team/{n}" for n in range(count)]
    await rig.post_all("/users", [user for key in keys for user in readers(key, 3, "memberships")])
    found, (few, many) = [], tenth_and_all(count)
    for size in (few, many):
        requests = [raw_request("/api/v1/events", sample_event(key)) for key in keys[:size]]
        found.append(await arrivals_per_second(rig.mails, 3 * size, requests_per_second(rig.port, requests)))
    return f"{few:,} and {many:,} events: {rates('mails', *found)}; {peak(rig)}"


async def ingest_while_sending(rig: Rig, count: int = 20_000, callbacks: int = 2000) -> str:
    """One event goes to all the readers, while another feed is pushed round after round."""
    await rig.add_readers(APOLLO, count)
    await rig.add_callbacks("project/pushed", callbacks)
    pushes: list[float] = []

    async def push() -> None:
        pushes.append(
            await arrivals_per_second(rig.pushes, callbacks, rig.api("POST", "/events", sample_event("project/pushed")))
        )

    alone = await ingest_rate(rig), await fan_out_rate(rig, rig.mails, count, APOLLO)
    await push()
    requests = [raw_request("/api/v1/events", event) for event in unfollowed_events()]
    async with meanwhile(push):
        rig.mails.expect(count)
        start = time.perf_counter()
        await rig.api("POST", "/events", sample_event())
        # Ingest ends with the mail, or after 30 s if it starves the mail.
        while_mailing = takewhile(
            lambda _: not rig.mails.is_complete and time.perf_counter() < start + 30, cycle(requests)
        )
        ingest = await requests_per_second(rig.port, while_mailing)
        await rig.mails.complete()
    figures = (
        rates("ingest", alone[0], ingest),
        rates("mail", alone[1], count / (rig.mails.last - start)),
        rates("pushes", pushes[0], harmonic_mean(pushes[1:])),
    )
    return f"alone and together: {', '.join(figures)}; {peak(rig)}"


ALL = (small_fan_outs, ingest_while_sending)
