"""Feed reads that are harder than one public feed from the cache."""

import random

from benchmarks.rig import Rig, raw_request
from benchmarks.samples import APOLLO, public, readers, sample_event
from benchmarks.seeding import add_history
from benchmarks.timing import meanwhile, peak, rates, read_rate
from benchmarks.wire import for_seconds, requests_per_second


async def private_feeds(rig: Rig, count: int = 2000) -> str:
    """Each member reads with a token of their own."""
    members = readers("project/private", count, "memberships")
    await rig.post_all("/users", [member | {"email_frequency": "off"} for member in members])
    await add_history(rig, [sample_event(public(APOLLO)), sample_event("project/private")] * 20, 40)
    figures = [f"public {await read_rate(rig, [f'/subscribe/{APOLLO}']):,.0f}/s"]
    for name, which in (("private", {"entity": "project/private"}), ("personal", {})):
        paths = [await rig.feed_path(member["id"], **which) for member in members]
        assert (await rig.request("GET", paths[-1])).count(b"<entry") == 20
        first = await requests_per_second(rig.port, map(raw_request, paths))
        again = rates(name, await read_rate(rig, paths[:1]), await read_rate(rig, paths))
        figures.append(f"{again}, first reads {first:,.0f}/s")
    return f"1 and {count:,} readers: {'; '.join(figures)}; {peak(rig)}"


async def deep_pages(rig: Rig, count: int = 1_000_000) -> str:
    """No page is read twice."""
    newest = await add_history(rig, [sample_event(public(APOLLO))], count)
    pages = min(1000, count // 4)

    async def rate(top: int) -> float:
        paths = [f"/subscribe/{APOLLO}?before={top - n}" for n in range(pages)]
        assert (await rig.request("GET", paths[-1])).count(b"<entry") == 20
        return await requests_per_second(rig.port, map(raw_request, paths))

    return rates(f"the newest and the oldest pages of {count:,} items:", await rate(newest), await rate(pages + 21))


async def distinct_feeds(rig: Rig, count: int = 100_000) -> str:
    """Each has 20 entries, and they are read in random order."""
    keys = [f"project/{n}" for n in range(count)]
    await rig.post_all("/events", [{"sender": public(key), "silent": True} for key in keys])
    # An event in ten feeds fills them sooner.
    tens = (keys[first : first + 10] for first in range(0, count, 10))
    await add_history(rig, models := [sample_event(ten[0], receivers=ten[1:]) for ten in tens], 19 * len(models))
    random.Random(1).shuffle(keys)
    paths = [f"/subscribe/{key}" for key in keys]
    assert (await rig.request("GET", paths[0])).count(b"<entry") == 20
    few = paths[: max(count // 100, 1)]
    await requests_per_second(rig.port, map(raw_request, few))
    small = await read_rate(rig, few)
    large = await requests_per_second(rig.port, for_seconds(min(count / 5000, 15), map(raw_request, paths[::-1])))
    return f"{rates(f'{len(few):,} and {count:,} feeds:', small, large)}; {peak(rig)}"


async def changing_feed(rig: Rig) -> str:
    path = f"/subscribe/{APOLLO}"
    await rig.api("POST", "/events", [sample_event(public(APOLLO))] * 20)
    still, figures = await read_rate(rig, [path]), []
    changes = {
        "gets events": lambda: rig.api("POST", "/events", sample_event()),
        "another gets events": lambda: rig.api("POST", "/events", sample_event("project/other")),
        "access changes elsewhere": lambda: rig.api("PUT", f"/users/u{random.random()}/memberships/project/other"),
    }
    for name, change in changes.items():
        async with meanwhile(change) as waits:
            busy = await read_rate(rig, [path])
        figures.append(f"{rates(name, still, busy)} with {len(waits)} writes")
    return f"still, and with a write every 10 ms: {', '.join(figures)}"


ALL = (private_feeds, deep_pages, distinct_feeds, changing_feed)
