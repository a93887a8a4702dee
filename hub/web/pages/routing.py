"""What all pages share: the sign-in, the guards on forms, and errors shown as pages."""

import json
import re
from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web

from hub.app import Hub
from hub.web.identity import SAFE_METHODS, SESSION_COOKIE, check_csrf, check_same_origin
from hub.web.inputs import read_form
from hub.web.pages.rendering import READER, redirect, render_page, with_query
from hub.web.problems import as_problems
from hub.web.state import HUB
from subscriptions.readers import Reader, signed_in_reader

FORM = web.RequestKey("form", dict[str, str])
"""The fields of a posted form, without the empty ones."""
OpenHandler = Callable[[web.Request, Hub], Awaitable[web.Response]]
ReaderHandler = Callable[[web.Request, Hub, Reader], Awaitable[web.Response]]
# Browsers take //host and /\host for other sites, and a dot segment would climb out of the base URL's path.
_LOCAL_PATH = re.compile(r"(?![^?]*/(\.|%2e){1,2}([/?#]|$))/(?!/)[!-\[\]-~]{0,4000}", re.IGNORECASE)


def local_path(given: str | None, default: str) -> str:
    """`given`, if redirecting there stays on this site."""
    return given if given and _LOCAL_PATH.fullmatch(given) else default


class PageRoutes(list[web.RouteDef]):
    def __call__(self, method: str, path: str) -> Callable[[ReaderHandler], ReaderHandler]:
        """A page that needs a sign-in. A form posted to it needs `ui.csrf()`."""

        def add(handler: ReaderHandler) -> ReaderHandler:
            self.open(method, path)(partial(_for_reader, handler))
            return handler

        return add

    def open(self, method: str, path: str) -> Callable[[OpenHandler], OpenHandler]:
        """A page for anyone. `request.get(READER)` is the reader, if one is signed in."""

        def add(handler: OpenHandler) -> OpenHandler:
            async def serve(request: web.Request) -> web.StreamResponse:
                return as_page(request, await as_problems(request, partial(_for_anyone, handler)))

            self.append(web.route(method, path, serve))
            return handler

        return add


async def _for_anyone(handler: OpenHandler, request: web.Request) -> web.Response:
    hub = request.app[HUB]
    if (secret := request.cookies.get(SESSION_COOKIE)) and (
        reader := await hub.database.read(signed_in_reader, secret)
    ):
        request[READER] = reader
    if request.method not in SAFE_METHODS:
        check_same_origin(request)
        request[FORM] = await read_form(request)
    return await handler(request, hub)


async def _for_reader(handler: ReaderHandler, request: web.Request, hub: Hub) -> web.Response:
    is_form = request.method not in SAFE_METHODS
    if not (reader := request.get(READER)):
        return redirect(request, with_query("/login", next=request[FORM].get("back") if is_form else request.raw_path))
    if is_form:
        check_csrf(hub.signer, reader.identity, request[FORM].get("csrf"))
    return await handler(request, hub, reader)


def unrouted_as_page(request: web.Request, response: web.StreamResponse) -> web.StreamResponse:
    """A browser that asks for an address with no route gets a page too."""
    is_browser = "text/html" in request.headers.get("Accept", "") and not request.path.startswith("/api/")
    return as_page(request, response) if is_browser else response


def as_page(request: web.Request, response: web.StreamResponse) -> web.StreamResponse:
    """Turns problem details into a page, and leaves any other answer alone."""
    if not (isinstance(response, web.Response) and response.content_type == "application/problem+json"):
        return response
    problem, is_link = json.loads(response.text or ""), request.method in SAFE_METHODS
    page = render_page(request, "error.html", response.status, problem=problem, is_link=is_link)
    page.headers.extend((name, response.headers[name]) for name in ("Allow", "Retry-After") if name in response.headers)
    if response.keep_alive is False:
        page.force_close()
    return page


def back(request: web.Request, default: str, flash: str | None = None) -> web.Response:
    """Redirects to the page that the form was on."""
    return redirect(request, local_path(request[FORM].get("back"), default), flash)


def marked_values(request: web.Request, name: str) -> list[str]:
    """The values of a form's fields NAME.1, NAME.2 and so on."""
    return [value for field, value in request[FORM].items() if field.startswith(f"{name}.")]
