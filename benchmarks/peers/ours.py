"""Starfeed as it comes but for the mail quota, and the bare libraries."""

from functools import partial

from benchmarks.peers.work import (
    CALLBACKS,
    FEED,
    READERS,
    Contestant,
    Round,
    count_rows,
    event_requests,
    ingesting,
    reading,
    sending,
)
from benchmarks.rig import Rig
from benchmarks.samples import APOLLO, sample_event
from benchmarks.wire import Callback, Relay

FEED_PATH = f"/subscribe/{APOLLO}"
ON_DISK = {
    "Starfeed": (
        "Every event, synced before the 202, and a record for each recipient.",
        "Nothing. Sends that were under way are repeated.",
    ),
    "Bare library": ("Nothing: aiohttp and aiosmtplib only carry the traffic.", "Everything."),
}


def _pair(hub: Round, bare: Round) -> list[Contestant]:
    return [Contestant("Starfeed", "ours", hub), Contestant("Bare library", "bare", bare)]


async def ingest(rig: Rig, batch: int = 1) -> list[Contestant]:
    requests, stored = (
        event_requests("/api/v1/events", batch),
        partial(count_rows, rig.folder / "starfeed.db", "events"),
    )
    return _pair(ingesting(rig.port, requests, stored, batch), ingesting(rig.bare_port, requests, None, batch))


async def feed(rig: Rig) -> list[Contestant]:
    await rig.add_readers(APOLLO, 0)
    await rig.api("POST", "/events", FEED)
    await rig.request("PUT", "/feed", rig.bare_port, data=await rig.request("GET", FEED_PATH))
    return _pair(reading(rig, rig.port, FEED_PATH), reading(rig, rig.bare_port, FEED_PATH))


async def websub(rig: Rig) -> list[Contestant]:
    await rig.add_callbacks(APOLLO, CALLBACKS)
    path = f"/push?port={rig.callback_port}&count={CALLBACKS}"
    return _pair(
        sending(rig.pushes, CALLBACKS, lambda: rig.api("POST", "/events", sample_event())),
        sending(rig.pushes, CALLBACKS, lambda: rig.request("POST", path, rig.bare_port, data=Callback.body)),
    )


async def mail(rig: Rig) -> list[Contestant]:
    """Leaves a mail of Starfeed's in `Relay.message`, for the others to send."""
    await rig.add_readers(APOLLO, READERS)
    hub = sending(rig.mails, READERS, lambda: rig.api("POST", "/events", sample_event()))
    await hub()
    path, message = f"/mail?port={rig.relay_port}&count={READERS}", Relay.message
    return _pair(hub, sending(rig.mails, READERS, lambda: rig.request("POST", path, rig.bare_port, data=message)))
