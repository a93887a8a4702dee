"""What the console's pages share: the admin's sign-in, the guards on forms, and the frame."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from aiohttp import web

from hub.app import Hub
from hub.delivery_log.counting import MOST_COUNTED
from hub.web.admin.plain_words import in_plain_words, keys_in
from hub.web.app_keys import HUB
from hub.web.inputs import read_window
from hub.web.pages.admins import ADMIN, signed_in_admin
from hub.web.pages.rendering.clock import ReaderClock
from hub.web.pages.rendering.page import browser_zone, render_page, site_url
from hub.web.pages.routing import FORM_BYTES, OpenHandler, as_page, page_route, run_handler, to_sign_in
from hub_core.entities.listing import names_of
from hub_core.outbox.pause import read_switch
from hub_core.paging import Window

HOME = "/admin"
_PAGE_SIZE = 25


class ConsoleRoutes(list[web.RouteDef]):
    """Pages under /admin. A form posted to one needs `ui.csrf()`."""

    def __call__(
        self, method: str, path: str, form_bytes: int = FORM_BYTES, acts: bool = True
    ) -> Callable[[OpenHandler], OpenHandler]:
        """`acts=False` is for a form that only shows something, and should do so afresh each time."""

        def add(handler: OpenHandler) -> OpenHandler:
            self.append(
                page_route(method, HOME + path, partial(_for_admin, handler, acts), form_bytes, _as_console_page)
            )
            return handler

        return add


async def show(request: web.Request, page: str, status: int = 200, /, **context: Any) -> web.Response:
    """Templates also get `switch`, `most_counted`, `with_params(**changes)`, which is a link to this page,
    `names` for the keys in their values, and `in_plain_words(sentence)`."""
    database, keys = request.app[HUB].database, set(keys_in(context))
    switch, names = await database.read(lambda tx: (read_switch(tx), names_of(tx, keys)))
    clock = ReaderClock(database.clock.now(), browser_zone(request))
    context |= {"clock": clock, "names": names, "in_plain_words": partial(in_plain_words, clock, names)}
    return _render(request, page, status, switch=switch, **context)


def console_window(request: web.Request) -> Window:
    window = read_window(request)
    return window if request.query.get("count") else window._replace(size=_PAGE_SIZE)


def _render(request: web.Request, page: str, status: int, /, **context: Any) -> web.Response:
    def with_params(**changes: Any) -> str:
        return site_url(request, request.path, **{**request.query, **changes})

    shared = {"csrf_token": request[ADMIN].csrf_token, "most_counted": MOST_COUNTED, "params": request.query}
    return render_page(request, f"admin/{page}.html", status, with_params=with_params, **shared, **context)


async def _for_admin(handler: OpenHandler, acts: bool, request: web.Request, hub: Hub) -> web.Response:
    if not await signed_in_admin(request):
        return to_sign_in(request, "/admin/login")
    return await (run_handler(request, partial(handler, request, hub)) if acts else handler(request, hub))


def _as_console_page(request: web.Request, response: web.StreamResponse) -> web.StreamResponse:
    """What an admin asked for in vain is explained within the console."""
    if not (ADMIN in request and isinstance(response, web.Response) and response.status in (404, 409, 422)):
        return as_page(request, response)
    if response.content_type != "application/problem+json":
        return response
    return _render(request, "problem", response.status, switch=None, problem=json.loads(response.text or ""))
