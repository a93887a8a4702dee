"""Mail about a task: a request for approval, or a notice that it is late or failed. None goes once it is done."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from sqlalchemy import select

from hub.approvals.assignees import asked_of
from hub.events.held import event_id_in, load_held
from hub.events.held_titles import may_read_held, title_of
from hub.events.input import EventInput
from hub.events.placement import managed_through
from hub.managers import managers_of
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.names import display_names
from hub_core.entities.tree import Tree
from hub_core.event_translations import texts_for
from hub_core.fields import USER_PREFIX
from hub_core.i18n.language import translatable
from hub_core.i18n.local_time import local_time
from hub_core.links import Links
from hub_core.markdown import payload_for_mail
from hub_core.messages import Message
from hub_core.outbox.outcome import Outcome, skipped
from hub_core.scheduler.planning import task_title_in
from hub_core.scheduler.tables import ERROR, OPEN_STATES, tasks
from subscriptions.notifications.footers import footer
from subscriptions.notifications.templating import kinds
from subscriptions.users.people import Person, zone_of

UNDONE_STATES = (*OPEN_STATES, "failed")
NOT_PUBLISHED = "not_published"
_ALARMS = ("warning", "emergency", NOT_PUBLISHED)
_FOR_MANAGERS = translatable("You got this because you manage %(name)s.")
_FOR_APPROVERS = translatable("You got this because your approval is asked for.")
_NOTICES = {
    "asked": (
        translatable("Please approve: %(title)s"),
        translatable("You are asked to approve or reject this before it is published."),
    ),
    "reminder": (
        translatable("Still waiting for approval: %(title)s"),
        translatable("This still waits for you to approve or reject it."),
    ),
    "escalated": (
        translatable("Escalated for approval: %(title)s"),
        translatable("Those who were asked first have not decided, so this has passed to you."),
    ),
    "warning": (translatable("Late: %(title)s"), translatable("This task was not done by its warning time.")),
    "emergency": (translatable("Emergency: %(title)s"), translatable("This task was not done by its emergency time.")),
    NOT_PUBLISHED: (
        translatable("Not published: %(title)s"),
        translatable("This could not be published, and will not be tried again unless you ask for it."),
    ),
}


def task_messages(links: Links, tx: Tx, going: Sequence[tuple[Row, Person]]) -> list[Message | Outcome]:
    undone = select(tasks).where(one_of(tasks.c.id, {row.task_id for row, _ in going}))
    found = {task.id: task for task in tx.rows(undone) if task.state in UNDONE_STATES}
    held, tree = load_held(tx, {event_id_in(task.subject) for task in found.values()}), Tree(tx)
    managers, asked = cache(partial(managers_of, tree)), asked_of(tx, found)
    places = cache(lambda task_id: managed_through(tree, found[task_id]))

    def message_for(row: Row, person: Person) -> Message | Outcome:
        notice, task = row.data["notice"], found.get(row.task_id)
        is_alarm = notice in _ALARMS
        if task is None or (is_alarm and not _still_holds(notice, task)):
            return skipped("expired")
        is_asked = not is_alarm and person.id in asked[task.id]
        if not (is_asked or any(person.id in managers(id) for id in places(task.id))):
            return skipped("no_access")
        subject, sentence = _NOTICES[notice]
        event: Any = {} if is_alarm else held[event_id_in(task.subject)].body
        if event and not is_asked and not may_read_held(tree, person.id, event):
            event = {}
        language, entity, at = person.language, tree[task.entity_id].label, event.get("publish_at")
        event = event | texts_for(language, event.get("translations"))
        title = title_of(event, language) if event else task_title_in(language, task)
        url, author_id = f"{links.base}/tasks?task={task.id}", _author_id(tree, event)
        context = {
            "sentence": language.gettext(sentence),
            "title": title,
            "entity": entity,
            "author": author_of(tree, event),
            "publish_at": at and local_time(at, zone_of(person), language),
            **{name: event.get(name) for name in ("summary", "url")},
            **payload_for_mail(event.get("payload"), event.get("payload_format") == "markdown"),
            "error": task.last_response if task.reason == ERROR else None,
            "task_url": url,
            **footer(language, _FOR_MANAGERS if is_alarm else _FOR_APPROVERS, name=entity),
        }
        subject, summary = language.gettext(subject, title=title), event.get("summary") or language.gettext(sentence)
        return Message(kinds.TASK, subject, context, language=language, url=url, summary=summary, author_id=author_id)

    return [message_for(row, person) for row, person in going]


def _still_holds(alarm: str, task: Row) -> bool:
    return bool(task.state == "failed" if alarm == NOT_PUBLISHED else task.flag == alarm)


def author_of(tree: Tree, event: EventInput) -> str | None:
    if user_id := _author_id(tree, event):
        return display_names(tree.tx, [user_id])[user_id]
    return _shown_actor(event)


def _author_id(tree: Tree, event: EventInput) -> int | None:
    user = tree.find(USER_PREFIX + actor) if (actor := _shown_actor(event)) else None
    return user.id if user else None


def _shown_actor(event: EventInput) -> str | None:
    return None if event.get("anonymous") else event.get("actor")
