"""When each of a deadline's reminders and actions goes, or what became of it. It is read from their tasks."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, select

from hub.deadlines.tables import deadlines, extensions
from hub.deadlines.timers import Trigger, is_by_hand, subject_of, trigger_of, triggers_of
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.scheduler.tables import OPEN_STATES, tasks

Fate = Literal["ahead", "done", "failed", "cancelled", "too_late", "missed"]
_NAMED = select(deadlines).filter_by(entity_id=bindparam("entity")).where(one_of(deadlines.c.name, "names"))
_EXTENDED = select(extensions.c.user_id, extensions.c.due_at).filter_by(deadline_id=bindparam("deadline"))
_TASKS = select(tasks).where(one_of(tasks.c.subject, "subjects"))


class Planned(NamedTuple):
    trigger: Trigger
    fate: Fate
    at: float
    task_id: int | None = None
    result: str | None = None
    is_by_hand: bool = False


def schedules_of(tx: Tx, entity_id: int, names: Collection[str]) -> dict[str, list[Planned]]:
    """For those without an extension, in order of time."""
    found = tx.rows(_NAMED, entity=entity_id, names=names)
    made = _tasks_by_subject(tx, [subject_of(each, each.due_at) for each in found])
    return {each.name: _schedule(triggers_of(each, ()), made[subject_of(each, each.due_at)]) for each in found}


def leaves_people_unreminded(schedule: list[Planned], now: float) -> bool:
    """Whether the deadline is still ahead, and has lost a reminder that no later one has made up for."""
    reminders = [each for each in schedule if not each.trigger.action and each.trigger.due_at > now]
    kept = [each for each in reminders if each.fate in ("ahead", "done")]
    made_up_at = max((each.at for each in kept if each.at <= now), default=0)
    return any(each.at > made_up_at for each in reminders if each not in kept)


def next_reminders(tx: Tx, deadline: Row) -> dict[int, float]:
    """For each user with an extension who has a reminder ahead, its time."""
    own = tx.rows(_EXTENDED, deadline=deadline.id)
    subjects = {id: subject_of(deadline, max(at, deadline.due_at)) for id, at in own}
    ahead = {
        subject: [task.run_at for task in made if _fate(task) == "ahead" and not trigger_of(task).action]
        for subject, made in _tasks_by_subject(tx, subjects.values()).items()
    }
    return {id: min(ahead[subject]) for id, subject in subjects.items() if ahead[subject]}


def _tasks_by_subject(tx: Tx, subjects: Collection[str]) -> dict[str, list[Row]]:
    made: dict[str, list[Row]] = {subject: [] for subject in subjects}
    for task in tx.rows(_TASKS, subjects=made) if made else ():
        made[task.subject].append(task)
    return made


def _schedule(triggers: set[Trigger], made: list[Row]) -> list[Planned]:
    """A trigger has several tasks if it was removed and added again. The open one counts, or else the newest."""
    latest = {trigger_of(task): task for task in sorted(made, key=lambda task: (task.state in OPEN_STATES, task.id))}
    planned = [Planned(trigger, "missed", trigger.run_at) for trigger in triggers - latest.keys()]
    planned += [
        Planned(trigger, _fate(task), task.run_at, task.id, task.last_response, is_by_hand(task))
        for trigger, task in latest.items()
        if trigger in triggers or is_by_hand(task)
    ]
    return sorted(planned, key=lambda each: (each.at, each.trigger.action or ""))


def _fate(task: Row) -> Fate:
    trigger = trigger_of(task)
    if task.state in OPEN_STATES:
        return "too_late" if not trigger.action and trigger.useless_after <= task.run_at else "ahead"
    return "failed" if task.reason else "done" if task.last_response else "cancelled"
