"""ntfy with a cache file, tuned as in "Tuning for scale" in its docs/config.md."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.peers.install import Programs
from benchmarks.peers.work import EVENTS, FEED, Contestant, count_rows, ingesting, reading
from benchmarks.processes import free_port
from benchmarks.rig import Rig, raw_request

ON_DISK = {
    "ntfy": (
        "Every message, in one topic, synced before the answer (WAL, `synchronous=FULL`). It has no batch request.",
        "No message.",
    ),
    "ntfy, unsynced": (
        "Every message, written after the answer in batches of 25 (`synchronous=NORMAL`), as its docs advise.",
        "Acknowledged messages that wait for their batch.",
    ),
}


def _message(topic: str, event: dict[str, Any]) -> dict[str, str]:
    text = f"{event['summary']}\n\n{event['payload']}"
    return {"topic": topic.replace("/", "-"), "title": event["title"], "message": text, "click": event["url"]}


async def _serve(rig: Rig, programs: Programs, synced: bool) -> tuple[int, Path]:
    port = free_port()
    cache, config = rig.folder / f"ntfy-{port}.db", rig.folder / f"ntfy-{port}.yml"
    settings = {
        "listen-http": f"127.0.0.1:{port}",
        "upstream-base-url": "",
        "web-root": "disable",
        "log-level": "warn",
        "visitor-request-limit-exempt-hosts": "127.0.0.1",
        "visitor-request-limit-burst": 10**9,
        "visitor-subscription-limit": 10_000,
        # A pragma among the start-up queries would reach only one connection of the pool.
        "cache-file": f"{cache}?_journal_mode=WAL&_busy_timeout=15000&_synchronous={'FULL' if synced else 'NORMAL'}",
        "cache-startup-queries": "pragma temp_store = memory;",
        **({} if synced else {"cache-batch-size": 25, "cache-batch-timeout": "1s"}),
    }
    config.write_text(json.dumps(settings))
    # Go then collects garbage less often.
    await rig.launch([programs.ntfy, "serve", "--config", config], {"GOGC": "800"}, port)
    return port, cache


async def ingest(rig: Rig, programs: Programs, synced: bool = True) -> Contestant:
    port, cache = await _serve(rig, programs, synced)
    requests = [raw_request("/", _message(event["receivers"][0], event)) for event in EVENTS]
    round = ingesting(port, requests, partial(count_rows, cache, "messages"))
    return Contestant("ntfy", "peer", round) if synced else Contestant("ntfy, unsynced", "aside", round)


async def feed(rig: Rig, programs: Programs) -> Contestant:
    port, _ = await _serve(rig, programs, synced=True)
    for event in FEED:
        await rig.request("POST", "/", port, json=_message("apollo", event))
    return Contestant("ntfy", "peer", reading(rig, port, "/apollo/json?poll=1"))
