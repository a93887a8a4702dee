"""Ends the items of a digest as it has ended. Once it has gone, those that did not fit move to a new digest.

A mail has one brand, which is known only as it leaves, so the items of other brands move on too, after
the first attempt.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import bindparam, case, literal_column, select

from hub_core.clock import MINUTE
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.messages import Envelope
from hub_core.outbox.consumer import Ended
from hub_core.outbox.deliveries import IS_HELD, deliveries
from hub_core.outbox.enqueue import held_for
from hub_core.outbox.outcome import Outcome
from hub_core.settings import RateLimit
from subscriptions.destinations import Destination
from subscriptions.notifications.decide import GATHERED
from subscriptions.notifications.digests.loading import count_fitting, some_items
from subscriptions.notifications.digests.steps import ITEMS_A_STEP, Progress, Step, add_steps
from subscriptions.notifications.digests.store import Opening, Slot, open_digests, skip_items
from subscriptions.notifications.flood_history import load_schedules
from subscriptions.notifications.flood_limit import Schedule

PAST_CAP = "past_cap"
# Each mail reads all items of its digest, so a backlog is spread over digests of this size, a minute apart.
_MOST_FOLLOWING = 1000
_MOST_AT_ONCE = 4 * ITEMS_A_STEP

_d = deliveries.c
_UPDATE = deliveries.update().where(one_of(_d.id, "ids"))
_digest = deliveries.alias("digest")
# One that is being merged or re-timed has no time either.
_HAS_ENDED = _digest.c.due_at.is_(None) & _digest.c.state.not_in([literal_column("'held'"), literal_column("'queued'")])
_END_WITH_DIGEST = (
    deliveries.update()
    .where(one_of(_digest.c.id, "digests"), _HAS_ENDED, _d.digest_id == _digest.c.id, IS_HELD)
    .values({name: _digest.c[name] for name in ("state", "reason", "last_response", "destination", "updated_at")})
    .values(attempts=_digest.c.attempts)
)
# With both sides narrowed, no stale statistics can lead PostgreSQL through all held mail for each digest.
_END_ALL = _END_WITH_DIGEST.where(one_of(_d.digest_id, "same"))
_END_SOME = _END_WITH_DIGEST.where(one_of(_d.id, "ids"))
_GONE = ("sent", "saved")
_END_COUNTED = _END_SOME.values(reason=case((_digest.c.state.in_(_GONE), PAST_CAP), else_=_digest.c.reason))
_TRIED = select(deliveries, _d.state.in_(_GONE).label("has_gone")).where(one_of(_d.id, "ids"))
_MOVE = _UPDATE.where(IS_HELD, _d.digest_id == bindparam("former"))


class NotShown(NamedTuple):
    """The items that a digest did not show, by delivery id."""

    left_out: Mapping[str, Sequence[int]]
    """By the reason."""
    past_cap: Sequence[int] = ()
    """Only counted."""
    following: Sequence[int] = ()
    """For a further digest, the most urgent first."""
    other_brands: Sequence[int] = ()


@dataclass(slots=True, kw_only=True)
class DigestEnvelope(Envelope):
    not_shown: NotShown


@dataclass(slots=True, frozen=True, kw_only=True)
class NothingLeft(Outcome):
    """A digest is skipped, because each of its items is."""

    not_shown: NotShown


def settle_items(tx: Tx, limits: Sequence[RateLimit], digests: Sequence[Ended[Envelope]]) -> None:
    """The items of a digest that will be tried again stay held."""
    known = {each.row.id: _not_shown(each) for each in digests}
    unfinished = [id for id, each in known.items() if each.following or each.other_brands]
    tried = tx.rows(_TRIED, ids=unfinished) if unfinished else ()
    moving = {digest.id: _moving_on(digest, known[digest.id]) for digest in tried}
    few = count_fitting(tx, [[id] for id in known], _MOST_AT_ONCE)
    for large in (each.row for each in digests[few:]):
        add_steps(tx, list(_steps_for(large, known.pop(large.id), moving.get(large.id, ()))))
    if tried := [digest for digest in tried if digest.id in known]:
        schedules = load_schedules(tx, limits, {digest.user_id for digest in tried})
        for digest in tried:
            for minutes, ids in enumerate(moving[digest.id]):
                _carry_over(tx, limits, schedules[digest.user_id, digest.destination_id], digest, ids, minutes)
    if known:
        _end_at_once(tx, known)


def take_settling_step(tx: Tx, limits: Sequence[RateLimit], step: Step) -> Progress:
    digest_id, ids = step.digest_id, step.data.get("ids", ())
    if step.action == "skip":
        skip_items(tx, dict.fromkeys(ids, step.data["reason"]))
    elif step.action == "carry_over":
        for digest in tx.rows(_TRIED, ids=[digest_id]):
            schedule = load_schedules(tx, limits, [digest.user_id])[digest.user_id, digest.destination_id]
            _carry_over(tx, limits, schedule, digest, ids, step.data["minutes"])
    elif step.action == "count":
        tx.execute(_END_COUNTED, digests=[digest_id], ids=ids)
    else:
        ids = [item.id for item in some_items(tx, [digest_id], ITEMS_A_STEP)]
        ended = tx.execute(_END_SOME, digests=[digest_id], ids=ids).rowcount
        return Progress(ended, step.data if ended == ITEMS_A_STEP else None)
    return Progress(len(ids))


def _not_shown(ended: Ended[Envelope]) -> NotShown:
    told = ended.payload or ended.outcome
    return told.not_shown if isinstance(told, DigestEnvelope | NothingLeft) else NotShown({})


def _moving_on(digest: Row, rest: NotShown) -> list[Sequence[int]]:
    """The items of each further digest. Other brands do not share its fate, since the relay may refuse one From."""
    return _parts([*(rest.following if digest.has_gone else ()), *rest.other_brands], _MOST_FOLLOWING)


def _end_at_once(tx: Tx, digests: Mapping[int, NotShown]) -> None:
    skip_items(tx, {id: reason for each in digests.values() for reason, ids in each.left_out.items() for id in ids})
    if past_cap := [id for each in digests.values() for id in each.past_cap]:
        tx.execute(_END_COUNTED, digests=list(digests), ids=past_cap)
    tx.execute(_END_ALL, digests=list(digests), same=list(digests))


def _steps_for(digest: Row, not_shown: NotShown, moving: Sequence[Sequence[int]]) -> Iterator[Step]:
    whose = digest.user_id, digest.id
    for reason, skipped in not_shown.left_out.items():
        yield from (Step("skip", *whose, {"ids": ids, "reason": reason}) for ids in _parts(skipped, ITEMS_A_STEP))
    for minutes, ids in enumerate(moving):
        yield Step("carry_over", *whose, {"ids": ids, "minutes": minutes})
    yield from (Step("count", *whose, {"ids": ids}) for ids in _parts(not_shown.past_cap, ITEMS_A_STEP))
    yield Step("end", *whose, {})


def _parts(ids: Sequence[int], size: int) -> list[Sequence[int]]:
    return [list(ids[first : first + size]) for first in range(0, len(ids), size)]


def _carry_over(
    tx: Tx, limits: Sequence[RateLimit], schedule: Schedule, gone: Row, item_ids: Sequence[int], minutes: int
) -> None:
    service, reason = gone.lane if gone.destination_id else None, held_for(gone)
    destination = Destination(gone.destination, gone.channel, gone.destination_id, service=service)
    # What a flood left over keeps an even pace, or it would use all the room the moment that there is some.
    pause = min((limit.seconds / limit.mails for limit in limits), default=0) if reason == GATHERED else 0
    wanted = tx.now + pause + minutes * MINUTE
    at = schedule.digest_from(wanted)
    has_room = schedule.room_from(wanted) == wanted
    slot = Slot(gone.user_id, destination, at, gone.burst_of if has_room else None)
    schedule.add_digest(at, slot.burst_of)
    digest_id = open_digests(tx, {slot: Opening(reason if has_room else GATHERED)})[slot]
    move = _MOVE if has_room else _MOVE.values(reason=GATHERED)
    tx.execute(move, ids=item_ids, former=gone.id, digest_id=digest_id)
