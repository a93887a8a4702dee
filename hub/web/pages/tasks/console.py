"""The task console: the list with its details, what someone manages, and the audit search."""

from typing import Annotated

from aiohttp import web
from pydantic import BeforeValidator, FiniteFloat
from typing_extensions import TypedDict

from hub.app import Hub
from hub.approvals.claims import refresh_claims
from hub.managers import Manager
from hub.tasks.audit_search import AuditFilter
from hub.tasks.console import audit_for, mark_read
from hub.tasks.console_view import Chosen, ConsoleView, view_list, view_task
from hub.tasks.managed import find_managed
from hub.tasks.search import Order
from hub.web.inputs import read_query, read_window
from hub.web.pages.rendering.language import page_language, read_in_language
from hub.web.pages.tasks.managers import ManagerRoutes, render_console
from hub.web.pages.tasks.words import audit_wording
from hub_core.errors import NotFound
from hub_core.fields import Key, SearchText
from hub_core.paging import RowId
from hub_core.task_console_layout import TAB_STATES

routes = ManagerRoutes()
_MOST_FOUND = 50


class _View(TypedDict, total=False):
    entity: Key
    sort: Order
    after: Annotated[tuple[int, FiniteFloat, RowId], BeforeValidator(lambda text: text.split("_"))]
    open: RowId
    task: RowId


class _Search(TypedDict, total=False):
    q: SearchText


@routes("GET", "/tasks")
async def show_tasks(request: web.Request, hub: Hub, who: Manager) -> web.Response:
    view = read_query(request, _View)
    if "task" in view:
        return await show_task(request, hub, who, view["task"])
    await _prepare(hub, who, view.get("open"))
    chosen = Chosen(TAB_STATES[_tab(request, hub)], view.get("entity"), view.get("sort", "newest"), view.get("after"))
    found = await read_in_language(request, view_list, hub.task_types, who, chosen, view.get("open"))
    return _render(request, hub, found, is_single=False)


async def show_task(request: web.Request, hub: Hub, who: Manager, id: int) -> web.Response:
    await _prepare(hub, who, id)
    return _render(request, hub, await read_in_language(request, view_task, hub.task_types, who, id), is_single=True)


@routes("GET", "/tasks/managed")
async def show_managed(request: web.Request, hub: Hub, who: Manager) -> web.Response:
    text = read_query(request, _Search).get("q", "")
    found = await hub.database.read(find_managed, who, text, _MOST_FOUND)
    return render_console(request, "tasks/managed.html", text=text, found=found)


@routes("GET", "/tasks/audit")
async def show_audit(request: web.Request, hub: Hub, who: Manager) -> web.Response:
    wanted, wording = read_query(request, AuditFilter), audit_wording(page_language(request))
    found = await read_in_language(request, audit_for, who, wanted | {"below": True}, read_window(request), wording)
    is_paged = "cursor" in request.query
    return render_console(
        request, "tasks/audit.html", wanted=wanted, found=found, types=hub.task_types, is_paged=is_paged
    )


async def _prepare(hub: Hub, who: Manager, opened_id: int | None) -> None:
    await refresh_claims(hub.database)
    if opened_id:
        await hub.database.write(mark_read, who, opened_id)


def _tab(request: web.Request, hub: Hub) -> str:
    if (tab := request.query.get("tab") or hub.settings.task_tabs[0]) not in hub.settings.task_tabs:
        raise NotFound("there is no such tab")
    return tab


def _render(request: web.Request, hub: Hub, found: ConsoleView, *, is_single: bool) -> web.Response:
    return render_console(
        request,
        "tasks/list.html",
        tabs=hub.settings.task_tabs,
        tab=_tab(request, hub),
        columns=hub.settings.task_columns,
        query={name: request.query.get(name) for name in ("tab", "entity", "sort", "after")},
        is_single=is_single,
        **found._asdict(),
    )
