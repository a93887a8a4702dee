"""Keeps a deadline's tasks in line with it: one for each reminder and action at each distinct due time."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from sqlalchemy import select

from hub.deadlines.tables import Action, deadlines, name_in_words
from hub_core.clock import MINUTE
from hub_core.db.counters import advance
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.outbox.deliveries import IS_UNCLAIMED, deliveries, skip_unclaimed
from hub_core.phrases.phrase import phrase
from hub_core.scheduler.planning import IS_OPEN, NewTask, cancel_tasks, move_task, plan_tasks
from hub_core.scheduler.tables import tasks
from subscriptions.inbox.task_items import refresh_open_inboxes, task_items

REMINDER_TASK = "deadline_reminder"
ACTION_TASK = "deadline_action"
_BY_HAND = "by_hand"
# Any more are skipped when their turn comes, so that a save stays short.
_MOST_WITHDRAWN = 2000


class Trigger(NamedTuple):
    """One reminder or action for one due time. Its task stores it as `alarm`."""

    due_at: float
    before: float
    action: Action | None

    @property
    def run_at(self) -> float:
        return self.due_at - self.before

    @property
    def useless_after(self) -> float:
        """A reminder at the due time itself needs a little while to leave."""
        return self.due_at if self.before else self.due_at + 5 * MINUTE


def triggers_of(deadline: Row, extended_to: Iterable[float]) -> set[Trigger]:
    times = {deadline.due_at, *(at for at in extended_to if at > deadline.due_at)}
    reminders = {Trigger(at, before, None) for at in times for before in deadline.remind_before}
    return reminders | {Trigger(at, 0, each) for at in times for each in deadline.actions if each != "remind_unteamed"}


def trigger_of(task: Row) -> Trigger:
    return Trigger(*task.data["alarm"])


def deadline_of(tx: Tx, task: Row) -> Row | None:
    return tx.row(select(deadlines).filter_by(id=task.data["deadline"]))


def replan(tx: Tx, by: str, deadline: Row, old: set[Trigger], new: set[Trigger], was_due_at: float | None) -> None:
    """A trigger in both sets is left alone, whether it has fired or not, so saving again repeats nothing."""
    gone, fresh = old - new, {trigger for trigger in new - old if trigger.run_at > tx.now}
    subjects = {subject_of(deadline, trigger.due_at) for trigger in gone}
    found = tx.rows(select(tasks, IS_OPEN.label("is_open")).where(one_of(tasks.c.subject, subjects))) if gone else ()
    stale = [task for task in found if trigger_of(task) in gone]
    _withdraw_mail(tx, [task.id for task in stale], "deadline_moved" if new else "withdrawn")
    if stale:
        refresh_open_inboxes(tx, one_of(task_items.c.task_id, [task.id for task in stale]))
    cancelled = []
    for task in (task for task in stale if task.is_open):
        trigger = trigger_of(task)
        if trigger.due_at == was_due_at and (moved := trigger._replace(due_at=deadline.due_at)) in fresh:
            fresh.remove(moved)
            move_task(
                tx, task.id, moved.run_at, by, subject=subject_of(deadline, moved.due_at), data=_data(deadline, moved)
            )
        else:
            cancelled.append(task.id)
    if cancelled:
        cancel_tasks(tx, one_of(tasks.c.id, cancelled), by)
    plan_tasks(tx, [_task(deadline, trigger) for trigger in sorted(fresh, key=lambda trigger: trigger.run_at)], by)
    advance(tx, "audience")


def plan_reminders_now(tx: Tx, by: str, deadline: Row, due_times: Iterable[float]) -> None:
    new = [_task(deadline, Trigger(at, at - tx.now, None)) for at in sorted(due_times)]
    plan_tasks(tx, [task._replace(run_at=tx.now, data={**(task.data or {}), _BY_HAND: True}) for task in new], by)


def is_by_hand(task: Row) -> bool:
    return _BY_HAND in task.data


def _withdraw_mail(tx: Tx, task_ids: Collection[int], reason: str) -> None:
    d = deliveries.c
    unclaimed = select(d.id).where(one_of(d.task_id, task_ids), IS_UNCLAIMED).limit(_MOST_WITHDRAWN)
    if task_ids and (ids := tx.column(unclaimed)):
        skip_unclaimed(tx, one_of(d.id, ids), reason)


def subject_of(deadline: Row, due_at: float) -> str:
    return f"deadline:{deadline.id}:{due_at:.3f}"


def _data(deadline: Row, trigger: Trigger) -> dict[str, Any]:
    return {"deadline": deadline.id, "alarm": list(trigger)}


def _task(deadline: Row, trigger: Trigger) -> NewTask:
    type, what = (ACTION_TASK, trigger.action) if trigger.action else (REMINDER_TASK, "deadline_reminder")
    name = name_in_words(deadline)
    subject = name if trigger.due_at == deadline.due_at else phrase("extended", deadline=name)
    title = phrase("labelled", label=phrase(what), subject=subject)
    return NewTask(
        type, deadline.entity_id, trigger.run_at, title, subject_of(deadline, trigger.due_at), _data(deadline, trigger)
    )
