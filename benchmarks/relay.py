"""Relaying another site's topic, and calling webhooks."""

import asyncio
from statistics import median

from benchmarks.paths import APOLLO, ROUNDS, _arrivals_per_second, _beside_bare, _event
from benchmarks.rig import Rig
from benchmarks.wire import Callback

CALLBACKS = 2000
WEBHOOKS = 10
EVENTS = 500


async def relayed_topic(rig: Rig) -> str:
    """The baseline server plays the other site, and serves what the hub last pushed of its own feed."""
    await rig.add_callbacks(APOLLO, CALLBACKS)
    await rig.add_callbacks(APOLLO, CALLBACKS, rig.bare_port)
    ping = {"hub.mode": "publish", "hub.url": f"http://127.0.0.1:{rig.bare_port}/subscribe/{APOLLO}"}
    pairs = []
    for _ in range(ROUNDS):
        own = await _arrivals_per_second(rig.pushes, CALLBACKS, rig.api("POST", "/events", _event()))
        await rig.request("PUT", "/feed", rig.bare_port, data=Callback.body)
        # Lets the hub finish its records, and outlasts the pause between two fetches of a topic.
        await asyncio.sleep(1)
        relayed = await _arrivals_per_second(rig.pushes, CALLBACKS, rig.request("POST", "/websub", data=ping))
        pairs.append((relayed, own))
        await asyncio.sleep(1)
    shares = [relayed / own for relayed, own in pairs]
    relayed, own = (median(rates) for rates in zip(*pairs, strict=True))
    return (
        f"{relayed:,.0f}/s, own feed {own:,.0f}/s, share {median(shares):.2f} ({min(shares):.2f} to {max(shares):.2f})"
    )


class _CallCounter(Callback):
    """Tells calls apart by their ids, because many go to one address."""

    def data_received(self, data: bytes) -> None:
        if message := self.http_message(data):
            head, Callback.body = message
            self.transport.write(b"HTTP/1.1 204 No Content\r\n\r\n")
            self.tally.add(head.partition(b"webhook-id: ")[2].partition(b"\r\n")[0] or head)


async def webhooks(rig: Rig) -> str:
    """From posting a batch of events to the last call."""
    port, count = await rig._listen(lambda: _CallCounter(rig.pushes)), WEBHOOKS * EVENTS
    for number in range(WEBHOOKS):
        await rig.api("POST", "/webhooks", {"url": f"http://127.0.0.1:{port}/{number}", "entity": APOLLO})
    bare_path = f"/push?port={port}&count={count}"
    return await _beside_bare(
        lambda: _arrivals_per_second(rig.pushes, count, rig.api("POST", "/events", [_event()] * EVENTS)),
        lambda: _arrivals_per_second(
            rig.pushes, count, rig.request("POST", bare_path, rig.bare_port, data=Callback.body)
        ),
    )


ALL = (relayed_topic, webhooks)
