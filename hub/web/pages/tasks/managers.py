"""Pages for managers and admins: who is asking, and their name in the audit log."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from aiohttp import web

from hub.app import Hub
from hub.managers import Manager
from hub.web.pages.admins import ADMIN, signed_in_admin
from hub.web.pages.forms.time_fields import clock_of
from hub.web.pages.rendering.page import render_page
from hub.web.pages.routing import checked_reader, page_route, recognise_reader, run_handler, to_sign_in
from hub.web.pages.tasks.words import TaskWords
from hub_core import audit
from hub_core.fields import USER_PREFIX

ManagerHandler = Callable[[web.Request, Hub, Manager], Awaitable[web.Response]]
_MANAGER = web.RequestKey("manager", Manager)


class ManagerRoutes(list[web.RouteDef]):
    """Pages that need a user's or an admin's sign-in. A form posted to one needs `ui.csrf()`."""

    def __call__(self, method: str, path: str) -> Callable[[ManagerHandler], ManagerHandler]:
        def add(handler: ManagerHandler) -> ManagerHandler:
            self.append(page_route(method, path, partial(_for_manager, handler)))
            return handler

        return add


def render_console(request: web.Request, template: str, /, **context: Any) -> web.Response:
    """`render_page`, with `manager`, `words` and an admin's CSRF token. The template may extend tasks/frame.html."""
    token = {"csrf_token": request[ADMIN].csrf_token} if ADMIN in request else {}
    clock = clock_of(request)
    shared = {"manager": request[_MANAGER], "clock": clock, "words": TaskWords(clock)}
    return render_page(request, template, **shared, **token, **context)


async def _for_manager(handler: ManagerHandler, request: web.Request, hub: Hub) -> web.Response:
    await recognise_reader(request)
    if await signed_in_admin(request):
        request[_MANAGER] = Manager(None, audit.ADMIN)
    elif reader := checked_reader(request):
        request[_MANAGER] = Manager(reader.id, USER_PREFIX + reader.user)
    else:
        return to_sign_in(request)
    return await run_handler(request, partial(handler, request, hub, request[_MANAGER]))
