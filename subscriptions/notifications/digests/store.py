"""Digests in the delivery record. A digest is one delivery, and each event in it has another: its item.

An item is `held`, has no time of its own, and ends as its digest does. A digest takes items until it is first claimed.
Then it is sealed, so that a repeat has the same items under the same Message-ID.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Select, bindparam, cast, exists, func, select

from feeds.events import Event
from hub_core.clock import MINUTE
from hub_core.db.bulk import text_of_id
from hub_core.db.one_of import one_of
from hub_core.db.schema import Instant
from hub_core.db.transaction import Row, Tx
from hub_core.job_names import send_job
from hub_core.outbox.deliveries import DIGEST, IS_HELD, Priority, deliveries
from hub_core.outbox.enqueue import NewDelivery, record_deliveries
from hub_core.outbox.turns import MOMENT
from subscriptions.destinations import Destination
from subscriptions.notifications.decide import DELAY, QUIET_HOURS, burst_of
from subscriptions.notifications.digests.loading import in_portions
from subscriptions.notifications.digests.steps import forget_steps
from subscriptions.notifications.digests.turns import take_turns
from subscriptions.notifications.flood_history import IS_OPEN

_d = deliveries.c
# Its due time may be some moments later, for its turn.
_AT = func.coalesce(_d.counted_at, _d.due_at)
_OPEN = select(_d.user_id, _d.destination_id, _AT, _d.burst_of, _d.id).where(one_of(_d.user_id, "users"), IS_OPEN)
_UPDATE = deliveries.update().where(one_of(_d.id, "ids"))
_UPDATE_HELD = _UPDATE.where(IS_HELD)
_GIVE_TIME = _UPDATE.where(_d.state.in_(("held", "queued"))).returning(_d.channel)
_AHEAD = cast(text_of_id("moments", _d.id), Instant) * MOMENT
_PUT_BACK = _UPDATE.values(lease=None, due_at=func.coalesce(_d.counted_at, bindparam("now")) - _AHEAD)
_digest = deliveries.alias("digest")
_IS_LEAVING = _digest.c.lease.is_not(None) | _digest.c.state.in_(("sent", "saved"))
_SKIP_RETRACTED = deliveries.update().where(
    IS_HELD, ~exists().where(_digest.c.id == _d.digest_id, _IS_LEAVING), _d.lease.is_(None)
)


class Slot(NamedTuple):
    """All that is due at one destination at one time shares a digest, whatever held it. A burst has its own."""

    user_id: int
    destination: Destination
    at: float
    burst_of: int | None = None


class Opening(NamedTuple):
    """Why a new digest is held, and among which brand's it takes its turn."""

    reason: str
    brand_id: int = 0


def slot_for(user_id: int, destination: Destination, event: Event, reason: str, at: float) -> Slot:
    return Slot(user_id, destination, at, burst_of(event) if reason == DELAY else None)


def open_digests(tx: Tx, openings: Mapping[Slot, Opening]) -> dict[Slot, int]:
    """The open digest of each slot. One that is missing is made."""

    def find(slots: Collection[Slot]) -> dict[Slot, int]:
        rows = tx.rows(_OPEN, users={slot.user_id for slot in slots}) if slots else ()
        ids = {row[:-1]: row[-1] for row in rows}
        keys = {slot: (slot.user_id, slot.destination.id, slot.at, slot.burst_of) for slot in slots}
        return {slot: ids[key] for slot, key in keys.items() if key in ids}

    found = find(openings)
    missing = [slot for slot in openings if slot not in found]
    # Other waits end at a time of the reader's own.
    shared = [slot for slot in missing if slot.at > tx.now and openings[slot].reason in (DIGEST, QUIET_HOURS)]
    turns = dict(zip(shared, take_turns(tx, [(slot.at, openings[slot].brand_id) for slot in shared]), strict=True))
    new = [
        NewDelivery(
            DIGEST,
            slot.user_id,
            slot.destination,
            Priority.BULK if slot.burst_of is None else Priority.SMALL,
            state="held",
            reason=openings[slot].reason,
            held_until=turns.get(slot, slot.at),
            counted_at=slot.at,
            burst_of=slot.burst_of,
        )
        for slot in missing
    ]
    record_deliveries(tx, new)
    # The next sweep may come too late for a short wait.
    for channel in {slot.destination.channel for slot in missing if slot.at < tx.now + MINUTE}:
        tx.wake(send_job(channel))
    return found | find(missing)


def keep_one_portion(tx: Tx, claimed: Sequence[Row]) -> Sequence[Row]:
    """Puts the other digests back. A flood's are slow to build, and urgent mail must get its turn between them."""
    digests = [row.id for row in claimed if row.kind == DIGEST]
    if len(digests) < 2 or not (later := digests[len(next(in_portions(tx, digests))) :]):
        return claimed
    # They keep their order, ahead of the digests that have not been claimed yet.
    moments = {id: str(ahead) for ahead, id in enumerate(reversed(later))}
    tx.execute(_PUT_BACK, ids=moments, moments=moments, now=tx.now)
    return [row for row in claimed if row.id not in moments]


def release_claimed(tx: Tx, rows: Sequence[Row]) -> None:
    """What is claimed is no longer held, and a claimed digest is sealed. One that is late counts from now."""
    forget_steps(tx, [row.id for row in rows if row.kind == DIGEST and row.data])
    held = [row for row in rows if row.state == "held"]
    for reason in {row.reason for row in held if row.kind == DIGEST}:
        digests = [row.id for row in held if row.kind == DIGEST and row.reason == reason]
        sealed = {"sealed": True, "held_for": reason}
        tx.execute(_UPDATE, ids=digests, state="queued", reason=None, data=sealed, counted_at=tx.now)
    if others := [row.id for row in held if row.kind != DIGEST]:
        tx.execute(_UPDATE, ids=others, state="queued", reason=None)


def take_off_time(tx: Tx, ids: Collection[int]) -> None:
    """While steps move their items, these digests are not claimed, take no new items and take no room."""
    if ids:
        tx.execute(_UPDATE, ids=ids, due_at=None, counted_at=None, lease=None)


def give_time(tx: Tx, ids: Collection[int], at: float) -> None:
    """The reverse of `take_off_time`."""
    for channel in set(tx.column(_GIVE_TIME, ids=ids, due_at=at, counted_at=at)) if ids else ():
        tx.wake(send_job(channel))


def skip_items(tx: Tx, reasons: Mapping[int, str]) -> None:
    by_reason = defaultdict(list)
    for id, reason in reasons.items():
        by_reason[reason].append(id)
    for reason, ids in by_reason.items():
        tx.execute(_UPDATE_HELD, ids=ids, state="skipped", reason=reason, digest_id=None, updated_at=tx.now)


def skip_retracted(tx: Tx, seqs: Select[int]) -> None:
    """A digest that a worker holds may be leaving this moment, so its items wait until it has been settled."""
    retracted = _SKIP_RETRACTED.where(_d.event_seq.in_(seqs))
    tx.execute(retracted.values(state="skipped", reason="retracted", due_at=None, digest_id=None, updated_at=tx.now))
