"""The buttons of the task console."""

import re

from aiohttp import web

from hub.app import Hub
from hub.managers import Manager
from hub.tasks.actions import Action, ActionRequest
from hub.tasks.bulk import act_on_each
from hub.tasks.console import act_at_console, details
from hub.web.api.tasks import read_action
from hub.web.inputs import checked, read_row_id
from hub.web.pages.forms.edits import merge_edits
from hub.web.pages.forms.field_errors import refused_on
from hub.web.pages.forms.time_fields import clock_of, read_wall_time
from hub.web.pages.rendering.language import page_language
from hub.web.pages.routing import FORM, back
from hub.web.pages.tasks.console import show_task
from hub.web.pages.tasks.managers import ManagerRoutes
from hub.web.pages.tasks.warnings import ask_if_risky
from hub.web.pages.tasks.words import DONE, DONE_TO_SOME, TaskWords, done_to_some
from hub_core.db.transaction import Tx
from hub_core.errors import Conflict, Invalid
from hub_core.i18n.language import translatable
from hub_core.times import parse_time

routes = ManagerRoutes()
_TICKED = re.compile(r"task-([0-9]{1,18})")
_MOST_TICKED = 100


@routes("POST", "/tasks/bulk")
async def act_on_ticked(request: web.Request, hub: Hub, who: Manager) -> web.Response:
    form, ids = request[FORM], _ticked(request)
    if not (ids and "action" in form):
        return _back(request, translatable("Nothing was changed: tick some tasks, and choose an action."))
    if (action := None if form["action"] == "read" else read_action(form["action"])) not in DONE_TO_SOME:
        raise Invalid("that can be done to only one task at a time")
    if action:
        await ask_if_risky(request, hub, who, ids, action, {})
    done = await act_on_each(hub.database, hub.task_types, who, ids, action)
    return back(request, "/tasks", done_to_some(page_language(request), action, done, len(ids)))


async def _show_it(request: web.Request, hub: Hub, who: Manager) -> web.Response:
    return await show_task(request, hub, who, read_row_id(request))


@routes("POST", "/tasks/{id:[0-9]+}")
@refused_on(_show_it, Conflict)
async def act_on_one(request: web.Request, hub: Hub, who: Manager) -> web.Response:
    id, action = read_row_id(request), read_action(request[FORM].get("action", ""))
    wanted = _wanted(request, action)
    if action == "reschedule" and "run_at" not in wanted:
        return _back(request, translatable("The time is unchanged."))
    await ask_if_risky(request, hub, who, [id], action, wanted)
    await hub.database.write(_act, request, hub, who, id, action, wanted)
    return _back(request, DONE[action])


def _ticked(request: web.Request) -> list[int]:
    ids = [int(match[1]) for name in request[FORM] if (match := _TICKED.fullmatch(name))]
    if len(ids) > _MOST_TICKED:
        raise Invalid(f"at most {_MOST_TICKED} tasks can be changed at once")
    return ids


def _wanted(request: web.Request, action: Action) -> ActionRequest:
    form = request[FORM]
    wanted = checked(ActionRequest, {"comment": form.get("comment", "")})
    is_timed = action == "reschedule" or (action == "retry" and "run_at" in form)
    if is_timed and (run_at := read_wall_time(form, "run_at", clock_of(request))):
        wanted["run_at"] = parse_time(run_at)
    return wanted


def _act(tx: Tx, request: web.Request, hub: Hub, who: Manager, id: int, action: Action, wanted: ActionRequest) -> None:
    if "run_at" in wanted:
        # Someone else may have moved it too.
        planned = TaskWords(clock_of(request)).planned(details(tx, hub.task_types, who, id))
        merge_edits(request, {"run_at": planned}, {"run_at": translatable("Planned for")})
    act_at_console(tx, hub.task_types, who, id, action, wanted)


def _back(request: web.Request, message: str) -> web.Response:
    return back(request, "/tasks", page_language(request).gettext(message))
