"""The people of whom a task is asked: those who were named, and whoever holds an asked role at present."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidatorFunctionWrapHandler, WrapValidator, with_config
from sqlalchemy import select
from typing_extensions import TypedDict

from hub.events.placement import lineages_to_be, subjects_bound_for
from hub.managers import MANAGER, holders_of, task_managers
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.catalog import require_users
from hub_core.entities.tables import entities, memberships
from hub_core.entities.tree import Entity, Tree, subtree
from hub_core.errors import Invalid
from hub_core.fields import EXACT, MAX_BATCH, Identifier
from hub_core.scheduler.tables import task_assignees, task_roles, tasks

STAND_INS = ""
"""In the place of a role: all who manage the task."""
_a, _r = task_assignees.c, task_roles.c
_ROLES = select(_r.role, *tasks.c["id", "entity_id", "subject"]).join_from(task_roles, tasks, tasks.c.id == _r.task_id)
_ROLES_OF_TASKS = _ROLES.where(one_of(_r.task_id, "tasks"))
_ASKED_BY_NAME = (
    select(_a.task_id, _a.user_id)
    .join_from(task_assignees, tasks, tasks.c.id == _a.task_id)
    .where(one_of(_a.task_id, "tasks"), _a.is_asked)
)


@with_config(EXACT)
class ByRole(TypedDict):
    role: Identifier


_BY_ROLE = TypeAdapter(ByRole)
_Ids = Annotated[list[Identifier], Field(max_length=MAX_BATCH)]


def _ids_or_role(value: Any, check_ids: ValidatorFunctionWrapHandler) -> Any:
    return _BY_ROLE.validate_python(value) if isinstance(value, dict) else check_ids(value)


Assignees = Annotated[_Ids, WrapValidator(_ids_or_role, json_schema_input_type=_Ids | ByRole)]


def named_in(tree: Tree, given: list[str] | ByRole, lineage: list[Entity], field: str) -> set[int]:
    """Refuses what would reach no one. A role names no one."""
    if not given:
        raise Invalid("must name at least one user", field)
    if isinstance(given, list):
        return set(require_users(tree, given, field))
    if nearest_holders(tree.tx, given["role"], lineage):
        return set()
    top = _reach_of_roles(lineage)[-1]
    above = "an entity above it" + (f" up to the private {top.key}" if top is not lineage[-1] else "")
    raise Invalid(f"no member of {lineage[0].key}, or of {above}, has the role {given['role']}", field)


def nearest_holders(tx: Tx, role: str, lineage: list[Entity]) -> set[int]:
    return set(_nearest(holders_of(tx, role, [entity.id for entity in lineage]), lineage))


def assign(tx: Tx, task_id: int, asked: Collection[int], seniors: Collection[int]) -> None:
    rows = [
        {"task_id": task_id, "user_id": id, "is_asked": id in asked, "is_senior": id in seniors}
        for id in {*asked, *seniors}
    ]
    tx.insert(task_assignees, rows)


def ask_role(tx: Tx, task_id: int, role: str) -> None:
    tx.execute(tx.upsert(task_roles).values(task_id=task_id, role=role).on_conflict_do_nothing())


def ask_named_seniors(tx: Tx, task_id: int) -> set[int]:
    asking = task_assignees.update().where(_a.task_id == task_id, _a.is_senior).values(is_asked=True)
    return set(tx.column(asking.returning(_a.user_id)))


def asked_of(tx: Tx, task_ids: Collection[int]) -> defaultdict[int, set[int]]:
    asked = defaultdict(set)
    for task_id, user_id in tx.rows(_ASKED_BY_NAME.where(is_staying(tx, tasks.c.entity_id)), tasks=task_ids):
        asked[task_id].add(user_id)
    for task_id, holders in _role_holders(tx, tx.rows(_ROLES_OF_TASKS, tasks=task_ids)):
        asked[task_id].update(holders)
    return asked


def tasks_asked_by_role(tx: Tx, user_id: int) -> set[int]:
    """The tasks that a user is asked for a role that they hold."""
    own = tx.rows(select(memberships.c.entity_id, memberships.c.roles).filter_by(user_id=user_id))
    held = {role for _, roles in own for role in roles}
    asked = select(_r.role).distinct().where(one_of(_r.role, held | {STAND_INS} if MANAGER in held else held))
    if not (wanted := set(tx.column(asked))):
        return set()
    sought = {MANAGER if role == STAND_INS else role for role in wanted}
    roots = [id for id, roles in own if sought.intersection(roles)]
    below = tx.column(select(subtree(one_of(entities.c.id, roots))))
    is_near = one_of(tasks.c.entity_id, below) | tasks.c.subject.in_(subjects_bound_for(below))
    near = tx.rows(_ROLES.where(one_of(_r.role, wanted), is_near))
    return {id for id, holders in _role_holders(tx, near) if user_id in holders}


def _role_holders(tx: Tx, rows: Sequence[Row]) -> Iterator[tuple[int, Collection[int]]]:
    """For each of these rows of `task_roles`, the task and those whom the role means now."""
    if not rows:
        return
    tree = Tree(tx)
    lineages = lineages_to_be(tree, rows)
    holders = {role: holders_of(tx, role, tree.by_id) for role in {row.role for row in rows} - {STAND_INS}}
    for row in rows:
        if tree.deletion_of(row.entity_id):
            continue
        is_role = row.role != STAND_INS
        yield row.id, _nearest(holders[row.role], lineages[row.id]) if is_role else task_managers(tree, row)


def _nearest(holders: dict[int, list[int]], lineage: list[Entity]) -> list[int]:
    return next((holders[entity.id] for entity in _reach_of_roles(lineage) if entity.id in holders), [])


def _reach_of_roles(lineage: list[Entity]) -> list[Entity]:
    """Members of what lies above a private entity may not read it, so their roles do not count there."""
    for place, entity in enumerate(lineage):
        if entity.visibility:
            return lineage[: place + 1] if entity.visibility == "private" else lineage
    return lineage
