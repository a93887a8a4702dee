"""Works through a consumer's due rows: claim a batch, send with no transaction open, settle in groups."""

import asyncio
import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Generic, NamedTuple
from weakref import WeakValueDictionary

from hub_core.db.counters import read_counters
from hub_core.db.database import Database
from hub_core.db.transaction import Row, Tx
from hub_core.db.watch import Watch
from hub_core.errors import Unavailable
from hub_core.hourly_stats import add_to_stats
from hub_core.outbox.consumer import Claim, Consumer, Ended, Payload
from hub_core.outbox.deliveries import deliveries
from hub_core.outbox.lane import Claimed, Lane
from hub_core.outbox.looks import Looks
from hub_core.outbox.outcome import INTERNAL_ERROR, Outcome, try_again
from hub_core.outbox.pause import PUT_BACK
from hub_core.outbox.queue import CLAIM_SIZE, Capacity, Lease
from hub_core.outbox.settling import Settling
from hub_core.run import Run

log = logging.getLogger(__name__)

LEASE_SECONDS = 15
_RENEW_EVERY = 5
_MAX_HELD = 5000
_SETTLE_WITHIN = 0.04
_RECHECK_SIZE = 64


class _ClaimResult(NamedTuple):
    lease: Lease
    claim: Claim
    lost: set[int]


class Drain(Generic[Payload]):
    """One run over one consumer's queue. It ends when nothing is held and nothing falls due soon."""

    def __init__(
        self, consumer: Consumer[Payload], database: Database, watch: Watch, schedule: Sequence[float], run: Run
    ) -> None:
        self._consumer = consumer
        self._database = database
        self._is_delivering = consumer.queue.table is deliveries
        # Other work, such as a task, may post events or change access.
        self._write = database.delivery.write if self._is_delivering else database.write
        self._watch = watch
        self._looks = Looks(watch)
        self._run = run
        self._lease = Lease(secrets.randbits(62), 0)
        self._lanes: dict[str, Lane[Payload]] = {}
        self._is_taking_turn = False
        self._held: set[int] = set()
        self._settling = Settling(consumer, database, schedule, self._lease.holder)
        self._unsent: list[Row] = []
        self._senders: set[asyncio.Task[None]] = set()
        self._busy_destinations: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def until_idle(self) -> None:
        try:
            while True:
                self._run.woken.clear()
                self._run.cancel_wake()
                self._is_taking_turn = True
                try:
                    claim = await self._take_turn()
                except Unavailable:
                    if not self._held:
                        raise
                    # What was sent stays in memory until it can be recorded, so that it is not sent again.
                    await asyncio.sleep(1)
                    continue
                self._is_taking_turn = False
                self._plan_settling()
                if self._unsent or len(claim.rows) >= CLAIM_SIZE or (self._held and self._is_time_to_renew()):
                    continue
                wait = None if claim.next_due is None else claim.next_due - self._database.clock.now()
                if not self._held and self._run.may_end(wait, throttled=claim.throttled):
                    return
                await self._run.rest(_RENEW_EVERY if wait is None else min(wait, _RENEW_EVERY))
        finally:
            self._settling.cancel()
            for sender in self._senders:
                sender.cancel()

    async def _take_turn(self) -> Claim:
        if self._run.stopping:
            self._hand_back_waiting()
        renews = self._is_time_to_renew()
        # A renewal changes all the rows that are held, and so could deadlock with their settling.
        async with self._settling.turn(is_alone=renews) as ended:
            unsent = self._unsent[:]
            held = self._held.difference([each.row[0] for each in ended], [row[0] for row in unsent])
            capacity = self._capacity(len(held))
            self._lease, claim, lost = await self._write(self._settle_and_claim, ended, unsent, held, capacity, renews)
        del self._unsent[: len(unsent)]
        self._held = held
        if claim.paused or lost:
            self._hand_back_waiting()
        await self._enqueue([row for row in claim.rows if row[0] not in held])
        return claim

    def _capacity(self, held: int) -> Capacity:
        self._lanes = {name: lane for name, lane in self._lanes.items() if not lane.is_forgettable}
        return Capacity(
            total=0 if self._run.stopping else _MAX_HELD - held,
            lanes={name: lane.capacity() for name, lane in self._lanes.items()},
            new_lane=2 * self._consumer.lane_width,
        )

    def _plan_settling(self) -> None:
        if self._is_time_to_settle():
            self._run.woken.set()
        elif self._settling.ended:
            self._run.wake_in(_SETTLE_WITHIN)

    def _is_time_to_settle(self) -> bool:
        is_short_of_room = self._settling.for_the_turn >= self._consumer.max_unsettled // 2
        return is_short_of_room or len(self._settling.ended) >= max(min(len(self._held), CLAIM_SIZE // 2), 1)

    def _is_time_to_renew(self) -> bool:
        return self._lease.until - self._database.clock.now() <= LEASE_SECONDS - _RENEW_EVERY

    def _settle_and_claim(
        self, tx: Tx, ended: list[Ended[Payload]], unsent: list[Row], held: set[int], capacity: Capacity, renews: bool
    ) -> _ClaimResult:
        queue, lease, lost = self._consumer.queue, self._lease, set[int]()
        counts = self._settling.settle(tx, ended)
        if ended:
            self._consumer.record(tx, ended)
        queue.release(tx, lease, unsent)
        if renews or not held:
            lease = Lease(lease.holder, tx.now + LEASE_SECONDS)
            lost = held.difference(queue.renew(tx, lease, held)) if held else lost
        claim = self._consumer.claim(tx, lease, capacity, len(held))
        add_to_stats(tx, counts)
        return _ClaimResult(lease, claim, lost)

    def _hand_back_waiting(self) -> None:
        for lane in self._lanes.values():
            self._unsent += [claimed.row for claimed in lane.waiting]
            lane.waiting.clear()

    async def _enqueue(self, rows: Sequence[Row]) -> None:
        batch: list[Claimed[Payload]] = [Claimed(row) for row in rows]
        self._held.update(row[0] for row in rows)
        if batch:
            # Should this fail, the senders prepare the rows when they reach them.
            with suppress(Unavailable):
                await self._prepare(batch)
        for claimed in batch:
            name = claimed.row.lane
            if name not in self._lanes:
                self._lanes[name] = Lane(self._consumer.slots(name), 2 * self._consumer.lane_width)
            self._lanes[name].waiting.append(claimed)
        for lane in self._lanes.values():
            for _ in range(min(len(lane.waiting), self._consumer.lane_width - lane.senders)):
                lane.add_sender()
                sender = asyncio.create_task(self._send_from(lane))
                self._senders.add(sender)
                sender.add_done_callback(self._senders.discard)

    async def _prepare(self, batch: list[Claimed[Payload]]) -> None:
        rows = [claimed.row for claimed in batch]
        results: Sequence[Payload | Outcome]
        try:
            revision, results = await self._database.read(
                lambda tx: (read_counters(tx).revision, self._consumer.prepare(tx, rows))
            )
        except Unavailable:
            raise
        except Exception as error:
            if len(batch) > 1:
                for claimed in batch:
                    await self._prepare([claimed])
                return
            revision, results = (await self._watch.current()).revision, [_own_fault(error)]
        for claimed, result in zip(batch, results, strict=True):
            claimed.prepared, claimed.revision = result, revision

    async def _send_from(self, lane: Lane[Payload]) -> None:
        try:
            while lane.waiting:
                async with lane.slots:
                    await self._settling.room.acquire()
                    claimed = await self._next_checked(lane)
                    if claimed is None:
                        self._settling.room.release()
                        return
                    is_ordered = self._is_delivering and claimed.row.destination_id
                    self._settling.add(await (self._attempt_in_order if is_ordered else self._attempt)(claimed))
                lane.done += 1
                if not self._is_taking_turn and (len(self._settling.ended) == 1 or self._is_time_to_settle()):
                    self._plan_settling()
        finally:
            lane.remove_sender()

    async def _next_checked(self, lane: Lane[Payload]) -> Claimed[Payload] | None:
        """The lane's next row, judged on what the database holds at this moment."""
        try:
            revision, now = (await self._looks.next_answer()).revision, self._database.clock.now()
            while lane.waiting and lane.waiting[0].is_stale(revision, now):
                async with lane.preparing:
                    if lane.waiting and lane.waiting[0].is_stale(revision, now):
                        await self._prepare(list(islice(lane.waiting, _RECHECK_SIZE)))
        except Unavailable:
            return None
        if self._database.clock.now() >= self._lease.until:
            # Another worker may have the rows by now. The next turn finds out.
            self._run.woken.set()
            return None
        return lane.waiting.popleft() if lane.waiting else None

    async def _attempt_in_order(self, claimed: Claimed[Payload]) -> Ended[Payload]:
        """A browser or a chat gets one message at a time, so that an older one cannot arrive last."""
        destination = claimed.row.destination_id
        must_wait = destination in self._busy_destinations
        async with self._busy_destinations.setdefault(destination, asyncio.Lock()):
            if must_wait and not await self._check_again(claimed):
                return Ended(claimed.row, None, PUT_BACK)
            return await self._attempt(claimed)

    async def _check_again(self, claimed: Claimed[Payload]) -> bool:
        """Access may have ended while it waited. Answers whether this worker can go on with it."""
        try:
            if claimed.is_stale((await self._watch.current()).revision, self._database.clock.now()):
                await self._prepare([claimed])
        except Unavailable:
            return False
        return not self._run.stopping and self._database.clock.now() < self._lease.until

    async def _attempt(self, claimed: Claimed[Payload]) -> Ended[Payload]:
        prepared = claimed.prepared
        assert prepared is not None
        if isinstance(prepared, Outcome):
            return Ended(claimed.row, None, prepared)
        began_at = self._database.clock.now()
        try:
            outcome = await self._consumer.send(prepared)
        except Exception as error:
            outcome = _own_fault(error)
        return Ended(claimed.row, prepared, outcome, began_at, self._database.clock.now())


def _own_fault(error: Exception) -> Outcome:
    log.error("One piece of work failed, and will be tried again", exc_info=error)
    return try_again(INTERNAL_ERROR, f"{type(error).__name__} in Starfeed; see its log")
