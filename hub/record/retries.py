"""Queues failed deliveries again: one, some, or all that match."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from hub.record.deliveries import describe_deliveries
from hub.record.delivery_search import DeliveryScope, find_deliveries
from hub.webhooks.calls import waiting_call
from hub.webhooks.tables import webhooks
from hub_core.addresses import comparable
from hub_core.db.database import Database
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Record, Tx
from hub_core.errors import Conflict, NotFound
from hub_core.job_names import CALL_WEBHOOKS, PUSH, SEND_MAIL
from hub_core.outbox.deliveries import IS_WAITING, deliveries
from hub_core.paging import Window
from hub_core.settings import RateLimit
from mail_dispatch.carriers import DIGEST, retry_digest
from mail_dispatch.replies import BAD_ADDRESS
from mail_dispatch.suppression import lift_suppressions, suppressed_among

_BATCH = 250
_d = deliveries.c
_UPDATE = deliveries.update().where(one_of(_d.id, "ids"))


@dataclass
class Retried:
    count: int = 0
    left: Counter[str] = field(default_factory=Counter)
    """For each cause, how many stay as they were."""


def retry_delivery(tx: Tx, limits: Sequence[RateLimit], id: int) -> dict[str, Any]:
    this = select(deliveries).filter_by(id=id)
    if not (rows := tx.rows(this)):
        raise NotFound(f"there is no delivery {id}")
    if refusals := _retry(tx, rows):
        raise Conflict(refusals[0])
    return describe_deliveries(tx, limits, tx.rows(this))[0]


async def retry_chosen(database: Database, ids: Collection[int]) -> Retried:
    done, newest_first = Retried(), sorted(set(ids), reverse=True)
    for first in range(0, len(newest_first), _BATCH):
        batch = newest_first[first : first + _BATCH]
        refusals = await database.write(_retry_ids, batch)
        done.count += len(batch) - len(refusals)
        done.left.update(refusals)
    return done


async def retry_matching(database: Database, scope: DeliveryScope) -> Retried:
    """From the newest to the oldest, so one that fails again meanwhile is not taken twice."""
    done = Retried()
    before: int | None = Window().before
    while before:
        rows, before = await database.read(find_deliveries, {**scope, "state": "failed"}, Window(_BATCH, before))
        if rows:
            count, refusals = await database.write(_retry_unless_suppressed, [row.id for row in rows])
            done.count += count
            done.left.update(refusals)
    return done


def _load(tx: Tx, ids: Collection[int]) -> Sequence[Record]:
    return tx.rows(select(deliveries).where(one_of(_d.id, ids)).order_by(_d.id.desc()))


def _retry_ids(tx: Tx, ids: Collection[int]) -> list[str]:
    rows = _load(tx, ids)
    return _retry(tx, rows) + ["there is no such delivery"] * (len(ids) - len(rows))


def _retry_unless_suppressed(tx: Tx, ids: Collection[int]) -> tuple[int, list[str]]:
    """Mailing every dead address again would harm the sender's standing, so those have to be picked."""
    rows = _load(tx, ids)
    bounced = {row.id: comparable(row.destination) for row in rows if _has_bounced(row)}
    dead = suppressed_among(tx, bounced.values())
    rest = [row for row in rows if bounced.get(row.id) not in dead]
    refusals = _retry(tx, rest) + ["the address is suppressed"] * (len(rows) - len(rest))
    return len(rows) - len(refusals), refusals


def _retry(tx: Tx, rows: Sequence[Record]) -> list[str]:
    """Answers a cause for each row that stays as it was."""
    refusals = [
        f"only a failed delivery can be retried, and this one is {row.state}" for row in rows if row.state != "failed"
    ]
    for channel, retry in (("mail", _retry_mail), ("websub", _retry_pushes), ("webhook", _retry_calls)):
        if failed := [row for row in rows if row.state == "failed" and row.channel == channel]:
            refusals += retry(tx, failed)
    return refusals


def _has_bounced(row: Record) -> bool:
    return bool(row.channel == "mail" and row.reason == BAD_ADDRESS and row.destination)


def _retry_mail(tx: Tx, rows: Sequence[Record]) -> list[str]:
    # Asking for a retry says that the mailbox works again.
    if addresses := [row.destination for row in rows if _has_bounced(row)]:
        lift_suppressions(tx, addresses)
    alone, digests = [], set[int]()
    for row in rows:
        digest = row.id if row.kind == DIGEST else row.carrier_id
        # A digest goes again once, however many of its items are among the rows.
        if digest and (digest in digests or retry_digest(tx, row)):
            digests.add(digest)
        else:
            alone.append(row.id)
    _queue(tx, alone, SEND_MAIL)
    return []


def _retry_pushes(tx: Tx, rows: Sequence[Record]) -> list[str]:
    theirs = one_of(_d.subscription_id, {row.subscription_id for row in rows})
    busy = set(tx.column(select(_d.subscription_id).where(theirs, IS_WAITING)))
    ids, refusals = [], []
    for row in rows:
        if row.subscription_id in busy:
            refusals.append("a later push to this callback is already queued, and it holds these entries too")
        elif row.through_seq:
            refusals.append("the callback rejected this version of the topic, and has moved past it")
        else:
            ids.append(row.id)
            busy.add(row.subscription_id)
    _queue(tx, ids, PUSH)
    return refusals


def _retry_calls(tx: Tx, rows: Sequence[Record]) -> list[str]:
    count = 0
    for webhook in tx.rows(select(webhooks).where(one_of(webhooks.c.id, {row.webhook_id for row in rows}))):
        ids = [row.id for row in rows if row.webhook_id == webhook.id]
        count += tx.execute(_UPDATE, ids=ids, failures=0, **waiting_call(tx, webhook)).rowcount
        tx.wake(CALL_WEBHOOKS)
    return ["this delivery's webhook has been deleted"] * (len(rows) - count)


def _queue(tx: Tx, ids: Collection[int], job: str) -> None:
    if ids:
        tx.execute(_UPDATE, ids=ids, state="queued", reason=None, failures=0, due_at=tx.now, updated_at=tx.now)
        tx.wake(job)
