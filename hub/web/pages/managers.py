"""Pages for managers and admins: who is asking, whether they may manage an entity, and their name in the audit log."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from aiohttp import web

from hub.app import Hub
from hub.schedule.managers import Manager, require_managed
from hub.web.admin.identity import Admin, signed_in_admin
from hub.web.identity import SAFE_METHODS, check_csrf
from hub.web.pages.rendering import READER, redirect, render_page, with_query
from hub.web.pages.routing import FORM, PageRoutes
from hub.web.state import HUB
from hub_core.audit import ADMIN
from hub_core.entities.tree import Entity
from hub_core.fields import USER_PREFIX

ManagerHandler = Callable[[web.Request, Hub, Manager], Awaitable[web.Response]]
_MANAGER = web.RequestKey("manager", Manager)
_ADMIN = web.RequestKey("admin", Admin)


class ManagerRoutes(list[web.RouteDef]):
    """Pages that need a user's or an admin's sign-in. A form posted to one needs `ui.csrf()`."""

    def __call__(self, method: str, path: str) -> Callable[[ManagerHandler], ManagerHandler]:
        def add(handler: ManagerHandler) -> ManagerHandler:
            pages = PageRoutes()
            pages.open(method, path)(partial(_for_manager, handler))
            self.extend(pages)
            return handler

        return add


async def managed_entity(request: web.Request, key: str) -> Entity:
    """An entity that the requester may not manage is a 404, like one that does not exist."""
    return await request.app[HUB].database.read(require_managed, request[_MANAGER], key)


def render_console(request: web.Request, template: str, status: int = 200, /, **context: Any) -> web.Response:
    """`render_page`, with `manager` and an admin's CSRF token. The template may extend tasks/frame.html."""
    token = {"csrf_token": request[_ADMIN].csrf_token} if _ADMIN in request else {}
    return render_page(request, template, status, manager=request[_MANAGER], **token, **context)


async def _for_manager(handler: ManagerHandler, request: web.Request, hub: Hub) -> web.Response:
    is_form = request.method not in SAFE_METHODS
    if admin := await signed_in_admin(request):
        request[_ADMIN], request[_MANAGER] = admin, Manager(None, ADMIN)
    elif reader := request.get(READER):
        if is_form:
            check_csrf(hub.signer, reader.identity, request[FORM].get("csrf"))
        request[_MANAGER] = Manager(reader.id, USER_PREFIX + reader.user)
    else:
        return redirect(request, with_query("/login", next=request[FORM].get("back") if is_form else request.raw_path))
    return await handler(request, hub, request[_MANAGER])
