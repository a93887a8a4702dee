"""The transport for mail: within the quotas, past the suppressions, to the relay or the Maildir."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from weakref import WeakValueDictionary

from sqlalchemy import bindparam

from hub_core.addresses import comparable, routable
from hub_core.auth.signing import Signer
from hub_core.clock import Clock
from hub_core.db.transaction import Tx
from hub_core.hourly_stats import add_to_stats
from hub_core.messages import Envelope
from hub_core.outbox.backoff import has_failed
from hub_core.outbox.consumer import Claim, Ended
from hub_core.outbox.deliveries import MAIL, SUPPRESSED, Priority, deliveries
from hub_core.outbox.outcome import Outcome, skipped
from hub_core.outbox.pause import is_mail_paused
from hub_core.outbox.queue import Capacity, Lease
from hub_core.outbox.transport import Transport
from hub_core.settings import Settings
from mail_dispatch import quota
from mail_dispatch.attachments import EncodedAttachments
from mail_dispatch.bounces.hosted import tag_for
from mail_dispatch.bounces.mail_ids import mail_id
from mail_dispatch.dkim.setup import load_dkim
from mail_dispatch.maildir import LocalMailbox
from mail_dispatch.mime import MimeWriter
from mail_dispatch.relay.monitor import RelayMonitor
from mail_dispatch.secrecy import codes_only
from mail_dispatch.smtp.errors import CONNECTION_LOST, judged_for_brand
from mail_dispatch.smtp.pool import SmtpPool
from mail_dispatch.suppression import dead_among, suppressed_among
from mail_dispatch.templating.mail import apply_templates, with_fault

_READDRESS = deliveries.update().where(deliveries.c.id == bindparam("delivery"))


class Dispatcher(Transport):
    def __init__(self, settings: Settings, clock: Clock, signer: Signer) -> None:
        super().__init__(MAIL, settings.smtp_connections)
        self._settings = settings
        self._clock = clock
        self._signer = signer
        self._writer = MimeWriter(settings.mail_from, signer, settings.reply_address)
        self._tag = tag_for(settings.relay.host) if settings.relay else ""
        self._dkim = load_dkim(settings)
        self._attachments = EncodedAttachments()
        self._relay = RelayMonitor(settings.retry_schedule)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._sink = (
            SmtpPool(settings.relay, routable(settings.mail_from.address), settings.smtp_ehlo_name, clock)
            if settings.relay
            else LocalMailbox(settings.maildir)
        )

    def is_paused(self, tx: Tx) -> bool:
        return is_mail_paused(tx)

    def has_work(self, tx: Tx, by: float) -> bool:
        return super().has_work(tx, by) or self._relay.has_work(tx, by)

    def claim(self, tx: Tx, lease: Lease, capacity: Capacity, held: int) -> Claim:
        if self._settings.mail_rate:
            quota.spend_lapsed_reservations(tx)
        claim = self._claim_within_quota(tx, lease, capacity, held)
        if self._settings.mail_rate:
            quota.reserve(tx, lease, held + len(claim.rows))
        return claim

    def prepare(self, tx: Tx, envelopes: Sequence[Envelope]) -> dict[int, Outcome]:
        apply_templates(tx, envelopes)
        if not (suppressed := suppressed_among(tx, [each.address for each in envelopes])):
            return {}
        dead = dead_among(tx, suppressed)
        return {
            each.delivery_id: skipped(SUPPRESSED)
            for each in envelopes
            if comparable(each.address) in (dead if each.message.kind.must_arrive else suppressed)
        }

    async def send(self, envelope: Envelope) -> Outcome:
        message = envelope.message
        if not (self.is_catching_up or message.attachments):
            return await self._hand_over(envelope)
        async with AsyncExitStack() as stack:
            if self.is_catching_up and not message.kind.must_arrive:
                # A reader has many mails waiting after an outage, and parallel connections would shuffle them.
                await stack.enter_async_context(self._turns.setdefault(envelope.address, asyncio.Lock()))
            attached: Sequence[bytes] = ()
            if message.attachments:
                attached = await stack.enter_async_context(self._attachments.parts(message.attachments))
            return await self._hand_over(envelope, attached)

    def is_routine(self, ended: Ended[Envelope]) -> bool:
        """It went at the first try, to the address on record. Until `record`, the quota has it as reserved."""
        row, envelope = ended.row, ended.payload
        if envelope is None or ended.outcome.state != "sent":
            return False
        return row.reason is None and row.destination == envelope.address

    def record(self, tx: Tx, ended: Sequence[Ended[Envelope]]) -> None:
        tried = [(each.row, each.payload.address, each.outcome) for each in ended if each.payload]
        gone = sum(_may_have_gone(outcome) for _, _, outcome in tried)
        quota.spend(tx, gone, tx.now)
        quota.note_vain_tries(tx, len(tried) - gone)
        moved = [{"delivery": row.id, "destination": to} for row, to, _ in tried if to != row.destination]
        tx.execute_many(_READDRESS, moved)
        if waiting := self._relay.record(tx, ended, {row[0]: to for row, to, _ in tried}):
            self._count_as_queued(tx, [each for each in ended if each.row[0] in waiting])

    async def close(self) -> None:
        await self._sink.close()

    async def _hand_over(self, envelope: Envelope, attached: Sequence[bytes] = ()) -> Outcome:
        # The Message-ID follows from the delivery, so a mail that is repeated after a kill keeps it.
        message_id = mail_id(self._signer, envelope.delivery_id, envelope.address)
        brand_from = envelope.message.brand.from_address
        email = self._writer.write(envelope, message_id, self._clock.now(), attached)
        if self._dkim:
            # RSA runs without the GIL, so another core does it.
            email = await asyncio.to_thread(self._dkim.signed, email, brand_from)
        if self._tag:
            # After signing, since the relay takes it out.
            email = self._tag.format(id=message_id).encode() + email
        outcome = await self._sink.send(routable(envelope.address), email)
        if outcome.reason and brand_from and brand_from not in (self._settings.mail_from.address, envelope.address):
            outcome = judged_for_brand(outcome, routable(brand_from))
        if envelope.message.kind.must_arrive and outcome.may_quote:
            outcome = replace(outcome, response=codes_only(outcome.response or ""))
        return with_fault(outcome, envelope.message)

    def _claim_within_quota(self, tx: Tx, lease: Lease, capacity: Capacity, held: int) -> Claim:
        allowed = quota.allowance(tx, self._settings.mail_rate, lease.holder, held)
        most = min(capacity.total, allowed.mails)
        permit = self._relay.permit(tx, has_quota=most > 0)
        self.is_catching_up |= permit.is_troubled
        if permit.wait_until is not None:
            return Claim([], permit.wait_until, paused=permit.is_paused)
        if permit.probe_id:
            return Claim(self.queues[Priority.DIRECT].take(tx, lease, [permit.probe_id]), None)
        if permit.is_urgent_only:
            return Claim(self.claim_by_priority(tx, lease, capacity, most, spare=most), tx.now)

        rows = self.claim_by_priority(tx, lease, capacity, most, spare=max(most - allowed.for_ordinary_mail, 0))
        if len(rows) >= allowed.for_ordinary_mail and self.has_work(tx, tx.now):
            # What is claimed counts against the quota, so handing it back makes room.
            gives_way = held > 0 and not rows and self.queues[Priority.URGENT].has_due(tx, tx.now)
            return Claim(rows, allowed.spare_until or allowed.grows_at, throttled=True, paused=gives_way)
        if held or rows:
            # Settling these brings the next claim anyway.
            return Claim(rows, None)
        self.is_catching_up = permit.is_troubled
        return Claim(rows, min(filter(None, (permit.look_at, self.next_due(tx))), default=None))

    def _count_as_queued(self, tx: Tx, ended: Sequence[Ended[Envelope]]) -> None:
        """These were counted as they were settled, before their refusals were found to be the relay's."""
        failed = sum(has_failed(each.row, each.outcome, self._settings.retry_schedule) for each in ended)
        add_to_stats(tx, {f"{MAIL} failed": -failed, f"{MAIL} queued": failed})


def _may_have_gone(outcome: Outcome) -> bool:
    return outcome.state in ("sent", "saved") or outcome.reason == CONNECTION_LOST
