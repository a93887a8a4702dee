"""The task console: the list with its details, what someone manages, and the audit search."""

from typing import Annotated

from aiohttp import web
from pydantic import BeforeValidator, FiniteFloat
from typing_extensions import TypedDict

from hub.app import Hub
from hub.approvals.claims import refresh_claims
from hub.managers import Manager
from hub.tasks.audit_search import AuditFilter
from hub.tasks.console import Page, TaskDetails, audit_for, browse, details, mark_read
from hub.tasks.managed import find_managed, own_places
from hub.tasks.search import Order
from hub.web.inputs import read_query, read_window
from hub.web.pages.forms.refusals import field_errors
from hub.web.pages.forms.time_fields import clock_of
from hub.web.pages.rendering.clock import ReaderClock
from hub.web.pages.rendering.language import page_language
from hub.web.pages.tasks.managers import ManagerRoutes, render_console
from hub.web.pages.tasks.words import TaskWords
from hub_core.errors import Conflict, Invalid, NotFound
from hub_core.fields import Key, SearchText
from hub_core.i18n.registry import assuming
from hub_core.paging import RowId
from hub_core.task_console_layout import TAB_STATES

routes = ManagerRoutes()
_MOST_OWN, _MOST_FOUND = 6, 50


class _View(TypedDict, total=False):
    tab: str
    entity: Key
    sort: Order
    after: Annotated[tuple[int, FiniteFloat, RowId], BeforeValidator(lambda text: text.split("_"))]
    open: RowId
    task: RowId


class _Search(TypedDict, total=False):
    q: SearchText


@routes("GET", "/tasks")
async def show_tasks(request: web.Request, hub: Hub, who: Manager) -> web.Response:
    return await show_view(request, hub, who, read_query(request, _View))


@routes("GET", "/tasks/managed")
async def show_managed(request: web.Request, hub: Hub, who: Manager) -> web.Response:
    text = read_query(request, _Search).get("q", "")
    found = await hub.database.read(find_managed, who, text, _MOST_FOUND)
    return render_console(request, "tasks/managed.html", text=text, found=found)


@routes("GET", "/tasks/audit")
async def show_audit(request: web.Request, hub: Hub, who: Manager) -> web.Response:
    wanted, words = read_query(request, AuditFilter), TaskWords(clock_of(request))
    found = await hub.database.read(
        assuming(words.clock.language, audit_for), who, wanted | {"below": True}, read_window(request), words.wording()
    )
    is_paged = "cursor" in request.query
    return render_console(
        request, "tasks/audit.html", wanted=wanted, found=found, words=words, types=hub.task_types, is_paged=is_paged
    )


def planned_time(task: TaskDetails, clock: ReaderClock) -> str:
    return clock.local(task["run_at"]).strftime("%Y-%m-%dT%H:%M") if task["run_at"] else ""


async def show_view(
    request: web.Request, hub: Hub, who: Manager, view: _View, refusal: Conflict | Invalid | None = None
) -> web.Response:
    tabs, language = hub.settings.task_tabs, page_language(request)
    if (tab := view.get("tab", tabs[0])) not in tabs:
        raise NotFound("there is no such tab")
    await refresh_claims(hub.database)
    opened = None
    if id := view.get("task") or view.get("open"):
        opened = await hub.database.read(assuming(language, details), hub.task_types, who, id)
        await hub.database.write(mark_read, who, id)
    if opened and "task" in view:
        page = Page([opened], None, False)
    else:
        chosen = (TAB_STATES[tab], view.get("entity"), view.get("sort", "newest"), view.get("after"))
        page = await hub.database.read(assuming(language, browse), hub.task_types, who, *chosen)
    is_first_page = page.is_manager and not view.keys() & {"entity", "after"}
    return render_console(
        request,
        "tasks/list.html",
        200 if refusal is None else 409 if isinstance(refusal, Conflict) else 422,
        tabs=tabs,
        tab=tab,
        columns=hub.settings.task_columns,
        query={name: request.query.get(name) for name in ("tab", "entity", "sort", "after")},
        page=page,
        own=await hub.database.read(own_places, who, _MOST_OWN) if is_first_page else None,
        opened=opened,
        planned=opened and planned_time(opened, clock_of(request)),
        is_single="task" in view,
        words=TaskWords(clock_of(request)),
        conflict=refusal if isinstance(refusal, Conflict) else None,
        errors=field_errors(language, refusal) if isinstance(refusal, Invalid) else {},
    )
