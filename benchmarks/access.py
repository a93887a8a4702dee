"""What the access rule costs on long chains of parents, and on entities with very many members."""

from functools import partial
from itertools import pairwise
from statistics import median

from benchmarks.rig import Rig
from benchmarks.samples import readers, sample_event
from benchmarks.seeding import fanned_out
from benchmarks.timing import compare, fan_out_rate, ingest_rate, median_milliseconds, milliseconds, peak, rates, times

_DEEPEST = 32


async def _uncached_read(rig: Rig, path: str) -> float:
    """Each is the newest page, at an address of its own."""
    return median([await milliseconds(rig.request("GET", f"{path}&before={10**9 + n}")) for n in range(20)])


async def deep_parents(rig: Rig, count: int = 4000) -> str:
    """Events come from the foot of a private chain, and the members are at its head."""
    found, reads = [], []
    for depth in (1, _DEEPEST):
        keys = [f"chain{depth}/{n}" for n in range(depth + 1)]
        for parent, child in pairwise(keys):
            await rig.api("PUT", f"/entities/{child}", {"parent": parent})
        ingest = await ingest_rate(rig, [sample_event(keys[-1])])
        await fanned_out(rig)
        await rig.post_all("/users", members := readers(keys[0], count, "memberships"))
        found.append({"ingest": ingest, "mail": await fan_out_rate(rig, rig.mails, count, keys[-1])})
        reads.append(await _uncached_read(rig, await rig.feed_path(members[0]["id"], entity=keys[-1])))
    return f"1 and {_DEEPEST} ancestors: {compare(rates, *found)}, {times('an uncached read', *reads)}"


async def many_members(rig: Rig, count: int = 100_000) -> str:
    found, costs, few = [], [], max(count // 100, 1)
    for size in (few, count):
        key, api = f"company/{size}", rig.api
        await api("POST", "/events", [sample_event(key)] * 20)
        members = readers(key, size, "memberships")
        joining = 1000 * size / await milliseconds(rig.post_all("/users", members))
        found.append({"joining": joining, "mail": await fan_out_rate(rig, rig.mails, size, key)})
        costs.append(
            {
                "an uncached read": await _uncached_read(rig, await rig.feed_path(members[0]["id"], entity=key)),
                "a page of members": await median_milliseconds(partial(api, "GET", f"/members/{key}")),
                "a page of readers": await median_milliseconds(partial(api, "GET", f"/readers/{key}")),
                "one leaves": await milliseconds(api("DELETE", f"/users/{members[0]['id']}/memberships/{key}")),
                "made public": await milliseconds(api("PUT", f"/entities/{key}", {"visibility": "public"})),
                "made private": await milliseconds(api("PUT", f"/entities/{key}", {"visibility": "private"})),
                "given a parent": await milliseconds(api("PUT", f"/entities/{key}", {"parent": "group/all"})),
                "deleted": await milliseconds(api("DELETE", f"/entities/{key}")),
            }
        )
    return f"{few:,} and {count:,} members: {compare(rates, *found)}, {compare(times, *costs)}; {peak(rig)}"


ALL = (deep_parents, many_members)
