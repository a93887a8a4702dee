"""A deadline's reminders: the task that queues them, and what they say when they leave."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from sqlalchemy import select

from hub.deadlines.audience import is_due_at, judged_members
from hub.deadlines.tables import deadlines, name_in_words
from hub.deadlines.timers import REMINDER_TASK, deadline_of, trigger_of
from hub.reminders.message import Reminder, message_of
from hub.reminders.reach import reminded_note, unmailed_among
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tables import memberships
from hub_core.entities.tree import Entity, Tree
from hub_core.i18n.language import Language, translatable
from hub_core.i18n.local_time import local_time
from hub_core.messages import Message
from hub_core.outbox.outcome import Outcome, skipped
from hub_core.scheduler.steps import STEP_SIZE, Progress, Step, in_steps
from hub_core.scheduler.tables import tasks
from hub_core.scheduler.task_type import USUAL_ACTIONS, TaskType
from subscriptions.inbox.task_items import NewTaskItem, add_task_items
from subscriptions.notifications.footers import footer
from subscriptions.notifications.personal import queue_personal_mail
from subscriptions.users.people import Person, zone_of

DEADLINE_MAIL = "deadline"
_USER = memberships.c.user_id


def deadline_messages(tx: Tx, mails: Sequence[tuple[Row, Person]]) -> list[Message | Outcome]:
    alike = defaultdict(list)
    for row, person in mails:
        alike[_terms_of(row.data)].append(person)
    tree = Tree(tx)
    composed = {which: _messages(tree, *which, people) for which, people in alike.items()}
    return [composed[_terms_of(row.data)][person.id] for row, person in mails]


def _terms_of(data: dict[str, Any]) -> tuple[int, float, float]:
    return data["deadline"], data["due_at"], data["useless_after"]


def _messages(
    tree: Tree, deadline_id: int, due_at: float, useless_after: float, people: Sequence[Person]
) -> dict[int, Message | Outcome]:
    tx, ids = tree.tx, [person.id for person in people]
    deadline = tx.row(select(deadlines).filter_by(id=deadline_id))
    if deadline is None:
        return dict.fromkeys(ids, skipped("withdrawn"))
    judged = judged_members(deadline).add_columns(is_due_at(deadline, _USER, due_at)).where(one_of(_USER, ids))
    lateness = "expired" if useless_after <= tx.now else None
    reasons = {id: reason or (lateness if is_own else "deadline_moved") for id, reason, is_own in tx.rows(judged)}
    entity = tree[deadline.entity_id]
    message = cache(partial(_message, deadline, entity, due_at))
    return {
        person.id: skipped(reason)
        if (reason := reasons.get(person.id, "not_a_member"))
        else message(zone_of(person), person.language)
        for person in people
    }


def _message(deadline: Row, entity: Entity, due_at: float, zone: str, language: Language) -> Message:
    values = {
        "deadline": name_in_words(deadline),
        "name": entity.label,
        "time": local_time(due_at, zone, language),
    }
    subject = language.gettext("Reminder: %(deadline)s for %(name)s is due %(time)s", **values)
    if due_at == deadline.due_at:
        paragraphs = [language.gettext("The %(deadline)s deadline for %(name)s is %(time)s.", **values)]
    else:
        paragraphs = [language.gettext("Your extended %(deadline)s deadline for %(name)s is %(time)s.", **values)]
    if "remind_unteamed" in deadline.actions:
        paragraphs.append(language.gettext("You are not yet in a team with anyone else."))
    why = footer(language, translatable("You got this because you are a member of %(name)s."), name=entity.label)
    return message_of(Reminder(subject, "\n\n".join(paragraphs), url=entity.url, **why), language)


def _remind_some(tx: Tx, task: Row, progress: Progress) -> Step:
    deadline, trigger = deadline_of(tx, task), trigger_of(task)
    due_at, until = trigger.due_at, trigger.useless_after
    if deadline is None:
        return Step("Skipped: the deadline was deleted")
    if until <= tx.now:
        return Step("Skipped: the deadline has passed")
    if _is_overtaken(tx, task):
        return Step("Skipped: a later reminder is due as well")
    members = judged_members(deadline).where(is_due_at(deadline, _USER, due_at), progress.after < _USER)
    rows = tx.rows(members.order_by(_USER).limit(STEP_SIZE))
    mails = {id: {"deadline": deadline.id, "due_at": due_at} for id, reason in rows if not reason}
    queue_personal_mail(tx, DEADLINE_MAIL, mails, via_id=deadline.entity_id, task_id=task.id, useless_after=until)
    data = {"deadline": deadline.id, "due_at": due_at, "useless_after": until}
    item = NewTaskItem(f"deadline:{deadline.id}", DEADLINE_MAIL, "reminder", task.id, deadline.entity_id, data)
    add_task_items(tx, item, mails)
    counts = progress.done + len(mails), progress.missed + unmailed_among(tx, deadline.entity_id, mails).total()
    more = Progress(rows[-1].user_id, *counts) if len(rows) == STEP_SIZE else None
    return Step(reminded_note(*counts), len(rows), more)


def _is_overtaken(tx: Tx, task: Row) -> bool:
    """After downtime, only the last of the missed reminders goes."""
    siblings = select(tasks.c.run_at).filter_by(subject=task.subject, type=REMINDER_TASK)
    pending = siblings.where(tasks.c.state.not_in(("cancelled", "failed", "archived")))
    return any(task.run_at < run_at <= tx.now for run_at in tx.column(pending))


DEADLINE_REMINDER = TaskType(
    REMINDER_TASK,
    translatable("Deadline reminder"),
    in_steps(_remind_some),
    {**USUAL_ACTIONS, "cancel": translatable("Cancel reminder")},
)
