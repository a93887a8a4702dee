"""Reads and saves the forms of a deadline. Each function is one write, which a question rolls back."""

from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from hub.deadlines.managing import add_deadline, change_deadline, set_extension
from hub.deadlines.schedule import leaves_people_unreminded, schedules_of
from hub.deadlines.store import Deadline, DeadlineFields, describe_deadline
from hub.deadlines.tables import ACTION_LABELS
from hub.managers import Manager
from hub.web.inputs import checked
from hub.web.pages.forms.edits import merge_edits
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.forms.time_fields import clock_of, read_wall_time, wall_time
from hub.web.pages.rendering.clock import ReaderClock
from hub.web.pages.routing import FORM
from hub.web.pages.tasks.spans import read_spans, spans_in_words
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Entity
from hub_core.fields import Identifier
from hub_core.i18n.language import translatable
from hub_core.times import parse_time

_LABELS: dict[Any, str] = {
    "due_at": translatable("Due"),
    "remind_before": translatable("Remind before"),
    **ACTION_LABELS,
}


class _Name(TypedDict):
    name: Identifier


def save_form(tx: Tx, request: web.Request, manager: Manager, entity: Entity, known: str | None) -> tuple[str, bool]:
    """Answers the deadline's name, and whether it has lost a reminder."""
    clock, form = clock_of(request), request[FORM]
    if name := known:
        form = merge_edits(request, form_of(describe_deadline(tx, name, entity.key), clock), _LABELS)
    else:
        name = checked(_Name, {"name": form.get("name", "").strip()})["name"]
    due_at = read_wall_time(form, "due_at", clock)
    given = {
        **({"due_at": due_at} if due_at else {}),
        "remind_before": read_spans(form, "remind_before", clock.language),
        "actions": [action for action in ACTION_LABELS if action in form],
    }
    if known:
        change_deadline(tx, manager.by, name, entity, checked(DeadlineFields, given))
    else:
        add_deadline(tx, manager.by, name, entity, checked(DeadlineFields, given), clock.language)
    _ask_if_past(request, due_at, translatable("No reminder or action will run for that time."))
    return name, leaves_people_unreminded(schedules_of(tx, entity.id, [name])[name], tx.now)


def save_extension(
    tx: Tx, request: web.Request, manager: Manager, name: str, entity: Entity, typed: str, until: str | None
) -> str:
    person = set_extension(tx, manager, name, entity, typed, until, clock_of(request).language)
    _ask_if_past(request, until, translatable("It gives them no more time, and no reminder or action will run for it."))
    return person


def _ask_if_past(request: web.Request, moment: str | None, consequence: str) -> None:
    """Called last, so that a form's errors come before its question."""
    clock = clock_of(request)
    if moment and parse_time(moment) <= clock.now:
        language = clock.language
        passed = language.gettext("The time that you entered, %(time)s, has passed.", time=clock.exact(moment))
        question, button = language.gettext("Save a time in the past?"), language.gettext("Yes, save it")
        ask_first(request, question, passed, language.gettext(consequence), button=button)


def form_of(deadline: Deadline, clock: ReaderClock) -> dict[str, str]:
    shown = wall_time(deadline["due_at"], clock.zone.key)
    leads = spans_in_words(deadline["remind_before"], clock.language)
    return {"due_at": shown, "due_at_shown": shown, "remind_before": leads, **dict.fromkeys(deadline["actions"], "on")}
