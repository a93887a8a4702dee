"""A manager's pages for the deadlines of one entity."""

from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.deadlines.by_hand import forecast_deadline_reminder, remind_of_deadline
from hub.deadlines.managing import details_for, overview_of
from hub.deadlines.schedule import leaves_people_unreminded
from hub.deadlines.store import delete_deadline
from hub.deadlines.tables import ACTION_LABELS
from hub.managers import Manager, require_managed
from hub.tasks.managed import places_below
from hub.web.inputs import checked, read_query, read_window
from hub.web.pages.forms.field_errors import refused_on
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.forms.time_fields import clock_of, read_wall_time
from hub.web.pages.rendering.clock import ReaderClock
from hub.web.pages.rendering.language import page_language
from hub.web.pages.rendering.page import redirect, with_query
from hub.web.pages.routing import FORM, back
from hub.web.pages.tasks.deadline_forms import form_of, save_extension, save_form
from hub.web.pages.tasks.managers import ManagerRoutes, render_console
from hub.web.pages.tasks.reach_words import now_reminding, reach_in_words
from hub.web.pages.tasks.spans import spans_in_words
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Entity
from hub_core.errors import Conflict
from hub_core.fields import Identifier, Key
from hub_core.i18n.language import translatable
from hub_core.paging import Window

_PATH = "/tasks/deadlines"
_MOST_BELOW = 12
_EXTENDED = translatable("Saved the extension for %(name)s.")
_NOT_EXTENDED = translatable("Removed the extension for %(name)s.")
routes = ManagerRoutes()


class _Entity(TypedDict):
    entity: Key


class _Name(TypedDict):
    name: Identifier


class _User(TypedDict):
    user: Identifier


@routes("GET", _PATH)
async def show(request: web.Request, hub: Hub, manager: Manager) -> web.Response:
    if not request.query:
        return redirect(request, "/tasks/managed")
    key = read_query(request, _Entity)["entity"]
    if name := _name_if_any(request):
        return _render(request, "edit", **await hub.database.read(_read_one, manager, key, name, clock_of(request)))
    return _render(request, "list", **await hub.database.read(_read_list, manager, key, read_window(request)))


@routes("POST", _PATH)
@refused_on(show)
async def save(request: web.Request, hub: Hub, manager: Manager) -> web.Response:
    entity, language = await _entity(request, hub, manager), page_language(request)
    name, is_unreminded = await hub.database.write(save_form, request, manager, entity, _name_if_any(request))
    # The deadline's own page says which reminder will not go, and offers to send one.
    page = with_query(_PATH, entity=entity.key, name=is_unreminded and name)
    return redirect(request, page, language.gettext("Saved the deadline %(name)s.", name=name))


@routes("POST", f"{_PATH}/extension")
@refused_on(show)
async def extend(request: web.Request, hub: Hub, manager: Manager) -> web.Response:
    entity, name, form, clock = await _entity(request, hub, manager), _name(request), request[FORM], clock_of(request)
    typed = checked(_User, form)["user"]
    until = None if "remove" in form else read_wall_time(form, "until", clock)
    person = await hub.database.write(save_extension, request, manager, name, entity, typed, until)
    done = _EXTENDED if until else _NOT_EXTENDED
    return redirect(request, with_query(_PATH, entity=entity.key, name=name), clock.language.gettext(done, name=person))


@routes("POST", f"{_PATH}/remind")
async def remind(request: web.Request, hub: Hub, manager: Manager) -> web.Response:
    entity, name, language = await _entity(request, hub, manager), _name(request), page_language(request)
    count, unmailed = await hub.database.read(forecast_deadline_reminder, name, entity.key)
    if not (reach := reach_in_words(language, count, unmailed)):
        raise Conflict("there is no one to remind: no member has this deadline ahead and unfinished")
    question = language.gettext("Send a reminder of %(name)s now?", name=name)
    ask_first(request, question, *reach, button=language.gettext("Send reminder"))
    await hub.database.write(remind_of_deadline, manager.by, name, entity.key)
    return back(request, with_query(_PATH, entity=entity.key, name=name), now_reminding(language, count))


@routes("POST", f"{_PATH}/delete")
async def delete(request: web.Request, hub: Hub, manager: Manager) -> web.Response:
    entity, name, language = await _entity(request, hub, manager), _name(request), page_language(request)
    await hub.database.write(delete_deadline, manager.by, name, entity.key)
    done = language.gettext("Deleted the deadline %(name)s.", name=name)
    return redirect(request, with_query(_PATH, entity=entity.key), done)


async def _entity(request: web.Request, hub: Hub, manager: Manager) -> Entity:
    return await hub.database.read(require_managed, manager, read_query(request, _Entity)["entity"])


def _name(request: web.Request) -> str:
    return read_query(request, _Name)["name"]


def _name_if_any(request: web.Request) -> str | None:
    return _name(request) if request.query.get("name") else None


def _read_one(tx: Tx, manager: Manager, key: str, name: str, clock: ReaderClock) -> dict[str, Any]:
    entity = require_managed(tx, manager, key)
    details = details_for(tx, manager, name, entity)
    return {"entity": entity, "form": form_of(details.deadline, clock), **details._asdict()}


def _read_list(tx: Tx, manager: Manager, key: str, window: Window) -> dict[str, Any]:
    entity = require_managed(tx, manager, key)
    below = places_below(tx, manager, entity, _MOST_BELOW)
    return {"entity": entity, "form": {}, "below": below, **overview_of(tx, entity, window)._asdict()}


def _render(request: web.Request, page: str, /, **context: Any) -> web.Response:
    language = page_language(request)
    context["labels"] = {action: language.gettext(label) for action, label in ACTION_LABELS.items()}
    context |= {"leaves_people_unreminded": leaves_people_unreminded, "spans_in_words": spans_in_words}
    return render_console(request, f"deadlines/{page}.html", **context)
