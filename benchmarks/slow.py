"""Far ends and disks that take their time, as real ones do."""

import asyncio
import os
import shutil
import ssl
from pathlib import Path

import trustme

from benchmarks.processes import run
from benchmarks.rig import STARFEED, Rig, Skipped
from benchmarks.samples import APOLLO, sample_event
from benchmarks.timing import compare, fan_out_rate, ingest_rate, median_milliseconds, peak, rates, times
from benchmarks.wire import Callback, Relay

_DELAY = 0.05


async def _slow_relay_url(rig: Rig) -> str:
    return f"smtp://127.0.0.1:{await rig.listen(lambda: Relay(rig.mails, _DELAY))}"


async def slow_callbacks(rig: Rig, count: int = 2000) -> str:
    """The hub allows itself 50 requests at once to an origin, so one origin can take 1,000 a second."""
    found = []
    for spread in (1, 100):
        ports = [await rig.listen(lambda: Callback(rig.pushes, _DELAY)) for _ in range(spread)]
        await rig.add_callbacks(key := f"project/{spread}", count, origins=[f"http://127.0.0.1:{n}" for n in ports])
        found.append(await fan_out_rate(rig, rig.pushes, count, key))
    return f"{rates(f'{count:,} that take 50 ms, on 1 and on 100 origins:', *found)}; {peak(rig)}"


async def slow_relay(rig: Rig, count: int = 2000) -> str:
    await rig.add_readers(APOLLO, count)
    url, figures = await _slow_relay_url(rig), []
    for connections in (8, 50):
        await rig.restart(SMTP_URL=url, STARFEED_SMTP_CONNECTIONS=str(connections))
        rate = await fan_out_rate(rig, rig.mails, count, APOLLO)
        figures.append(
            f"{connections} connections {rate:,.0f}/s, {rate * _DELAY / connections:.2f} of what they can carry"
        )
    return f"50 ms a mail: {'; '.join(figures)}"


async def two_workers(rig: Rig, count: int = 3000, warm_up: int = 500) -> str:
    if not rig.on_servers:
        raise Skipped("separate workers need --servers")
    await rig.add_readers(APOLLO, count)
    await rig.add_readers("project/warm-up", warm_up)
    await rig.restart("--no-worker", SMTP_URL=await _slow_relay_url(rig))
    found = []
    for _ in range(2):
        await rig.launch([STARFEED, "worker"], rig.settings)
        # A worker gives no sign that it has started, and its first mails are slow.
        await asyncio.sleep(3)
        await fan_out_rate(rig, rig.mails, warm_up, "project/warm-up")
        found.append(await fan_out_rate(rig, rig.mails, count, APOLLO))
    return f"50 ms a mail: one worker {found[0]:,.0f}/s, two {found[1]:,.0f}/s, {found[1] / found[0]:.2f} times as many"


async def tls(rig: Rig, count: int = 4000, callbacks: int = 2000) -> str:
    """The second round of each is timed. The sinks' share of the encryption runs on this machine too."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(trusted := rig.folder / "authority.pem")
    await rig.add_readers(APOLLO, count)
    found = []
    for s, secured in (("", None), ("s", context)):
        relay = await rig.listen(lambda: Relay(rig.mails), secured)
        origin = f"http{s}://127.0.0.1:{await rig.listen(lambda: Callback(rig.pushes), secured)}"
        await rig.restart(SMTP_URL=f"smtp{s}://127.0.0.1:{relay}", SSL_CERT_FILE=str(trusted))
        await rig.add_callbacks(key := f"project/http{s}", callbacks, origins=[origin])
        for _ in range(2):
            mail = await fan_out_rate(rig, rig.mails, count, APOLLO)
            pushes = await fan_out_rate(rig, rig.pushes, callbacks, key)
        found.append({"mail": mail, "pushes": pushes})
    return f"plain and TLS: {compare(rates, *found)}; {peak(rig)}"


async def slow_disk(rig: Rig, count: int = 4000, callbacks: int = 2000) -> str:
    """A library that is loaded into the hub adds 3 ms to each sync. Linux only."""
    if rig.on_servers:
        raise Skipped("it cannot slow PostgreSQL's disk")
    if not (compiler := shutil.which("cc")):
        raise Skipped("it needs a C compiler")
    source, library = Path(__file__).with_name("slow_sync.c"), rig.folder / "slow_sync.so"
    await run([compiler, "-shared", "-fPIC", "-o", library, source], {"PATH": os.defpath})
    await rig.add_readers(APOLLO, count)
    await rig.add_callbacks("project/pushed", callbacks)
    found, alone = [], []
    for preload in ("", str(library)):
        await rig.restart(LD_PRELOAD=preload)
        alone.append(await median_milliseconds(lambda: rig.api("POST", "/events", sample_event("project/quiet"))))
        mail = await fan_out_rate(rig, rig.mails, count, APOLLO)
        pushes = await fan_out_rate(rig, rig.pushes, callbacks, "project/pushed")
        found.append({"ingest": await ingest_rate(rig), "mail": mail, "pushes": pushes})
    assert alone[1] >= 3, "the syncs were not slowed"
    return f"this disk and 3 ms more: {times('one event', *alone)}, {compare(rates, *found)}"


ALL = (slow_callbacks, slow_relay, two_workers, tls, slow_disk)
