"""Who a transmittal is for, and who of them may still have it."""

from collections.abc import Collection, Sequence

from sqlalchemy import exists, select

from feeds.tables import events
from hub.transmittals.register import is_open
from hub.transmittals.tables import transmittal_recipients, transmittals
from hub_core.access import readers_among
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.tables import memberships
from hub_core.entities.tree import Tree

IS_RETRACTED = exists().where(events.c.id == transmittals.c.event, events.c.retracted_seq.is_not(None))
_r = transmittal_recipients.c


def role_holders(tx: Tx, entity_id: int, roles: Collection[str], among: Collection[int] | None = None) -> list[int]:
    """Members of the entity itself: a role on a parent does not count."""
    members = select(memberships.c.user_id, memberships.c.roles).filter_by(entity_id=entity_id)
    if among is not None:
        members = members.where(one_of(memberships.c.user_id, among))
    wanted = set(roles)
    return sorted(id for id, held in tx.rows(members) if wanted.intersection(held)) if wanted else []


def recipient_ids(tx: Tx, transmittal_id: int) -> Sequence[int]:
    return tx.column(select(_r.user_id).filter_by(transmittal_id=transmittal_id).order_by(_r.place))


def stands(tx: Tx, transmittal: Row) -> bool:
    """Retracting its event, or deleting its entity, takes it back as well."""
    t = transmittals.c
    taken_back = select(t.id).where(t.id == transmittal.id, IS_RETRACTED | ~is_staying(tx, t.entity_id))
    return is_open(transmittal) and not tx.scalar(taken_back)


def admitted(tx: Tx, transmittal: Row, user_ids: Collection[int]) -> set[int]:
    """Those who still hold a role, and those who were named and have not lost the entity since."""
    rows = tx.rows(
        select(transmittal_recipients).filter_by(transmittal_id=transmittal.id).where(one_of(_r.user_id, user_ids))
    )
    holders = role_holders(tx, transmittal.entity_id, transmittal.roles, [row.user_id for row in rows])
    named = [row for row in rows if row.is_named]
    readers = readers_among(Tree(tx), transmittal.entity_id, [row.user_id for row in named])
    return {*holders, *readers, *(row.user_id for row in named if not row.was_reader)}
