"""The buttons of the task console."""

import re
from contextlib import suppress

from aiohttp import web

from hub.app import Hub
from hub.managers import Manager
from hub.tasks.actions import Action, ActionRequest
from hub.tasks.console import act_at_console, details, mark_read
from hub.web.api.tasks import read_action
from hub.web.inputs import checked, read_row_id
from hub.web.pages.forms.edits import merge_edits
from hub.web.pages.forms.time_fields import clock_of, read_wall_time
from hub.web.pages.routing import FORM, back
from hub.web.pages.tasks.console import planned_time, show_view
from hub.web.pages.tasks.managers import ManagerRoutes
from hub.web.pages.tasks.warnings import ask_if_risky
from hub.web.pages.tasks.words import DONE, DONE_TO_SOME
from hub_core.db.transaction import Tx
from hub_core.errors import Conflict, Forbidden, Invalid, NotFound
from hub_core.i18n.language import translatable
from hub_core.times import parse_time

routes = ManagerRoutes()
_TICKED = re.compile(r"task-([0-9]{1,18})")
_MOST_TICKED = 100


@routes("POST", "/tasks/bulk")
async def act_on_ticked(request: web.Request, hub: Hub, who: Manager) -> web.Response:
    """Each task is a write of its own, so one that refuses stops no other."""
    form, language = request[FORM], clock_of(request).language
    ids = [int(match[1]) for name in form if (match := _TICKED.fullmatch(name))]
    if len(ids) > _MOST_TICKED:
        raise Invalid(f"at most {_MOST_TICKED} tasks can be changed at once")
    if not (ids and "action" in form):
        return _back(request, translatable("Nothing was changed: tick some tasks, and choose an action."))
    if (action := None if form["action"] == "read" else read_action(form["action"])) not in DONE_TO_SOME:
        raise Invalid("that can be done to only one task at a time")
    if action:
        await ask_if_risky(request, hub, who, ids, action, {})
    done = 0
    for id in ids:
        with suppress(Conflict, Forbidden, NotFound):
            if action:
                await hub.database.write(act_at_console, hub.task_types, who, id, action, {})
            else:
                await hub.database.write(mark_read, who, id)
            done += 1
    report = [language.gettext(DONE_TO_SOME[action], done=done, ticked=len(ids))]
    if done < len(ids):
        report.append(language.gettext("The rest do not allow that now, and were left as they were."))
    return back(request, "/tasks", " ".join(report))


@routes("POST", "/tasks/{id:[0-9]+}")
async def act_on_one(request: web.Request, hub: Hub, who: Manager) -> web.Response:
    id, form = read_row_id(request), request[FORM]
    action = read_action(form.get("action", ""))
    try:
        wanted = checked(ActionRequest, {"comment": form.get("comment", "")})
        if action == "reschedule" or (action == "retry" and "run_at" in form):
            if run_at := read_wall_time(form, "run_at", clock_of(request)):
                wanted["run_at"] = parse_time(run_at)
            elif action == "reschedule":
                return _back(request, translatable("The time is unchanged."))
        await ask_if_risky(request, hub, who, [id], action, wanted)
        await hub.database.write(_act, request, hub, who, id, action, wanted)
    except (Conflict, Invalid) as refusal:
        return await show_view(request, hub, who, {"task": id}, refusal)
    return _back(request, DONE[action])


def _act(tx: Tx, request: web.Request, hub: Hub, who: Manager, id: int, action: Action, wanted: ActionRequest) -> None:
    if "run_at" in wanted:
        # Someone else may have moved it too.
        planned = planned_time(details(tx, hub.task_types, who, id), clock_of(request))
        merge_edits(request, {"run_at": planned}, {"run_at": translatable("Planned for")})
    act_at_console(tx, hub.task_types, who, id, action, wanted)


def _back(request: web.Request, message: str) -> web.Response:
    return back(request, "/tasks", clock_of(request).language.gettext(message))
