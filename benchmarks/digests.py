"""Digests and operators' templates, each beside instant mail in the built-in wording."""

import asyncio
import os
import sqlite3
import time
from contextlib import closing
from statistics import median

from benchmarks.paths import APOLLO, ROUNDS, _arrivals_per_second, _event
from benchmarks.rig import Rig

READERS = int(os.environ.get("BENCHMARK_READERS", 100_000))
_ITEMS = 3
_TEMPLATE = {
    "subject": "[Apollo] {{ actor or 'Someone' }}: {{ title|truncate(60) }}",
    "text": "Hi {{ reader }},\n\n{{ summary }}\n\n{{ payload }}\n{% for name, link in tagged %}{{ link }}{% endfor %}",
    "html": '<p>Hi {{ reader }},</p><h1><a href="{{ url }}">{{ title }}</a></h1><blockquote>{{ payload }}</blockquote>',
}


def _sql(rig: Rig, statement: str, *parameters: object) -> list[tuple[int, ...]]:
    with closing(sqlite3.connect(rig.data_dir / "starfeed.db", timeout=30)) as database, database:
        return database.execute(statement, parameters).fetchall()


async def _instant_rate(rig: Rig, readers: int) -> float:
    rate = await _arrivals_per_second(rig.mails, readers, rig.api("POST", "/events", _event()))
    # Lets the hub finish its records.
    await asyncio.sleep(0.3)
    return rate


async def digests(rig: Rig) -> str:
    await rig.add_readers(APOLLO, READERS)
    instant = await _instant_rate(rig, READERS)
    _sql(rig, """UPDATE follows SET app = '{"email_frequency": "weekly"}'""")
    start = time.perf_counter()
    await rig.api("POST", "/events", [_event()] * _ITEMS)
    while not _sql(rig, "SELECT 1 FROM counters WHERE fanout_finished = sequence"):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    holding = _ITEMS * READERS / (time.perf_counter() - start)

    # The hub's clock cannot be moved from here, so the digests are.
    rig.mails.expect(READERS)
    _sql(rig, "UPDATE deliveries SET due_at = ? WHERE kind = 'digest'", time.time())
    await rig.mails.complete()
    rate = READERS / (rig.mails.last - rig.mails.first)
    return (
        f"{READERS:,} digests of {_ITEMS} items: {rate:,.0f}/s, instant {instant:,.0f}/s, share {rate / instant:.2f}; "
        f"items held at {holding:,.0f}/s; peak {rig.megabytes('VmHWM'):.0f} MB"
    )


async def custom_template(rig: Rig) -> str:
    readers = min(READERS, 4000)
    await rig.add_readers(APOLLO, readers)
    pairs = []
    for _ in range(ROUNDS):
        built_in = await _instant_rate(rig, readers)
        await rig.api("PUT", f"/templates/event/{APOLLO}", _TEMPLATE)
        pairs.append((await _instant_rate(rig, readers), built_in))
        await rig.api("DELETE", f"/templates/event/{APOLLO}")
    custom, built_in = (median(rates) for rates in zip(*pairs, strict=True))
    return f"{custom:,.0f}/s, built-in {built_in:,.0f}/s, share {median(ours / theirs for ours, theirs in pairs):.2f}"


ALL = (digests, custom_template)
