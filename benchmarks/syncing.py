"""Large syncs and batches, and how long other writes wait for them."""

import json
import os
import time
from pathlib import Path
from typing import Any

from benchmarks.rig import Rig
from benchmarks.samples import sample_event
from benchmarks.timing import meanwhile, peak
from hub_core.fields import MAX_BATCH, MAX_LISTED
from subscriptions.users.accounts import MAX_REPLACED


def _writer_seconds(pid: int) -> float:
    """The CPU time of the threads beside the event loop. For a batch, that is the work under the lock."""
    threads = (each for each in Path(f"/proc/{pid}/task").iterdir() if each.name != str(pid))
    fields = [(each / "stat").read_text().rpartition(")")[2].split() for each in threads]
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


async def _beside_events(rig: Rig, method: str, path: str, body: Any) -> str:
    data = json.dumps(body, separators=(",", ":")).encode()
    url, cpu = f"http://127.0.0.1:{rig.port}/api/v1{path}", _writer_seconds(rig.pid)
    async with meanwhile(lambda: rig.api("POST", "/events", sample_event("project/other")), 0.05) as waits:
        start = time.perf_counter()
        async with rig.session.request(method, url, data=data, raise_for_status=False) as reply:
            assert reply.ok or reply.status == 413, await reply.text()
        seconds = time.perf_counter() - start
    cpu = _writer_seconds(rig.pid) - cpu
    return f"{reply.status} in {seconds:.2f} s (threads' CPU {cpu:.2f} s, others wait {max(waits) / 1000:.2f} s)"


async def sync_members(rig: Rig, count: int = 100_000) -> str:
    await rig.restart("--no-worker")
    members = [{"user": f"user-{n}", "roles": ["member"]} for n in range(count)]
    changed = [member | {"roles": ["manager"]} for member in members[:10]] + members[10:]
    cases = {"all new": members, "none changed": members, "ten changed": changed, "all leave": []}
    lines = [f"{name} {await _beside_events(rig, 'PUT', '/members/company/all', body)}" for name, body in cases.items()]
    return f"{count:,} members: {', '.join(lines)}; {peak(rig)}"


def _key_lists(each: int, kind: str) -> list[list[str]]:
    """Short keys, so that a million fit one body. Within the limit, each names an entity of its own."""
    step = each if each * MAX_BATCH <= MAX_LISTED else 0
    return [[f"{kind}/{row * step + n}" for n in range(each)] for row in range(MAX_BATCH)]


async def largest_batches(rig: Rig, too_many: int = 1000) -> str:
    await rig.restart("--no-worker")
    lines = []
    for each in (MAX_LISTED // MAX_BATCH, too_many):
        users = [{"id": f"{each}-{n}", "memberships": keys} for n, keys in enumerate(_key_lists(each, "t"))]
        events = [{"sender": "s/1", "receivers": keys} for keys in _key_lists(each, "r")]
        lines.append(f"users with {each:,} memberships {await _beside_events(rig, 'POST', '/users', users)}")
        lines.append(f"events with {each:,} receivers {await _beside_events(rig, 'POST', '/events', events)}")
    each = MAX_LISTED // MAX_BATCH
    # The costliest replacement: all that it lists is new, and it removes all that it may.
    removed = MAX_REPLACED // MAX_BATCH - each
    await rig.api(
        "POST", "/users", [{"id": str(n), "memberships": keys} for n, keys in enumerate(_key_lists(removed, "t"))]
    )
    users = [{"id": str(n), "memberships": keys} for n, keys in enumerate(_key_lists(each, "u"))]
    lines.append(
        f"users with {removed} replaced by {each} {await _beside_events(rig, 'POST', '/users?replace=true', users)}"
    )
    return f"{MAX_BATCH:,} {', '.join(lines)}; {peak(rig)}"


ALL = (sync_members, largest_batches)
