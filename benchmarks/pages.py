"""Each page for a reader with little, and for one with a great deal."""

import asyncio
from statistics import median

from benchmarks.rig import Rig
from benchmarks.seeding import fill_inbox
from benchmarks.sizes import ROUNDS
from benchmarks.timing import milliseconds, times


async def _compare(rig: Rig, paths: dict[str, str], rounds: int = 6 * ROUNDS) -> str:
    """Times each path for the users `small` and `large` in turn, after an event that concerns neither."""
    cookies = {user: await rig.sign_in(user) for user in ("small", "large")}
    results = []
    for name, path in paths.items():
        waits: dict[str, list[float]] = {user: [] for user in cookies}
        for _ in range(rounds):
            for user, cookie in cookies.items():
                await rig.api("POST", "/events", {"sender": "project/elsewhere"})
                # Lets the fan-out finish, which would otherwise be timed with the page.
                await asyncio.sleep(0.03)
                waits[user].append(await milliseconds(rig.page(path.format(user), cookie)))
        results.append(times(name, *map(median, waits.values())))
    return ", ".join(results)


async def entity_page(rig: Rig, items: int = 1_000_000) -> str:
    await fill_inbox(rig, "small", 1, 20)
    await fill_inbox(rig, "large", 1, items)
    paths = {"newest": "/e/project/{}-0", "oldest": "/e/project/{}-0?before=41"}
    return f"20 and {items:,} items: {await _compare(rig, paths)}"


async def reader_pages(rig: Rig, items: int = 1_000_000) -> str:
    await fill_inbox(rig, "small", 5, 20)
    await fill_inbox(rig, "large", 5000, items)
    paths = {
        "inbox": "/inbox",
        "unread": "/inbox?unread=1",
        "by entity": "/inbox?entity=project/{}-1",
        "by type": "/inbox?type=modified",
        "by a type that it lacks": "/inbox?type=created",
        "by entity and that type": "/inbox?entity=project/{}-1&type=created",
        "profile": "/profile",
        "one star": "/profile?entity=project/{}-1",
        "search": "/profile?q=nothing",
        "muted": "/profile?show=muted",
    }
    pages, opml = await _compare(rig, paths), await _compare(rig, {"OPML": "/profile/feeds.opml"}, ROUNDS)
    return f"5 stars with 20 items, and 5,000 with {items:,}: {pages}, {opml}"


ALL = (entity_page, reader_pages)
