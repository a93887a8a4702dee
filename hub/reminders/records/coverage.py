"""Which records a reminder covers: those on its entity and below it, short of any nearer rule."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, exists, func, select

from hub.reminders.kind import RECORDS, Scope
from hub.reminders.records.tables import IS_OPEN, records
from hub.reminders.rules import reminder_rules
from hub_core.access import Viewer
from hub_core.db.one_of import one_of, unindexed
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tables import entities
from hub_core.entities.tree import Entity, Tree, subtree

# Up to this many records are sorted by user. Any more are common enough to be met by reading in that order.
_FEW = 10_000
_c, _e, _r = records.c, entities.c, reminder_rules.c


class Coverage:
    """Its queries seek by entity or by user, so that none has to read all the records that wait."""

    def __init__(self, tx: Tx, scope: Scope) -> None:
        self._tx, self._of_type = tx, _c.type == scope.type
        has_own_rule = exists().where(_r.entity_id == _e.id, _r.type == scope.type, _r.kind == RECORDS)
        below = subtree(_e.id == scope.entity.id, ~has_own_rule)
        has_records = exists().where(_c.entity_id == below.c.id, self._of_type)
        self.entity_ids = tx.column(select(below.c.id).where(has_records))
        if scope.manager_id:
            viewer = Viewer(Tree(tx), scope.manager_id)
            viewer.load_entities(self.entity_ids)
            self.entity_ids = [id for id in self.entity_ids if id == scope.entity.id or viewer.may_read_entity(id)]

    def has_open_records(self) -> bool:
        return self._tx.row(select(_c.id).where(self._by_entity(), IS_OPEN).limit(1)) is not None

    def users(self, which: ColumnElement[bool], after: int, most: int) -> Sequence[int]:
        """The next who have such a record, in rising order."""
        some = select(_c.id).where(self._by_entity()).limit(_FEW).subquery()
        is_many = len(self.entity_ids) > 1 and self._tx.scalar(select(func.count()).select_from(some)) == _FEW
        users = select(_c.user_id).distinct().where(self._by_user() if is_many else self._by_entity(), which)
        return self._tx.column(users.where(_c.user_id > after).order_by(_c.user_id).limit(most))

    def due_users(self, most: int) -> set[int]:
        due = select(_c.user_id).where(self._by_entity(), _c.next_at <= self._tx.now).order_by(_c.entity_id, _c.next_at)
        return set(self._tx.column(due.limit(most)))

    def records_of(self, user_ids: Collection[int], which: ColumnElement[bool]) -> list[Row]:
        rows = self._tx.rows(select(records).where(self._by_user(), which, one_of(_c.user_id, user_ids)))
        # Sorted here, since an ORDER BY could tempt the planner to walk all the entity's records.
        return sorted(rows, key=lambda row: row.id)

    def next_at(self) -> float | None:
        first = select(func.min(_c.next_at)).where(_c.entity_id == _e.id, self._of_type, _c.next_at.is_not(None))
        firsts = self._tx.column(select(first.scalar_subquery()).where(one_of(_e.id, self.entity_ids)))
        return min(filter(None, firsts), default=None)

    def _by_entity(self) -> ColumnElement[bool]:
        ids = self.entity_ids
        return (_c.entity_id == ids[0] if len(ids) == 1 else one_of(_c.entity_id, ids)) & self._of_type

    def _by_user(self) -> ColumnElement[bool]:
        ids = self.entity_ids
        return self._by_entity() if len(ids) == 1 else one_of(unindexed(_c.entity_id), ids) & self._of_type


def types_with_open_records(tx: Tx, entity: Entity, manager_id: int | None) -> list[str]:
    below = select(subtree(_e.id == entity.id))
    types = tx.column(select(_c.type).distinct().where(_c.entity_id.in_(below)))
    scopes = [Scope(entity, type, None, manager_id=manager_id) for type in sorted(types)]
    return [scope.type for scope in scopes if Coverage(tx, scope).has_open_records()]
