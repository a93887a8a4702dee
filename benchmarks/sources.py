"""Polling feeds, beside bare aiohttp and feedparser, and what it costs those who read feeds meanwhile."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from io import BytesIO
from typing import Any

import aiohttp
import feedparser
from aiohttp import web

from benchmarks.rig import Rig, raw_request
from benchmarks.samples import APOLLO
from benchmarks.sizes import SCALE
from benchmarks.wire import requests_per_second

_SECONDS = max(10 * SCALE, 2)
_TEXT = "&lt;p&gt;The pricing section now covers &lt;a href='/plans'&gt;yearly plans&lt;/a&gt;.&lt;/p&gt;" * 4


class _Site:
    """Each feed has 20 entries, and a new one whenever it is asked, so that no poll is spared its work."""

    def __init__(self) -> None:
        self.url = ""
        self._asked: Counter[str] = Counter()

    async def handle(self, request: web.BaseRequest) -> web.Response:
        self._asked[request.path] += 1
        first = self._asked[request.path]
        items = "".join(
            f"<item><title>Post {n}</title><link>https://blog.example/{n}</link><guid>post-{n}</guid>"
            f"<pubDate>Wed, 01 Jan 2020 00:00:00 GMT</pubDate><description>{_TEXT}</description></item>"
            for n in range(first + 20, first, -1)
        )
        feed = f'<rss version="2.0"><channel><title>Blog</title>{items}</channel></rss>'
        return web.Response(text=feed, content_type="application/rss+xml")


@asynccontextmanager
async def _open_site() -> AsyncIterator[_Site]:
    site = _Site()
    runner = web.ServerRunner(web.Server(site.handle, access_log=None))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    site.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield site
    finally:
        await runner.cleanup()


async def _bare_rate(site: _Site, count: int) -> float:
    async def poll(number: int) -> None:
        async with session.get(f"{site.url}/bare/{number}") as response:
            assert len(feedparser.parse(BytesIO(await response.read())).entries) == 20

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=50)) as session:
        start = time.perf_counter()
        await asyncio.gather(*map(poll, range(count)))
        return count / (time.perf_counter() - start)


async def _runs(rig: Rig) -> list[int]:
    sources = (await rig.api("GET", "/sources?count=1000"))["items"]
    assert not any(source["counts"]["errors"] for source in sources), sources[0]
    return [source["counts"]["runs"] for source in sources]


async def _poll_rate_during(rig: Rig, activity: Awaitable[Any]) -> tuple[float, Any]:
    before, start = sum(await _runs(rig)), time.perf_counter()
    result = await activity
    return (sum(await _runs(rig)) - before) / (time.perf_counter() - start), result


async def _add_sources(rig: Rig, site: _Site, count: int) -> float:
    """Answers the rate of first polls, each of which imports 20 entries. Creating the sources is part of the time."""
    start = time.perf_counter()
    feed = {"type": "feed", "every": "PT1S"}
    bodies = [feed | {"entity": f"blog/{n}", "url": f"{site.url}/{n}"} for n in range(count)]
    await requests_per_second(rig.port, [raw_request("/api/v1/sources", body) for body in bodies])
    while not all(runs := await _runs(rig)):  # noqa: ASYNC110
        await asyncio.sleep(1)
    return sum(runs) / (time.perf_counter() - start)


async def feed_sources(rig: Rig, count: int = 1000) -> str:
    await rig.add_readers(APOLLO, 0)
    await rig.api("POST", "/events", [{"sender": APOLLO, "title": "Spec", "summary": "Changed."}] * 20)
    reads = [raw_request(f"/subscribe/{APOLLO}")] * (40 * count)
    idle_reads = await requests_per_second(rig.port, reads)
    async with _open_site() as site:
        bare = await _bare_rate(site, count)
        first = await _add_sources(rig, site, count)
        later, _ = await _poll_rate_during(rig, asyncio.sleep(_SECONDS))
        beside_reads, busy_reads = await _poll_rate_during(rig, requests_per_second(rig.port, reads))
    return (
        f"{later:,.0f} polls/s, bare {bare:,.0f}/s, share {later / bare:.2f}; first polls {first / bare:.2f}; "
        f"under full reading load: polls {beside_reads / bare:.2f}, reads {busy_reads / idle_reads:.2f} of idle"
    )


ALL = (feed_sources,)
