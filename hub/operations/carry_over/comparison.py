"""A backup that is being restored, beside the present database of the same hub."""

from collections import defaultdict

from sqlalchemy import ColumnElement, Table, select

from hub.operations.skipped_ids import ever_held
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import MARKED
from hub_core.entities.tables import IS_ALIVE, IS_PRESENT, entities
from hub_core.entities.tree import Deletion, Tree, descendants


class Comparison:
    def __init__(self, restored: Tx, present: Tx) -> None:
        self.restored = restored
        self.present = present
        going, alive = _being_deleted(present), _ids(restored, entities, IS_ALIVE)
        self.deleted_entities = self.gone(entities, IS_ALIVE) | alive.intersection(going)
        """A deletion that is under way counts as done."""
        self.shared_entities = alive & _ids(present, entities, IS_ALIVE).difference(going)
        """What belongs to any other entity is deleted with it, or comes back with it."""
        kept = _ids(present, entities, entities.c.last_key.is_not(None))
        self.with_kept_events = {id for id in kept.union(going) if going.get(id) != "erase"}
        """Entities that have been deleted while their events stay."""
        self.carried_over = defaultdict[str, list[str]](list)
        """For each kind of change, what it was made to."""

    def gone(self, table: Table, *conditions: ColumnElement[bool]) -> set[int]:
        """The ids of the rows that stand in the backup, and have been deleted or ended since."""
        missing = _ids(self.restored, table, *conditions) - _ids(self.present, table, *conditions)
        return ever_held(self.present, table, missing)

    def note(self, change: str, name: str) -> None:
        self.carried_over[change].append(name)


def _being_deleted(tx: Tx) -> dict[int, Deletion | None]:
    tree, roots = Tree(tx), set(tx.column(MARKED))
    tree.load(ids := roots.union(*(level for root in roots for level in descendants(tx, root, IS_PRESENT))))
    return {id: tree.deletion_of(id) for id in ids}


def _ids(tx: Tx, table: Table, *which: ColumnElement[bool]) -> set[int]:
    return set(tx.column(select(*table.primary_key).where(*which)))
