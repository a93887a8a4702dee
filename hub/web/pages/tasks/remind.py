"""The form with which a manager reminds now. It is made from the kind's own model, and shows its reach first."""

from functools import partial
from typing import Required

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.managers import Manager
from hub.reminders.kind import RECORDS, ReminderKind, kind_for
from hub.reminders.records.coverage import types_with_open_records
from hub.reminders.sending import forecast_reminder, remind_now
from hub.web.inputs import checked, read_query
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.forms.refusals import field_errors
from hub.web.pages.forms.time_fields import clock_of
from hub.web.pages.rendering.page import redirect, with_query
from hub.web.pages.routing import FORM
from hub.web.pages.tasks.managers import ManagerRoutes, managed_entity, render_console
from hub.web.pages.tasks.model_form import inputs_of, values_of
from hub.web.pages.tasks.words import now_reminding, why_not_mailed, will_be_mailed
from hub_core.errors import Invalid
from hub_core.fields import Identifier, Key
from hub_core.i18n.language import Language

_PATH = "/tasks/remind"
routes = ManagerRoutes()


class _Place(TypedDict, total=False):
    entity: Required[Key]
    type: Identifier


@routes("GET", _PATH)
@routes("POST", _PATH)
async def remind(request: web.Request, hub: Hub, manager: Manager) -> web.Response:
    if not request.query:
        return redirect(request, "/tasks/managed")
    place, posted, language = read_query(request, _Place), request.get(FORM), clock_of(request).language
    entity = await managed_entity(request, place["entity"])
    open_types = await hub.database.read(types_with_open_records, entity, manager.user_id)
    types = {each: each.replace("_", " ") for each in open_types}
    types |= {name: language.gettext(kind.label) for name, kind in hub.reminder_kinds.items() if name != RECORDS}
    page = partial(render_console, request, "deadlines/remind.html", entity=entity)
    if (type := place.get("type") or next(iter(types), None)) is None:
        return page(type=None)
    kind = kind_for(hub.reminder_kinds, type)
    inputs = inputs_of(kind.form, language)
    form = values_of(inputs, posted)
    page = partial(page, type=type, types=types, inputs=inputs, form=form)
    try:
        checked(kind.form, form)
    except Invalid as problem:
        return page(reach=None) if posted is None else page(422, reach=None, errors=field_errors(language, problem))
    count, unmailed = await hub.database.read(forecast_reminder, manager, kind, type, entity.key, form)
    if not (count or unmailed):
        return page(reach=None, why_no_one=_why_no_one(language, kind, has_open_records=type in open_types))
    reach = will_be_mailed(language, count), *why_not_mailed(language, unmailed)
    if not (posted and "send" in posted):
        return page(reach=reach, count=count)
    if posted.get("counted", str(count)) != str(count):
        changed = language.gettext("The number of people has changed. Send it?")
        ask_first(request, changed, *reach, button=language.gettext("Send reminder"))
    await hub.database.write(remind_now, manager, kind, type, entity.key, form)
    return redirect(request, with_query(_PATH, entity=entity.key, type=type), now_reminding(language, count))


def _why_no_one(language: Language, kind: ReminderKind, *, has_open_records: bool) -> str:
    if kind.name != RECORDS:
        return language.gettext("No one needs this reminder at present.")
    if has_open_records:
        return language.gettext("No open item has reached the time of its rule's first reminder yet.")
    return language.gettext("No one has anything of this kind open here.")
