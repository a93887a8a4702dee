"""On the cluster: how long small jobs wait while a large one is under way."""

import asyncio
import time
from collections.abc import Awaitable
from statistics import median

from aiohttp import ClientTimeout

from benchmarks.cluster import prepare_cluster, running_cluster
from benchmarks.rig import Rig
from benchmarks.samples import APOLLO, readers, sample_event
from benchmarks.seeding import execute, fanned_out, scalar
from benchmarks.wire import Arrivals

_SMALL, _SMALL_READERS = "project/small", 200
_QUOTA = "500/second"
_DELAY = 0.002
_OWN = "project/own"


class _Mails(Arrivals):
    """Waits for the small mailing, and counts the others' mail."""

    others = 0

    def add(self, who: bytes) -> None:
        if b"small" in who:
            super().add(who)
        else:
            self.others += 1

    async def wait_for_small(self, cause: Awaitable[object]) -> str:
        self.expect(_SMALL_READERS)
        start, before = time.perf_counter(), self.others
        await cause
        await self.complete()
        return f"{self.last - start:.1f} s, beside {self.others - before:,} other mails"


async def _after_large_mailings(rig: Rig, count: int) -> str:
    rig.mails = mails = _Mails()
    async with running_cluster(rig, _DELAY):
        await rig.api("POST", "/events", [sample_event()] * count)
        while not mails.others:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        figures = await mails.wait_for_small(rig.api("POST", "/events", sample_event(_SMALL)))
        await fanned_out(rig)
    await execute(rig, "DELETE FROM deliveries", "DELETE FROM mail_reservations")
    return figures


async def _among_digests(rig: Rig) -> str:
    rig.mails = mails = _Mails()
    await execute(rig, """UPDATE follows SET app = '{"email_frequency": "weekly"}'""")
    async with running_cluster(rig, _DELAY):
        for key in (APOLLO, _SMALL):
            await rig.api("POST", "/events", sample_event(key))
            await fanned_out(rig)
        # The hub's clock cannot be moved from here, so the digests are. Any mail wakes the workers.
        await execute(rig, "UPDATE deliveries SET due_at = due_at - counted_at + :now", now=int(time.time()) - 1)
        return await mails.wait_for_small(rig.api("POST", "/events", sample_event("user/r0")))


async def small_after_large(rig: Rig, count: int = 20_000) -> str:
    """Until the last mail to 200 people. The database is 2 ms away."""
    await prepare_cluster(rig, count)
    await rig.api("PUT", f"/entities/{_SMALL}", {"visibility": "public"})
    await rig.post_all("/users", readers(_SMALL, _SMALL_READERS))
    lines = [f"behind one mailing to {count:,}: {await _after_large_mailings(rig, 1)}"]
    rig.settings["STARFEED_MAIL_RATE"] = _QUOTA
    lines.append(f"the same at {_QUOTA}: {await _after_large_mailings(rig, 1)}")
    await rig.api("PUT", f"/entities/{_SMALL}", {"brand": {"name": "Small"}})
    lines.append(f"behind three of another brand: {await _after_large_mailings(rig, 3)}")
    lines.append(f"as digests: {await _among_digests(rig)}")
    return "; ".join(lines)


async def personal_beside_large(rig: Rig, count: int = 100_000) -> str:
    """From each post until a reader's stream and WebSub callback have it, for as long as the fan-out lasts."""
    await prepare_cluster(rig, count)
    await rig.api("POST", "/users", [{"id": "own", "memberships": [_OWN]}])
    links = await rig.api("POST", "/users/own/links")
    waits: dict[str, list[float]] = {"stream": [], "push": []}
    async with running_cluster(rig, _DELAY) as cluster:
        await rig.subscribe(rig.port, links["feed_url"], 1)
        url = f"http://127.0.0.1:{cluster.ports[1]}/stream/user/own"
        as_reader = {"Authorization": f"Bearer {links['widget_token']}"}
        async with rig.session.get(url, headers=as_reader, timeout=ClientTimeout(sock_read=60)) as stream:

            async def note(name: str, arrival: Awaitable[object]) -> None:
                await arrival
                waits[name].append(time.perf_counter() - start)

            await rig.api("POST", "/events", sample_event())
            while not waits["push"] or await scalar(rig, "SELECT count(*) FROM big_fanouts"):
                rig.pushes.expect(1)
                start, title = time.perf_counter(), f"own news {len(waits['push'])}."
                await rig.request("POST", "/api/v1/events", cluster.ports[0], json=sample_event(_OWN, title=title))
                in_stream = note("stream", stream.content.readuntil(title.encode()))
                await asyncio.gather(in_stream, note("push", rig.pushes.complete()))
    figures = (f"{name} median {median(each):.2f} s, slowest {max(each):.2f} s" for name, each in waits.items())
    return f"{len(waits['push'])} events during a fan-out to {count:,}: {'; '.join(figures)}"


ALL = (small_after_large, personal_beside_large)
