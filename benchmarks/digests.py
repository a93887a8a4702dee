"""Digests and operators' templates, each beside instant mail in the built-in wording."""

import time

from benchmarks.rig import Rig
from benchmarks.samples import APOLLO, sample_event
from benchmarks.seeding import execute, fanned_out
from benchmarks.sizes import ROUNDS
from benchmarks.timing import fan_out_rate, peak, share

_ITEMS = 3
_TEMPLATE = {
    "subject": "[Apollo] {{ actor or 'Someone' }}: {{ title|truncate(60) }}",
    "text": "Hi {{ reader }},\n\n{{ summary }}\n\n{{ payload }}\n{% for name, link in tagged %}{{ link }}{% endfor %}",
    "html": '<p>Hi {{ reader }},</p><h1><a href="{{ url }}">{{ title }}</a></h1><blockquote>{{ payload }}</blockquote>',
}


async def digests(rig: Rig, count: int = 100_000) -> str:
    await rig.add_readers(APOLLO, count)
    instant = await fan_out_rate(rig, rig.mails, count, APOLLO)
    await execute(rig, """UPDATE follows SET app = '{"email_frequency": "weekly"}'""")
    start = time.perf_counter()
    await rig.api("POST", "/events", [sample_event()] * _ITEMS)
    await fanned_out(rig)
    holding = _ITEMS * count / (time.perf_counter() - start)

    # The hub's clock cannot be moved from here, so the digests are.
    rig.mails.expect(count)
    await execute(rig, "UPDATE deliveries SET due_at = :now WHERE kind = 'digest'", now=time.time())
    await rig.mails.complete()
    rate = count / (rig.mails.last - rig.mails.first)
    return (
        f"{count:,} digests of {_ITEMS} items: {rate:,.0f}/s, instant {instant:,.0f}/s, share {rate / instant:.2f}; "
        f"items held at {holding:,.0f}/s; {peak(rig)}"
    )


async def custom_template(rig: Rig, count: int = 4000) -> str:
    await rig.add_readers(APOLLO, count)
    pairs = []
    for _ in range(ROUNDS):
        built_in = await fan_out_rate(rig, rig.mails, count, APOLLO)
        await rig.api("PUT", f"/templates/event/{APOLLO}", _TEMPLATE)
        pairs.append((await fan_out_rate(rig, rig.mails, count, APOLLO), built_in))
        await rig.api("DELETE", f"/templates/event/{APOLLO}")
    return share(pairs, "built-in")


ALL = (digests, custom_template)
