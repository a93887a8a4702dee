"""Transmittals as the API shows them, with each recipient's delivery."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from sqlalchemy import false, select
from typing_extensions import TypedDict

from hub.delivery_log.deliveries import Delivery, describe_deliveries
from hub.files.catalog import Enclosure
from hub.transmittals.orders import MAX_RECIPIENTS, TransmittalType
from hub.transmittals.recipients import IS_RETRACTED
from hub.transmittals.tables import transmittal_recipients, transmittals
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of, unindexed
from hub_core.db.transaction import Row, Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.tree import Tree
from hub_core.errors import NotFound
from hub_core.fields import EntityKey, Key, Moment, Shown
from hub_core.outbox.deliveries import deliveries
from hub_core.paging import Listing, Window, fetch_page
from hub_core.scheduler.tables import OPEN_STATES, tasks
from hub_core.settings import RateLimit

_RECIPIENTS_IN_A_LIST = 100
_t, _r, _d = transmittals.c, transmittal_recipients.c, deliveries.c
_DETAILED = select(
    transmittals,
    IS_RETRACTED.label("is_retracted"),
    tasks.c.state.label("task_state"),
    tasks.c.reason,
    tasks.c.last_response,
).outerjoin_from(transmittals, tasks, tasks.c.id == _t.task_id)


class TransmittalFilter(TypedDict, total=False):
    entity: Key
    type: TransmittalType


class Recipient(TypedDict):
    user: str
    delivery: Delivery | None


class Transmittal(TypedDict):
    id: str
    entity: EntityKey
    type: TransmittalType
    number: int
    subject: str
    message: str | None
    actor: str | None
    state: str
    error: str | None
    task: str
    event: str | None
    files: list[Enclosure]
    form: Annotated[str | None, Shown(description="The file id of its PDF form.")]
    zip: Annotated[str | None, Shown(description="The file id of its ZIP.")]
    roles: list[str]
    recipient_count: int
    recipients: list[Recipient]
    created: Moment
    issued: Moment | None


def describe_transmittal(tx: Tx, limits: Sequence[RateLimit], public_id: str) -> Transmittal:
    for item in _described(tx, limits, tx.rows(_DETAILED.where(_t.public_id == public_id)), MAX_RECIPIENTS):
        return item
    raise NotFound(f"there is no transmittal {public_id}")


def list_transmittals(
    tx: Tx, limits: Sequence[RateLimit], wanted: TransmittalFilter, window: Window
) -> Listing[Transmittal]:
    query = _DETAILED.where(_t.type == wanted["type"]) if "type" in wanted else _DETAILED
    if "entity" in wanted:
        entity = Tree(tx).find(wanted["entity"])
        query = query.where(_t.entity_id == entity.id if entity else false())
    rows, cursor = fetch_page(tx, query.where(is_staying(tx, _t.entity_id)), _t.id, window)
    return Listing(_described(tx, limits, rows, _RECIPIENTS_IN_A_LIST), cursor)


def _described(tx: Tx, limits: Sequence[RateLimit], rows: Sequence[Row], most: int) -> list[Transmittal]:
    some = select(_r.transmittal_id, _r.user_id).where(one_of(_r.transmittal_id, [row.id for row in rows]))
    recipients = defaultdict(list)
    for id, user_id in tx.rows(some.where(_r.place < most).order_by(_r.place)):
        recipients[id].append(user_id)
    user_ids = {id for ids in recipients.values() for id in ids}
    of_tasks = select(deliveries).where(one_of(_d.task_id, [row.task_id for row in rows]))
    mails = tx.rows(of_tasks.where(one_of(unindexed(_d.user_id), user_ids), _d.destination_id == 0))
    shown = describe_deliveries(tx, limits, mails)
    sent = {(mail.task_id, mail.user_id): each for mail, each in zip(mails, shown, strict=True)}
    tree = Tree(tx)
    tree.load([*user_ids, *(id for row in rows for id in (row.entity_id, row.actor_id) if id)])
    return [
        {
            "id": row.public_id,
            "entity": tree[row.entity_id].key,
            "type": row.type,
            "number": row.number,
            "subject": row.subject,
            "message": row.message,
            "actor": tree[row.actor_id].name if row.actor_id else None,
            "state": _state(row),
            "error": row.last_response if row.reason and not row.issued_at else None,
            "task": str(row.task_id),
            "event": row.event,
            "files": row.files,
            "form": row.form,
            "zip": row.zip,
            "roles": row.roles,
            "recipient_count": row.recipient_count,
            "recipients": [
                {"user": tree[id].name, "delivery": sent.get((row.task_id, id))} for id in recipients[row.id]
            ],
            "created": rfc3339(row.created_at),
            "issued": row.issued_at and rfc3339(row.issued_at),
        }
        for row in rows
    ]


def _state(row: Row) -> str:
    if row.withdrawn_at or row.is_retracted:
        return "withdrawn"
    if row.issued_at:
        return "issued"
    return "preparing" if row.task_state in OPEN_STATES else "failed" if row.task_state == "failed" else "cancelled"
