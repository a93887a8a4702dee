"""Warning and emergency times. Each is a timer that flags its task, and mails the managers, if it is not done."""

from collections.abc import Sequence
from functools import cache, partial
from typing import cast

from pydantic import with_config
from sqlalchemy import select
from typing_extensions import TypedDict

from hub.events.placement import managed_through
from hub.managers import mail_about, managers_of
from hub.tasks.messages import UNDONE_STATES
from hub_core.audit import SYSTEM
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tree import Tree
from hub_core.errors import Invalid
from hub_core.fields import EXACT
from hub_core.i18n.language import translatable
from hub_core.scheduler.history import audit_tasks
from hub_core.scheduler.planning import IS_OPEN, NewTask, change_task, plan_tasks, require_task
from hub_core.scheduler.tables import TaskPriority, tasks
from hub_core.scheduler.task_run import in_database
from hub_core.scheduler.task_type import TaskType
from hub_core.times import Time

ALARM = "alarm"
FLAG_OF = {"warn_at": "warning", "emergency_at": "emergency"}
_SEVERITY = (None, "warning", "emergency")
# A recurring task's times are sums of floats.
_ROUNDING = 0.01


@with_config(EXACT)
class AlarmTimes(TypedDict, total=False):
    warn_at: Time | None
    emergency_at: Time | None


def set_alarms(tx: Tx, id: int, given: AlarmTimes, by: str) -> None:
    """A time that is left out stays as it is, and on a recurring task keeps its distance from each run."""
    task, mine = require_task(tx, id), (tasks.c.parent_id == id) & (tasks.c.type == ALARM)
    timers = tx.rows(select(tasks).where(mine, IS_OPEN))
    before = {timer.data["field"]: timer.run_at for timer in timers}
    kept = {t.data["field"]: task.run_at + t.data["lead"] if task.every else t.run_at for t in timers}
    changes = {field: given.get(field) for field in FLAG_OF if field in given}
    times = {field: at for field, at in (kept | changes).items() if isinstance(at, float)}
    if times == before and not changes:
        return
    if len(times) == len(FLAG_OF) and times["emergency_at"] < times["warn_at"]:
        raise Invalid("must not be before warn_at", "emergency_at")
    new = []
    for field, at in times.items():
        if (lead := at - task.run_at if task.every else 0) < 0:
            raise Invalid("must not be before run_at, for a recurring task", field)
        data = {"field": field, "lead": lead}
        new.append(NewTask(ALARM, task.entity_id, at, None, None, data, task.every, TaskPriority.HIGH, id))
    tx.execute(tasks.delete().where(mine))
    plan_tasks(tx, new)
    if changes:
        tx.execute(tasks.update().filter_by(id=id).values(flag=None))
    audit_tasks(tx, by, "alarms_set", [(task, before | {"flag": task.flag}, times)])


def follow_move(tx: Tx, task: Row, run_at: float, given: AlarmTimes) -> AlarmTimes:
    """The alarms for a task that is moved. Unless new ones are given, putting it off past one moves them all along.

    It would otherwise be late before it could have run.
    """
    timers = tx.rows(select(tasks).where(tasks.c.parent_id == task.id, tasks.c.type == ALARM))
    is_overtaken = task.flag or any(timer.run_at < run_at for timer in timers)
    if run_at <= tx.now or not is_overtaken or FLAG_OF.keys() & given.keys():
        return given
    start = task.run_at or task.created_at
    leads = {timer.data["field"]: timer.data["lead"] if task.every else timer.run_at - start for timer in timers}
    moved = {field: run_at + lead if run_at + lead > tx.now else None for field, lead in leads.items()}
    return cast(AlarmTimes, moved)


def _flag_late_tasks(tx: Tx, due: Sequence[Row]) -> list[str | None]:
    tree = Tree(tx)
    managers = cache(partial(managers_of, tree))
    notes: list[str | None] = []
    for timer in due:
        task, flag = require_task(tx, timer.parent_id), FLAG_OF[timer.data["field"]]
        has_run_since = task.every and task.run_at > timer.run_at - timer.data["lead"] + _ROUNDING
        if task.state not in UNDONE_STATES or has_run_since or _SEVERITY.index(flag) <= _SEVERITY.index(task.flag):
            notes.append(None)
            continue
        change_task(tx, task, SYSTEM, "flagged", {"flag": flag})
        mail_about(tx, task, flag, {user for id in managed_through(tree, task) for user in managers(id)})
        notes.append(f"Task {task.id} is late: {flag}")
    return notes


ALARM_TYPE = TaskType(ALARM, translatable("Alarm"), in_database(_flag_late_tasks), {})
