"""Takes an order for a transmittal: checks it, gives it its number, and plans the task that issues it."""

import hashlib
import json
import secrets
from typing import Annotated, Literal, Required

from pydantic import Field, with_config
from sqlalchemy import func, select
from typing_extensions import TypedDict

from hub.files.catalog import require_files
from hub.files.names import distinct_names
from hub.files.uses import keep_for_transmittal
from hub.transmittals.recipients import role_holders
from hub.transmittals.register import title_of
from hub.transmittals.tables import TRANSMITTAL, transmittal_recipients, transmittals
from hub_core.access import readers_among
from hub_core.db.transaction import Row, Tx
from hub_core.entities.catalog import require_user, require_users
from hub_core.entities.editor import ensure_entities
from hub_core.entities.tree import Tree
from hub_core.errors import Conflict, Invalid
from hub_core.fields import EXACT, MAX_BATCH, Identifier, Key, Summary, Title
from hub_core.phrases.phrase import Phrase
from hub_core.scheduler.planning import NewTask, plan_tasks
from hub_core.text import one_line

MAX_RECIPIENTS = 10_000
TransmittalType = Literal["submittal", "transmittal"]
_Identifiers = Annotated[list[Identifier], Field(max_length=MAX_BATCH)]


@with_config(EXACT)
class Order(TypedDict, total=False):
    id: Identifier | None
    entity: Required[Key]
    type: Required[TransmittalType]
    subject: Required[Title]
    message: Summary | None
    actor: Identifier | None
    files: Required[Annotated[_Identifiers, Field(min_length=1)]]
    roles: _Identifiers
    users: _Identifiers


def place_order(tx: Tx, order: Order) -> tuple[str, bool]:
    """Answers its id, and whether it is a repeat."""
    public_id = order.get("id") or secrets.token_hex(12)
    fingerprint = hashlib.sha256(json.dumps(order, sort_keys=True).encode()).digest()
    if known := tx.scalar(select(transmittals.c.fingerprint).filter_by(public_id=public_id)):
        if known != fingerprint:
            raise Conflict(f"{public_id} was already used for a different transmittal", "id")
        return public_id, True
    if not (subject := one_line(order["subject"])):
        raise Invalid("must not be empty", "subject")
    files = require_files(tx, order["files"])
    named = set(require_users(Tree(tx), order.get("users", []), "users"))
    entity_id = ensure_entities(tx, order["entity"])[0].id
    recipients = _recipients(tx, order, entity_id, named)
    series = {"entity_id": entity_id, "type": order["type"]}
    new = transmittals.insert().values(
        **series,
        # Writes take turns, and one that is refused leaves nothing, so numbers have no gaps or repeats.
        number=(tx.scalar(select(func.max(transmittals.c.number)).filter_by(**series)) or 0) + 1,
        public_id=public_id,
        fingerprint=fingerprint,
        subject=subject,
        message=order.get("message"),
        actor_id=require_user(Tree(tx), actor, "actor").id if (actor := order.get("actor")) else None,
        roles=list(dict.fromkeys(order.get("roles", []))),
        files=[
            {"id": file.public_id, "name": name, "size": file.size, "sha256": file.sha256}
            for file, name in zip(files, distinct_names(file.name for file in files), strict=True)
        ],
        recipient_count=len(recipients),
        created_at=tx.now,
    )
    row = tx.rows(new.returning(transmittals))[0]
    tx.execute(transmittals.update().filter_by(id=row.id).values(task_id=plan_issuing(tx, row, title_of(row))))
    keep_for_transmittal(tx, files, entity_id, row.id)
    readers = readers_among(Tree(tx), entity_id, recipients)
    listed = [
        {"transmittal_id": row.id, "user_id": id, "place": place, "is_named": id in named, "was_reader": id in readers}
        for place, id in enumerate(recipients)
    ]
    tx.insert(transmittal_recipients, listed)
    return public_id, False


def task_subject(transmittal_id: int) -> str:
    return f"transmittal:{transmittal_id}"


def plan_issuing(tx: Tx, row: Row, title: Phrase) -> int:
    task = NewTask(TRANSMITTAL, row.entity_id, tx.now, title, task_subject(row.id), {"transmittal": row.id})
    return plan_tasks(tx, [task])[0]


def _recipients(tx: Tx, order: Order, entity_id: int, named: set[int]) -> list[int]:
    roles = order.get("roles", [])
    recipients = sorted(named.union(role_holders(tx, entity_id, roles)))
    if not recipients:
        cause = f"no member of {order['entity']} holds {' or '.join(roles)}" if roles else "give roles, users or both"
        raise Invalid(f"there are no recipients: {cause}", "roles")
    if len(recipients) > MAX_RECIPIENTS:
        raise Invalid(f"there may be at most {MAX_RECIPIENTS} recipients, and these are {len(recipients)}", "roles")
    return recipients
