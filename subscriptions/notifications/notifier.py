"""Takes one channel's due deliveries to its transport: decides again, words each message, and holds what must wait."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from operator import attrgetter

from sqlalchemy import select

from hub_core.db.transaction import Row, Tx
from hub_core.messages import Envelope
from hub_core.outbox.consumer import Claim, Ended
from hub_core.outbox.deliveries import DIGEST, TRANSACTIONAL, Priority
from hub_core.outbox.outcome import Outcome
from hub_core.outbox.pause import PUT_BACK
from hub_core.outbox.queue import Capacity, Lease
from hub_core.outbox.transport import Transport
from hub_core.settings import RateLimit
from subscriptions.notifications.digests.merging import merge_overdue, take_merging_step
from subscriptions.notifications.digests.settling import settle_items, take_settling_step
from subscriptions.notifications.digests.steps import HAS_STEPS, ITEMS_A_STEP, first_step, record_progress
from subscriptions.notifications.digests.store import keep_one_portion, release_claimed
from subscriptions.notifications.transactional.secrets import erase_secrets_if_sent
from subscriptions.notifications.waiting import DEFERRED, HAS_STALE_TIMES, defer, retime_some, take_retiming_step

# As a number of items.
_COST_OF_A_STEP = 25
_HAS_UPKEEP = select(HAS_STALE_TIMES | HAS_STEPS)

Composer = Callable[[Tx, Sequence[Row]], Sequence[Envelope | Outcome]]
"""Gives, for each delivery of one kind, its envelope or why there is none. It is asked at the moment of sending."""


class Notifier:
    """The outbox's consumer for a channel that reaches people."""

    def __init__(
        self, transport: Transport, composers: Mapping[str, Composer], reader_rate: Sequence[RateLimit]
    ) -> None:
        self.queue = transport.queues[Priority.DIRECT]
        self.lane_width = transport.sends_at_once
        self.max_unsettled = transport.max_unsettled
        self._transport = transport
        self._composers = composers
        self._reader_rate = reader_rate

    def has_work(self, tx: Tx, by: float) -> bool:
        has_due = self._transport.has_work(tx, by) and not self._transport.is_paused(tx)
        return has_due or bool(tx.scalar(_HAS_UPKEEP))

    def claim(self, tx: Tx, lease: Lease, capacity: Capacity, held: int) -> Claim:
        has_more = tx.scalar(_HAS_UPKEEP) and retime_some(tx, self._reader_rate) | self._take_steps(tx)
        if self._transport.is_paused(tx):
            return Claim([], tx.now if has_more else None, paused=True)
        claim = self._transport.claim(tx, lease, capacity, held)
        rows = merge_overdue(tx, self._reader_rate, claim.rows, self._transport.is_catching_up)
        # By id, a reader's messages leave in the order in which they were queued.
        rows = sorted(keep_one_portion(tx, rows), key=attrgetter("priority", "id"))
        release_claimed(tx, rows)
        return claim._replace(rows=rows, next_due=tx.now if has_more or len(rows) < len(claim.rows) else claim.next_due)

    def _take_steps(self, tx: Tx) -> bool:
        """As many as suit one commit. Answers whether there may be more."""
        room = ITEMS_A_STEP
        while room > 0 and (first := first_step(tx)):
            id, step = first
            if step.action == "merge":
                progress = take_merging_step(tx, step)
            elif step.action == "retime":
                progress = take_retiming_step(tx, self._reader_rate, step)
            else:
                progress = take_settling_step(tx, self._reader_rate, step)
            record_progress(tx, id, progress)
            room -= progress.items + _COST_OF_A_STEP
        return room <= 0

    def prepare(self, tx: Tx, rows: Sequence[Row]) -> list[Envelope | Outcome]:
        if self._transport.is_paused(tx):
            return [PUT_BACK] * len(rows)
        by_kind = defaultdict(list)
        for row in rows:
            by_kind[row.kind].append(row)
        composed: dict[int, Envelope | Outcome] = {}
        for kind, same in by_kind.items():
            composed.update(zip([row[0] for row in same], self._composers[kind](tx, same), strict=True))
        envelopes = []
        for row in rows:
            if isinstance(each := composed[row[0]], Envelope):
                each.delivery_id, each.attempts = row[0], row.attempts
                envelopes.append(each)
        composed.update(self._transport.prepare(tx, envelopes))
        return [composed[row[0]] for row in rows]

    def slots(self, lane: str) -> AbstractAsyncContextManager[None]:
        return self._transport.slots(lane)

    def send(self, payload: Envelope) -> Awaitable[Outcome]:
        return self._transport.send(payload)

    def is_routine(self, ended: Ended[Envelope]) -> bool:
        return self._transport.is_routine(ended) and ended.row.kind not in (DIGEST, TRANSACTIONAL)

    def record(self, tx: Tx, ended: Sequence[Ended[Envelope]]) -> None:
        self._transport.record(tx, ended)
        if digests := [each for each in ended if each.row.kind == DIGEST]:
            settle_items(tx, self._reader_rate, digests)
        if seqs := {each.row.event_seq for each in ended if each.row.kind == TRANSACTIONAL}:
            erase_secrets_if_sent(tx, seqs)
        if deferred := [each.row for each in ended if each.outcome is DEFERRED]:
            defer(tx, self._reader_rate, deferred)
