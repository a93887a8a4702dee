"""A large deletion marks its root, and takes the rows in steps. Meanwhile they are not listed, and take no changes."""

from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, func, select, true

from hub_core.db.transaction import Row, Tx
from hub_core.entities.tables import entities
from hub_core.entities.tree import Tree, subtree
from hub_core.errors import BeingDeleted

_IS_MARKED = entities.c.deleting.is_not(None)
# The order has PostgreSQL take the index, even while it has no statistics and thinks that most rows are marked.
MARKED = select(entities.c.id).where(_IS_MARKED).order_by(entities.c.id)
IS_ANY_MARKED = MARKED.limit(1).correlate(None).scalar_subquery().is_not(None)


def is_staying(tx: Tx, entity_id: ColumnElement[int]) -> ColumnElement[bool]:
    """A condition for lists. A null names no entity, and so stays."""
    return _is_not_below(tx, _IS_MARKED, entity_id)


def going_among(tx: Tx, rows: Sequence[Row]) -> set[int]:
    """Each row begins with an entity's id, and ends with `IS_ANY_MARKED`, which spares a busy path a statement."""
    if not (rows and rows[0][-1]):
        return set()
    ids = {row[0] for row in rows}
    return ids - {entity.id for entity in Tree(tx).existing(ids)}


def staying_rows(tx: Tx, rows: Sequence[Row]) -> Sequence[Row]:
    going = going_among(tx, rows)
    return [row for row in rows if row[0] not in going]


def keeps_its_events(tx: Tx, entity_id: ColumnElement[int]) -> ColumnElement[bool]:
    return _is_not_below(tx, entities.c.deleting == "erase", entity_id)


def _is_not_below(tx: Tx, is_root: ColumnElement[bool], entity_id: ColumnElement[int]) -> ColumnElement[bool]:
    if tx.row(MARKED) is None:
        return true()
    return func.coalesce(entity_id, 0).not_in(select(subtree(_IS_MARKED & is_root)))


def refuse_being_deleted(tree: Tree, keys: Iterable[str]) -> None:
    """Whatever was stored under such a key would be deleted with it."""
    for key in sorted(keys):
        if (entity := tree.follow(key)) and tree.deletion_of(entity.id):
            raise BeingDeleted(key)
