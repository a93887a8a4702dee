"""How long other writes wait while the hub does one very large job."""

import sys
import time
from collections.abc import Awaitable
from statistics import median

from aiohttp import ClientTimeout

from benchmarks import timed_commits
from benchmarks.rig import Rig
from benchmarks.samples import APOLLO, sample_event
from benchmarks.seeding import NUMBERS, add_history, execute, fanned_out, fill, scalar, until
from benchmarks.timing import meanwhile, peak
from hub_core.outbox.deliveries import deliveries

_READERS = 10
_COPIED = ", ".join(column.name for column in deliveries.c if column.name not in ("id", "event_seq"))
_COPY_ITEMS = f"""{NUMBERS} INSERT INTO deliveries (event_seq, {_COPIED})
SELECT i, {_COPIED} FROM n CROSS JOIN deliveries WHERE event_seq = :model"""
_NONE_HELD = "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM deliveries WHERE channel = 'mail' AND state = 'held' AND id > 0)"
_MAKE_DUE = "UPDATE deliveries SET due_at = :now, counted_at = :now WHERE kind = 'digest' AND due_at IS NOT NULL"


async def _beside_other_writes(rig: Rig, job: Awaitable[object]) -> str:
    """The other writes change a user, which needs all of PostgreSQL's locks."""
    commits = rig.folder / timed_commits.FILE_NAME
    commits.write_text("")
    start = time.perf_counter()
    async with meanwhile(lambda: rig.api("PUT", "/users/bystander", {}), 0.02) as waits:
        await job
    return (
        f"in {time.perf_counter() - start:.0f} s, the slowest other write {max(waits):,.0f} ms "
        f"(median {median(waits):,.0f}), "
        f"the longest commit {max(map(float, commits.read_text().split())):,.0f} ms of the hub's CPU; {peak(rig)}"
    )


async def _time_commits(rig: Rig) -> None:
    rig.program = [sys.executable, "-m", timed_commits.__name__]
    await rig.restart()


async def _hold_digests(rig: Rig, items: int) -> None:
    """Gives each reader a digest, whose items came two hours ago."""
    await execute(rig, """UPDATE follows SET app = '{"email_frequency": "weekly"}'""")
    model = await add_history(rig, [sample_event()], items) - items + 1
    await execute(rig, "UPDATE deliveries SET created_at = created_at - 7200 WHERE event_seq = :model", model=model)
    await fill(rig, [_COPY_ITEMS], model, items - 1, model=model)


async def _all_sent(rig: Rig, cause: Awaitable[object]) -> None:
    await cause
    await until(rig, _NONE_HELD, 0.5)
    await until(rig, "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM deliveries WHERE due_at IS NOT NULL)", 0.5)
    assert await scalar(rig, "SELECT count(*) FROM deliveries WHERE kind = 'digest' AND state = 'sent'") == _READERS
    assert not await scalar(rig, "SELECT count(*) FROM deliveries WHERE state != 'sent'")


async def big_digests(rig: Rig, items: int = 50_000) -> str:
    await rig.add_readers(APOLLO, _READERS)
    await _hold_digests(rig, items)
    await _time_commits(rig)
    sent = _all_sent(rig, execute(rig, _MAKE_DUE, now=time.time()))
    return f"{_READERS} digests of {items:,} items are sent {await _beside_other_writes(rig, sent)}"


async def big_digests_merged(rig: Rig, items: int = 50_000) -> str:
    """Each reader is overdue two, as after an outage."""
    await rig.add_readers(APOLLO, _READERS)
    await _hold_digests(rig, items - 1)
    await execute(rig, "UPDATE deliveries SET due_at = due_at + 1, counted_at = counted_at + 1 WHERE kind = 'digest'")
    await _hold_digests(rig, 1)
    await _time_commits(rig)
    sent = _all_sent(rig, execute(rig, _MAKE_DUE, now=time.time()))
    return f"{_READERS} digests of {items:,} items are merged and sent {await _beside_other_writes(rig, sent)}"


async def big_digests_retimed(rig: Rig, items: int = 50_000) -> str:
    """Their readers switch to hourly digests, and the hour is over."""
    await rig.add_readers(APOLLO, _READERS)
    await _hold_digests(rig, items)
    await execute(rig, "UPDATE follows SET app = NULL")
    await _time_commits(rig)
    users = [{"id": f"r{n}", "email_frequency": "hourly"} for n in range(_READERS)]
    sent = _all_sent(rig, rig.api("POST", "/users", users))
    return f"{_READERS} digests of {items:,} items are re-timed and sent {await _beside_other_writes(rig, sent)}"


async def big_deletion(rig: Rig, count: int = 200_000) -> str:
    """Each entity below the project has sent one event."""
    await rig.add_readers(APOLLO, 1)
    await execute(rig, "DELETE FROM follows")
    await rig.post_all("/events", [sample_event({"key": f"topic/{n}", "parent": APOLLO}) for n in range(count)])
    await fanned_out(rig)
    await _time_commits(rig)

    async def delete() -> None:
        await rig.request("DELETE", f"/api/v1/entities/{APOLLO}?recursive=true", timeout=ClientTimeout())

    figures = await _beside_other_writes(rig, delete())
    assert not await scalar(rig, "SELECT count(*) FROM events WHERE retracted_seq IS NULL")
    return f"an entity with {count:,} below it is deleted {figures}"


ALL = (big_deletion, big_digests, big_digests_merged, big_digests_retimed)
