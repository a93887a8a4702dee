"""The people of whom a task is asked."""

from collections import defaultdict
from collections.abc import Collection
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidatorFunctionWrapHandler, WrapValidator, with_config
from sqlalchemy import select
from typing_extensions import TypedDict

from hub.schedule.managers import holders_of
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.catalog import require_users
from hub_core.entities.tree import Entity, Tree
from hub_core.errors import Invalid
from hub_core.fields import EXACT, MAX_BATCH, Identifier
from hub_core.tasks.tables import task_assignees

_a = task_assignees.c


@with_config(EXACT)
class ByRole(TypedDict):
    role: Identifier


_BY_ROLE = TypeAdapter(ByRole)
_Ids = Annotated[list[Identifier], Field(max_length=MAX_BATCH)]


def _ids_or_role(value: Any, check_ids: ValidatorFunctionWrapHandler) -> Any:
    return _BY_ROLE.validate_python(value) if isinstance(value, dict) else check_ids(value)


Assignees = Annotated[_Ids, WrapValidator(_ids_or_role, json_schema_input_type=_Ids | ByRole)]


def find_assignees(tree: Tree, given: list[str] | ByRole, lineage: list[Entity], field: str) -> set[int]:
    if not given:
        raise Invalid("must name at least one user", field)
    if isinstance(given, list):
        return set(require_users(tree, given, field))
    if holders := nearest_holders(tree.tx, given["role"], lineage):
        return holders
    raise Invalid(f"no member of {lineage[0].key}, or of an entity above it, has the role {given['role']}", field)


def nearest_holders(tx: Tx, role: str, lineage: list[Entity]) -> set[int]:
    holders = holders_of(tx, role, [entity.id for entity in lineage])
    return next((set(holders[entity.id]) for entity in lineage if entity.id in holders), set())


def assign(tx: Tx, task_id: int, asked: Collection[int], seniors: Collection[int]) -> None:
    """Replaces those that the task had."""
    tx.execute(task_assignees.delete().filter_by(task_id=task_id))
    rows = [
        {"task_id": task_id, "user_id": id, "is_asked": id in asked, "is_senior": id in seniors}
        for id in {*asked, *seniors}
    ]
    tx.insert(task_assignees, rows)


def asked_of(tx: Tx, task_ids: Collection[int]) -> defaultdict[int, set[int]]:
    asked = defaultdict(set)
    for task_id, user_id in tx.rows(select(_a.task_id, _a.user_id).where(one_of(_a.task_id, task_ids), _a.is_asked)):
        asked[task_id].add(user_id)
    return asked


def seniors_of(tx: Tx, task_id: int) -> set[int]:
    return set(tx.column(select(_a.user_id).where(_a.task_id == task_id, _a.is_senior)))
