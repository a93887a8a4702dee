"""Sends the reminders of any kind: those of its rules, and those that someone asks for now."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import bindparam, func, select

from hub.schedule.reminders.kind import ReminderKind, ReminderKinds, Scope
from hub.schedule.reminders.message import wording_of
from hub.schedule.reminders.rules import find_rule, reminder_rules, scope_of
from hub.schedule.reminders.steps import STEP_SIZE, Progress, Step, count_of, in_steps
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Record, Tx
from hub_core.entities.tree import Tree
from hub_core.outbox.deliveries import IS_UNCLAIMED, IS_WAITING, deliveries
from hub_core.outbox.outcome import Outcome, skipped
from hub_core.tasks.planning import NewTask, plan_tasks
from hub_core.tasks.registry import USUAL_ACTIONS, TaskType
from mail_dispatch.letter import Wording
from mail_dispatch.queue import CHANNEL
from subscriptions.people import Person, count_reachable
from subscriptions.personal_mail import queue_personal_mail

REMINDER_MAIL = "reminder"
# A rule's task keeps its own time, and ends with the rule.
_RULE_ACTIONS = {name: USUAL_ACTIONS[name] for name in ("retry", "archive")}
_d = deliveries.c
# The order is that of the index of due work, which so answers this alone.
_SOME_WAITING = (
    select(_d.id).where(_d.channel == CHANNEL, IS_WAITING).order_by(_d.priority, _d.due_at).limit(bindparam("most"))
).subquery()
_BACKLOG = select(func.count(), func.min(_SOME_WAITING.c.id))
_WAITING_REMINDERS = select(_d.user_id, _d.data).where(
    one_of(_d.user_id, "users"), _d.id >= bindparam("first"), _d.kind == REMINDER_MAIL, IS_UNCLAIMED
)


def task_types_of(kind: ReminderKind) -> list[TaskType]:
    return [
        TaskType(kind.rule_task, f"{kind.label}: reminders", in_steps(partial(_run_rule, kind)), _RULE_ACTIONS),
        TaskType(kind.now_task, f"{kind.label}: remind now", in_steps(partial(_remind_some, kind))),
    ]


def count_reach(tx: Tx, kind: ReminderKind, type: str, key: str, form: dict[str, Any]) -> dict[str, int]:
    """The `unreachable` have no working address, or have switched mail off."""
    everyone: list[int] = []
    if entity := Tree(tx).find(key):
        scope = scope_of(kind, entity, type, find_rule(tx, kind.name, entity.id, type), form)
        while ids := kind.audience(tx, scope, everyone[-1] if everyone else 0):
            everyone += ids
    count = count_reachable(tx, everyone)
    return {"count": count, "unreachable": len(everyone) - count}


def remind_now(tx: Tx, by: str, kind: ReminderKind, type: str, key: str, form: dict[str, Any]) -> str:
    """Answers the task that does it."""
    entity, title = Tree(tx).require(key), f"Remind now: {type}"
    [id] = plan_tasks(tx, [NewTask(kind.now_task, entity.id, tx.now, title, data={"type": type, "form": form})], by)
    return str(id)


def word_reminders(kinds: ReminderKinds, tx: Tx, mails: Sequence[tuple[Record, Person]]) -> list[Wording | Outcome]:
    by_task = defaultdict(list)
    for row, person in mails:
        by_task[row.task_id].append((row, person))
    worded: dict[int, Wording | Outcome] = {}
    tree = Tree(tx)
    for same in by_task.values():
        rows, people = zip(*same, strict=True)
        worded.update(zip([row.id for row in rows], _word(kinds, tree, rows[0].data, people), strict=True))
    return [worded[row.id] for row, _ in mails]


def _word(kinds: ReminderKinds, tree: Tree, data: dict[str, Any], people: Sequence[Person]) -> list[Wording | Outcome]:
    kind, entities = kinds.get(data["kind"]), tree.existing([data["entity"]])
    rule = find_rule(tree.tx, data["kind"], data["entity"], data["type"])
    if not (kind and entities and (rule or data["form"] is not None)):
        return [skipped("withdrawn")] * len(people)
    scope = scope_of(kind, entities[0], data["type"], rule, data["form"])
    note = getattr(scope.form, "note", None)
    messages = kind.messages(tree.tx, scope, people)
    return [wording_of(message, note) if message else skipped("no_longer_due") for message in messages]


def _run_rule(kind: ReminderKind, tx: Tx, task: Record, _: Progress) -> Step:
    rule = tx.row(select(reminder_rules).filter_by(id=task.data["rule"]))
    if rule is None:
        return Step("Skipped: the rule was deleted")
    scope = scope_of(kind, Tree(tx)[rule.entity_id], rule.type, rule)
    done = kind.generator(tx, scope, rule.memory)
    if done.memory != rule.memory:
        tx.execute(reminder_rules.update().filter_by(id=rule.id).values(memory=done.memory))
    _queue(tx, kind, scope, task, done.user_ids, done.useless_after)
    has_more = done.next_at is not None and done.next_at <= tx.now
    rows = STEP_SIZE if has_more else len(done.user_ids)
    return Step(f"Reminded {count_of(len(done.user_ids), 'person', 'people')}", rows, again_at=done.next_at)


def _remind_some(kind: ReminderKind, tx: Tx, task: Record, progress: Progress) -> Step:
    rule = find_rule(tx, kind.name, task.entity_id, task.data["type"])
    scope = scope_of(kind, Tree(tx)[task.entity_id], task.data["type"], rule, task.data["form"])
    ids = kind.audience(tx, scope, progress.after)
    _queue(tx, kind, scope, task, ids, None)
    kind.on_reminded_now(tx, scope, ids)
    count = progress.done + len(ids)
    has_more = ids and kind.audience(tx, scope, ids[-1])
    note = f"Reminded {count_of(count, 'person', 'people')}"
    return Step(note, len(ids), Progress(ids[-1], count) if has_more else None)


def _queue(tx: Tx, kind: ReminderKind, scope: Scope, task: Record, ids: Sequence[int], until: float | None) -> None:
    entity_id = scope.entity.id
    data = {"kind": kind.name, "entity": entity_id, "type": scope.type, "form": task.data.get("form")}
    # Mail is worded as it leaves, so one that still waits will say all that a second would.
    covered = {id for id, its in _waiting_reminders(tx, ids) if data.items() <= its.items()}
    if mails := {id: data for id in ids if id not in covered}:
        queue_personal_mail(tx, REMINDER_MAIL, mails, via_id=entity_id, task_id=task.id, useless_after=until)


def _waiting_reminders(tx: Tx, user_ids: Sequence[int]) -> Sequence[Record]:
    """It reads no mail older than the oldest that waits, unless so much waits that finding that would not pay."""
    if not user_ids:
        return ()
    most = 1000 + 100 * len(user_ids)
    count, oldest = tx.execute(_BACKLOG, most=most).one()
    return tx.rows(_WAITING_REMINDERS, users=user_ids, first=oldest if count < most else 0) if count else ()
