"""Which entities and users each change touched, so that a cache can keep what was made from others."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import Column, ColumnElement, CompoundSelect, Table, Text, bindparam, func, select

from hub_core.db.counters import advance, advance_scoped, counters
from hub_core.db.one_of import one_of
from hub_core.db.ownership import deleted_with
from hub_core.db.schema import BigInt, Id, metadata
from hub_core.db.transaction import Tx
from hub_core.entities.tables import entities

Part = Literal["entity", "name", "items"]
"""An entity itself, or what a user sees; a user's name, as an actor; the old items of a feed or an inbox."""
# To name more would hold the write lock for longer than the caches are worth.
_MOST_SELECTED = 5000

changed_entities = Table(
    "changed_entities",
    metadata,
    Column("entity_id", Id, primary_key=True, info=deleted_with("entities")),
    Column("part", Text, primary_key=True),
    # The `access` counter at its last change.
    Column("changed_at", BigInt, nullable=False),
    sqlite_with_rowid=False,
)
_c = changed_entities.c
_PART = bindparam("changed", type_=Text)
_FORGET = changed_entities.delete().where(one_of(_c.entity_id, "ids"), _c.part == _PART)
_NOTE = changed_entities.insert().from_select(
    ["entity_id", "part", "changed_at"],
    select(entities.c.id, _PART, select(counters.c.access).scalar_subquery()).where(one_of(entities.c.id, "ids")),
)


def note_changed(tx: Tx, entity_ids: Collection[int] = (), part: Part = "entity") -> None:
    """Advances `access`, and promises that the change bears only on that part of these entities.

    A sign-out names none, and nor does a retraction or a correction, which caches find by its position.
    """
    advance_scoped(tx)
    if entity_ids:
        ids = list(entity_ids)
        tx.send(_FORGET, ids=ids, changed=part)
        tx.send(_NOTE, ids=ids, changed=part)


def note_selected(tx: Tx, query: CompoundSelect[int], part: Part = "entity") -> None:
    """The same for the ids that a query gives, if any. Too many of them empty every cache instead."""
    ids = tx.column(query.limit(_MOST_SELECTED + 1))
    if len(ids) > _MOST_SELECTED:
        advance(tx, "access")
    elif ids:
        note_changed(tx, set(ids), part)


def forget_changes(tx: Tx, entity_ids: Collection[int]) -> None:
    """Of entities whose rows have been collected."""
    tx.execute(changed_entities.delete().where(one_of(_c.entity_id, entity_ids)))


def any_changed(part: Part, ids: str) -> ColumnElement[bool]:
    """Since the parameter `access`. `ids` names the one that has them, and `ids_count` says how many they are.

    An entity whose row has been collected counts as changed, since the note of its deletion went with it.
    """
    is_changed = (_c.part == part) & (_c.changed_at > bindparam("access"))
    left = select(func.count()).where(one_of(entities.c.id, ids)).scalar_subquery()
    return select(_c.entity_id).where(one_of(_c.entity_id, ids), is_changed).exists() | (
        left < bindparam(f"{ids}_count")
    )
