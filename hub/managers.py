"""Who manages what. A manager of an entity also manages those below it that they may read."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Text, bindparam, cast, select

from hub.events.placement import managed_through
from hub_core.access import Viewer, entity_readers, readers_among
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.being_deleted import MARKED
from hub_core.entities.members import has_role
from hub_core.entities.tables import entities, memberships
from hub_core.entities.tree import Entity, Tree
from hub_core.errors import Invalid, NotFound
from subscriptions.notifications.personal import queue_personal_mail

TASK_MAIL = "task"
MANAGER = "manager"
_m = memberships.c
_MANAGED = select(_m.entity_id).where(_m.user_id == bindparam("user"), has_role(MANAGER))
_MANAGED_AMONG = _MANAGED.where(one_of(_m.entity_id, "among"))
_CHILDREN = select(entities.c.id, entities.c.visibility).where(
    one_of(entities.c.parent_id, "parents"), entities.c.key.is_not(None)
)


class FormError(Invalid):
    """What is wrong with a field of a manager's form, as a whole sentence in their language."""


class Manager(NamedTuple):
    """Someone at the console or the API, who may turn out to manage nothing."""

    user_id: int | None
    """None for an admin, who manages everything."""
    by: str
    """What the audit log calls them."""

    @property
    def is_admin(self) -> bool:
        return self.user_id is None

    def manages(self, tree: Tree, entity_id: int) -> bool:
        if self.user_id is None:
            return True
        lineage = [entity.id for entity in tree.lineage(entity_id)]
        is_above = bool(tree.tx.row(_MANAGED_AMONG, user=self.user_id, among=lineage))
        return is_above and Viewer(tree, self.user_id).may_read_entity(entity_id)

    def manages_task(self, tree: Tree, task: Row) -> bool:
        return self.is_admin or any(self.manages(tree, id) for id in managed_through(tree, task))


def require_managed(tx: Tx, manager: Manager, key: str) -> Entity:
    tree = Tree(tx)
    if (entity := tree.follow(key)) and not tree.deletion_of(entity.id) and manager.manages(tree, entity.id):
        return entity.unless_renamed(key)
    raise NotFound(f"there is no {key}")


def holders_of(tx: Tx, role: str, entity_ids: Collection[int]) -> defaultdict[int, list[int]]:
    """For each of the entities, its members who have the role."""
    query = select(memberships).where(one_of(_m.entity_id, entity_ids))
    if role.isascii() and role.isalnum():
        # Spares reading every member of a large entity. Other words may be escaped in the stored JSON.
        query = query.where(cast(_m.roles, Text).contains(role))
    holders = defaultdict(list)
    for entity_id, user_id, roles in tx.rows(query):
        if role in roles:
            holders[entity_id].append(user_id)
    return holders


def managers_of(tree: Tree, entity_id: int) -> set[int]:
    holders = holders_of(tree.tx, MANAGER, [entity.id for entity in tree.lineage(entity_id)])
    return readers_among(tree, entity_id, {id for ids in holders.values() for id in ids})


def task_managers(tree: Tree, task: Row) -> set[int]:
    return {manager for id in managed_through(tree, task) for manager in managers_of(tree, id)}


def managed_directly(tx: Tx, user_id: int) -> set[int]:
    return set(tx.column(_MANAGED, user=user_id))


def managed_among(tree: Tree, manager: Manager, below: Collection[int]) -> list[int]:
    """Of entities that lie at or below one that they manage."""
    if manager.is_admin:
        return list(below)
    viewer = Viewer(tree, manager.user_id)
    viewer.load_entities(below)
    return [id for id in below if viewer.may_read_entity(id)]


def managed_entities(tx: Tx, user_id: int) -> set[int]:
    found = level = managed_directly(tx, user_id)
    has_private = False
    while rows := [row for row in tx.rows(_CHILDREN, parents=level) if row.id not in found]:
        has_private |= any(row.visibility == "private" for row in rows)
        level = {row.id for row in rows}
        found = found | level
    if not (has_private or tx.row(MARKED)):
        return found
    tree = Tree(tx)
    tree.load(found)
    member_of = set(tx.column(select(_m.entity_id).where(_m.user_id == user_id)))
    return {id for id in found if entity_readers(tree, id).admit(user_id, member_of)}


def mail_about(tx: Tx, task: Row, notice: str, user_ids: Collection[int]) -> None:
    mails = {id: {"notice": notice} for id in user_ids}
    queue_personal_mail(tx, TASK_MAIL, mails, via_id=task.entity_id, task_id=task.id)
