"""The inbox when it is small and when it is huge, and thousands of open streams."""

import asyncio
import resource
import sqlite3
import time
from contextlib import ExitStack, closing
from statistics import median
from typing import cast

from benchmarks.rig import Rig, raw_request
from benchmarks.wire import Tally
from hub_core.settings import Settings

APOLLO = "project/apollo"
_ROUNDS = 5
_COLD = "first page after a change of access"
_ONE = "mark one"
# Each event comes from the next of the reader's projects, and all are unread: the worst case for the count.
_SEED = """
CREATE TEMP TABLE projects (n INTEGER PRIMARY KEY, id);
INSERT INTO projects SELECT row_number() OVER () - 1, entity_id FROM follows WHERE user_id = {user};
WITH RECURSIVE numbers(seq) AS (SELECT {first} UNION ALL SELECT seq + 1 FROM numbers WHERE seq < {last})
INSERT INTO events (seq, id, sender_id, listed, direct, receivers, update_type, anonymous, silent, created_at, title)
SELECT seq, printf('e%08d', seq), id, '[]', 0, json_array(id), 'modified', 0, 0, {now}, 'Spec: new pricing section'
FROM numbers JOIN projects ON n = seq % {stars};
INSERT INTO feed_items SELECT sender_id, seq, sender_id FROM events WHERE seq >= {first} ORDER BY 1, 2;
INSERT INTO inbox_items (user_id, event_seq, route_hash, via_id)
SELECT {user}, seq, sender_id, sender_id FROM events WHERE seq >= {first};
UPDATE counters SET sequence = {last}, fanout_started = {last}, fanout_finished = {last}, inbox = inbox + 1;
"""


async def fill_inbox(rig: Rig, user: str, stars: int, items: int) -> None:
    keys = [f"project/{user}-{n}" for n in range(stars)]
    await rig.api("POST", "/users", [{"id": user, "stars": keys, "memberships": keys}])
    with closing(sqlite3.connect(Settings(data_dir=rig.data_dir).sqlite_file, timeout=30)) as database:
        (user_id,) = database.execute("SELECT id FROM entities WHERE key = ?", [f"user/{user}"]).fetchone()
        (newest,) = database.execute("SELECT sequence FROM counters").fetchone()
        script = _SEED.format(user=user_id, stars=stars, first=newest + 1, last=newest + items, now=time.time())
        database.executescript(f"PRAGMA cache_size = -200000; BEGIN IMMEDIATE; {script} COMMIT;")


async def inbox(rig: Rig, items: int = 1_000_000) -> str:
    await fill_inbox(rig, "small", 5, 20)
    await fill_inbox(rig, "large", 5000, items)
    assert (await rig.api("GET", "/users/large/inbox"))["unread"] == min(items, 1000)
    tokens = [(await rig.api("POST", f"/users/{user}/links"))["widget_token"] for user in ("small", "large")]
    pages = [await rig.api("GET", f"/users/{user}/inbox") for user in ("small", "large")]
    newest = [[item["event"] for item in page["items"]] for page in pages]
    routes = {
        "page and count": ("GET", "/me/inbox"),
        "bell": ("GET", "/me/inbox?count=1"),
        "unread only": ("GET", "/me/inbox?unread=true"),
        "stars": ("GET", "/me/stars"),
        _COLD: ("GET", "/me/inbox"),
        _ONE: ("POST", "/me/inbox/read"),
        "mark all": ("POST", "/me/inbox/read"),
    }
    results = []
    for name, (method, path) in routes.items():
        times: list[list[float]] = [[], []]
        for round in range(15 if name == _ONE else 60):
            for token, taken, ids in zip(tokens, times, newest, strict=True):
                await rig.api("POST", "/events", {"sender": "project/elsewhere"})
                if name == _COLD:
                    await rig.api("PUT", "/users/other/memberships/project/elsewhere")
                body = {"events": [ids[round]]} if name == _ONE else None
                start = time.perf_counter()
                await rig.request(method, f"/api/v1{path}", headers={"Authorization": f"Bearer {token}"}, json=body)
                taken.append(1000 * (time.perf_counter() - start))
        small, large = map(median, times)
        results.append(f"{name} {small:.1f} and {large:.1f} ms ({large / small:.1f}x)")
    return f"20 and {items:,} items: " + ", ".join(results)


class _Listener(asyncio.Protocol):
    def __init__(self, path: str, tally: Tally) -> None:
        self._path = path
        self._tally = tally
        self.opened = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        cast(asyncio.Transport, transport).write(raw_request(self._path))

    def data_received(self, data: bytes) -> None:
        if b"retry:" in data:
            self.opened.set()
        if b"event: update" in data:
            self._tally.add(b"%d" % id(self))


async def _reach_all(rig: Rig, paths: list[str]) -> str:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(len(paths) + 1000, hard)), hard))
    tally, times = Tally(), []
    with ExitStack() as connections:

        async def listen(path: str) -> None:
            connect = asyncio.get_running_loop().create_connection
            transport, listener = await connect(lambda: _Listener(path, tally), "127.0.0.1", rig.port)
            connections.callback(transport.close)
            await asyncio.wait_for(listener.opened.wait(), 60)

        for first in range(0, len(paths), 100):
            await asyncio.gather(*map(listen, paths[first : first + 100]))
        for _ in range(_ROUNDS):
            await asyncio.sleep(0.5)
            tally.expect(len(paths))
            start = time.perf_counter()
            await rig.api("POST", "/events", {"sender": APOLLO, "title": "Spec: new pricing section"})
            await tally.complete()
            times.append(1000 * (tally.last - start))
        memory = rig.megabytes("VmHWM")
    return f"{len(paths):,} reached in {median(times):.0f} ms (slowest round {max(times):.0f}), peak {memory:.0f} MB"


async def _member_tokens(rig: Rig, count: int, follow: bool) -> list[str]:
    async def join(user: str) -> str:
        await rig.api("PUT", f"/users/{user}/memberships/{APOLLO}", {"follow": follow})
        return str((await rig.api("POST", f"/users/{user}/links"))["widget_token"])

    tokens = []
    for first in range(0, count, 50):
        tokens += await asyncio.gather(*(join(f"r{n}") for n in range(first, min(first + 50, count))))
    return tokens


async def streams(rig: Rig, count: int = 5000) -> str:
    """Of one private entity, each for a member of its own."""
    tokens = await _member_tokens(rig, count, follow=False)
    return await _reach_all(rig, [f"/stream/{APOLLO}?token={token}" for token in tokens])


async def personal_streams(rig: Rig, count: int = 5000) -> str:
    """The time includes the fan-out to as many inboxes."""
    tokens = await _member_tokens(rig, count, follow=True)
    return await _reach_all(rig, [f"/stream/user/r{n}?token={token}" for n, token in enumerate(tokens)])


ALL = (inbox, streams, personal_streams)
