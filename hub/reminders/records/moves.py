"""The task that plans reminders again after entities have moved."""

from collections.abc import Sequence

from sqlalchemy import select

from hub.reminders.kind import RECORDS, Scope
from hub.reminders.records.coverage import Coverage
from hub.reminders.rules import nearest_rule, reminder_rules, restart_rule
from hub_core.db.deletion import delete_rows
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tree import Tree
from hub_core.i18n.language import translatable
from hub_core.scheduler.moves import ENTITIES_MOVED
from hub_core.scheduler.tables import tasks
from hub_core.scheduler.task_run import in_database
from hub_core.scheduler.task_type import TaskType

_r = reminder_rules.c


def _follow_moves(tx: Tx, due: Sequence[Row]) -> list[str | None]:
    """Records that have come under another rule were planned for the old one, or for none."""
    tree, to_restart = Tree(tx), {}
    moved = tree.existing({id for task in due for id in task.data["entities"]})
    for type in tx.column(select(_r.type).distinct().where(one_of(_r.entity_id, tree.by_id), _r.kind == RECORDS)):
        for entity in moved:
            rule = nearest_rule(tree, RECORDS, entity.id, type)
            if rule and rule.id not in to_restart and Coverage(tx, Scope(entity, type, None)).has_open_records():
                to_restart[rule.id] = rule
    for rule in to_restart.values():
        restart_rule(tx, rule)
    delete_rows(tx, tasks, [task.id for task in due])
    return [None] * len(due)


MOVES_TYPE = TaskType(ENTITIES_MOVED, translatable("Moved entities"), in_database(_follow_moves), {})
