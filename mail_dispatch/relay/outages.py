"""Probes a relay that is plainly in trouble, without hammering it, and catches up once it is back.

It is probed in rounds. A round tries the oldest waiting mail alone, so that mail keeps its order if the relay is back.
Then it tries what is due, in case the trouble is with that one mail.

A relay may keep its own words for a few addresses. Those pause no one, and their mail is judged by itself if it is
refused again right after the relay took other mail.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, select

from hub_core.clock import HOUR
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.hourly_stats import add_to_stats
from hub_core.outbox.consumer import Ended
from hub_core.outbox.deliveries import (
    IS_UNCLAIMED,
    IS_WAITING,
    MAIL,
    RELAY_SUSPECTED,
    RELAY_TROUBLE,
    RELAY_UNREACHABLE,
    WAITS_FOR_RELAY,
    Priority,
    deliveries,
)
from hub_core.outbox.outcome import Outcome, Retry
from hub_core.outbox.queue import CLAIM_SIZE, Lease, Queue
from mail_dispatch.relay.state import ADDRESSES_IN_A_RUN, RelayState
from mail_dispatch.smtp.errors import DEFERRED, REJECTED, may_concern_one_address

# Short enough that mail moves soon after the relay, or its setting, is mended.
_LONGEST_PAUSE = 25
_FAILURES_BEFORE_PAUSE = 10

_d = deliveries.c

_OLDEST = (
    select(_d.id, _d.lease, _d.due_at).where(WAITS_FOR_RELAY, _d.reason != RELAY_SUSPECTED).order_by(_d.id).limit(1)
)
_IS_IN_FLIGHT = select(_d.id).where(_d.id == bindparam("delivery"), _d.lease.is_not(None), _d.due_at > bindparam("now"))
_NEXT_WAITING = select(_d.id).where(WAITS_FOR_RELAY, _d.id > bindparam("after")).order_by(_d.id).limit(CLAIM_SIZE)
_SOME_ADDRESSES = (
    select(_d.destination).distinct().where(WAITS_FOR_RELAY, _d.reason == RELAY_TROUBLE).limit(ADDRESSES_IN_A_RUN)
)
_STILL_REFUSED = select(_d.id).where(one_of(_d.id, "ids"), IS_UNCLAIMED, _d.reason == RELAY_TROUBLE)
_QUEUE = Queue(deliveries)
_BRING_FORWARD = (
    deliveries.update().where(one_of(_d.id, "ids"), IS_WAITING, _d.lease.is_(None)).values(due_at=_d.created_at)
)


def paused_until(state: RelayState) -> float:
    """For all mail."""
    # Each round tries the oldest mail again, and one mail that keeps failing should hold up no other.
    return state.next_round_at if state.is_widespread and state.failures - state.rounds >= _FAILURES_BEFORE_PAUSE else 0


def pause_after(rounds: int, schedule: Sequence[float]) -> float:
    return min(schedule[min(rounds, len(schedule) - 1)], _LONGEST_PAUSE)


def note_answer(state: RelayState, answer: Ended[Any], now: float, schedule: Sequence[float]) -> None:
    outcome = answer.outcome
    if outcome.retry is Retry.ENDLESS:
        if not state.failures:
            state.outage_began_at, state.next_round_at = answer.ended_at, now + pause_after(0, schedule)
        state.failures += 1
        state.failure_reply = outcome.response
        state.is_widespread |= outcome.reason == RELAY_UNREACHABLE
    # Sends overlap, and a mail that was under way when the trouble began shows nothing.
    elif state.failures and outcome.reason != RELAY_TROUBLE and answer.began_at >= state.outage_began_at:
        if is_last_try_due := may_concern_one_address(state.failure_reply or ""):
            if outcome.reason:
                return
            state.outage_ended_at, state.has_sent_waiting_mail = now, False
        # One mail that is refused while others pass would otherwise be tried again after each of them.
        if is_last_try_due or state.rounds or paused_until(state) or state.probe_id:
            state.catch_up_after = 0
        _clear(state)


def note_spread(tx: Tx, state: RelayState) -> None:
    if state.failures and not state.is_widespread:
        state.is_widespread = len(tx.column(_SOME_ADDRESSES)) == ADDRESSES_IN_A_RUN


def is_readers_own(state: RelayState, answer: Ended[Any]) -> bool:
    """Whether a refusal in the relay's own words has proved to be about its address."""
    row, reply = answer.row, answer.outcome.response or ""
    if answer.outcome.retry is not Retry.ENDLESS or not may_concern_one_address(reply):
        return False
    if row.reason == DEFERRED:
        return bool(reply == row.last_response)
    # If some of what waited has gone, the relay was in trouble, and may be so again.
    is_last_try = row.reason == RELAY_TROUBLE and row.updated_at <= state.outage_ended_at <= answer.began_at
    return is_last_try and not state.has_sent_waiting_mail


def settle_as_readers_own(tx: Tx, answers: Sequence[Ended[Any]], schedule: Sequence[float]) -> None:
    """These have just been settled as the relay's trouble, so the attempt and the reply are on record."""
    deferred, rejected = Outcome("queued", DEFERRED, retry=Retry.SCHEDULED), Outcome("failed", REJECTED)
    lease = Lease(0, tx.now)
    rows = _QUEUE.take(tx, lease, tx.column(_STILL_REFUSED, ids=[each.row.id for each in answers]))
    ended = [(row, deferred if row.last_response.startswith("4") else rejected) for row in rows]
    failed = _QUEUE.settle(tx, lease.holder, ended, schedule)["failed"]
    add_to_stats(tx, {f"{MAIL} failed": failed, f"{MAIL} queued": -failed})


def is_probing(tx: Tx, state: RelayState) -> bool:
    return state.probe_id is not None and tx.row(_IS_IN_FLIGHT, delivery=state.probe_id, now=tx.now) is not None


def begin_round(tx: Tx, state: RelayState) -> int | None:
    """Answers the delivery to try first. If none waits for the relay any more, its trouble is forgotten."""
    if (oldest := tx.row(_OLDEST)) is None:
        _clear(state)
    elif oldest.lease is None or oldest.due_at <= tx.now:
        state.probe_id = oldest.id
    return state.probe_id


def end_round(state: RelayState, now: float, schedule: Sequence[float]) -> None:
    state.probe_id = None
    if state.failures and state.next_round_at <= now:
        state.rounds += 1
        state.next_round_at = now + pause_after(state.rounds, schedule)


def catch_up_some(tx: Tx, state: RelayState) -> None:
    """Makes the mail that waited for the relay due, in the order in which it was queued. Urgent mail is first."""
    waiting = _NEXT_WAITING.where(_d.reason != RELAY_SUSPECTED) if state.run_reply else _NEXT_WAITING
    if state.catch_up_after == 0:
        is_urgent = (_d.channel == MAIL) & (_d.priority == Priority.URGENT.value)
        bring_forward(tx, tx.column(waiting.where(is_urgent), after=0))
    ids = tx.column(waiting, after=state.catch_up_after)
    bring_forward(tx, ids)
    state.catch_up_after = ids[-1] if len(ids) == CLAIM_SIZE else None


def sparing_wait(age: float) -> float:
    """Between probes that may reach a reader twice, or come back as a bounce."""
    return min(age / 2, HOUR)


def bring_forward(tx: Tx, ids: Sequence[int]) -> None:
    tx.execute(_BRING_FORWARD, ids=ids)


def _clear(state: RelayState) -> None:
    state.failures, state.failure_reply, state.rounds, state.next_round_at, state.probe_id = 0, None, 0, 0, None
    state.is_widespread = False
