"""What all pages share: the sign-in, what every form gets, and errors shown as pages."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from aiohttp import web

from hub.app import Hub
from hub.web.app_keys import HUB
from hub.web.identity import SAFE_METHODS, SESSION_COOKIE, check_csrf, check_same_origin
from hub.web.inputs import read_form_pairs
from hub.web.pages.forms.drafts import keep_draft, restore_draft
from hub.web.pages.forms.questions import Question
from hub.web.pages.forms.refilling import refill_refusal
from hub.web.pages.forms.refusals import cause_of_problem, title_of_problem
from hub.web.pages.forms.repeats import act_once
from hub.web.pages.rendering.brand import recognise_brand
from hub.web.pages.rendering.form_tokens import ANY_ADMIN, AUTHOR, author_of
from hub.web.pages.rendering.language import LOCALE, page_language
from hub.web.pages.rendering.page import AS_OF, READER, local_path, redirect, render_page, with_query
from hub.web.pages.rendering.page import FORM as FORM
from hub.web.problems import as_problems
from hub_core.db.counters import read_counters
from hub_core.errors import Unavailable
from subscriptions.users.signed_in import Reader, signed_in_reader

# Enough for a page of the longest addresses, ticked, or the longest comment in any script.
FORM_BYTES = 128 * 2**10
OpenHandler = Callable[[web.Request, Hub], Awaitable[web.Response]]
ReaderHandler = Callable[[web.Request, Hub, Reader], Awaitable[web.Response]]
ErrorPage = Callable[[web.Request, web.StreamResponse], web.StreamResponse]
_LAPSED = web.RequestKey("lapsed", bool)


class PageRoutes(list[web.RouteDef]):
    def __call__(self, method: str, path: str) -> Callable[[ReaderHandler], ReaderHandler]:
        """A page that needs a sign-in. A form posted to it needs `ui.csrf()`."""

        def add(handler: ReaderHandler) -> ReaderHandler:
            self.append(page_route(method, path, partial(_for_reader, handler)))
            return handler

        return add

    def open(self, method: str, path: str) -> Callable[[OpenHandler], OpenHandler]:
        """A page for anyone. `request.get(READER)` is the reader, if one is signed in. A form needs `ui.once()`."""

        def add(handler: OpenHandler) -> OpenHandler:
            self.append(page_route(method, path, partial(_for_anyone, handler)))
            return handler

        return add


def page_route(
    method: str, path: str, admit: OpenHandler, form_bytes: int = FORM_BYTES, error_page: ErrorPage | None = None
) -> web.RouteDef:
    """`admit` checks who asks, and then calls `run_handler`."""

    async def serve(request: web.Request) -> web.StreamResponse:
        show = partial(error_page or as_page, request)
        response = show(await as_problems(request, partial(_serve, admit, form_bytes)))
        if isinstance(response, web.Response) and response.content_type == "text/html":
            # Fetching a draft can fail too.
            return show(await as_problems(request, partial(_with_typed_text, response)))
        return response

    return web.route(method, path, serve)


async def _serve(admit: OpenHandler, form_bytes: int, request: web.Request) -> web.Response:
    if request.method in SAFE_METHODS:
        return await admit(request, request.app[HUB])
    check_same_origin(request)
    request[FORM] = dict(await read_form_pairs(request, form_bytes))
    is_going_back = "go_back" in request[FORM]
    response = back(request, "/") if is_going_back else await admit(request, request.app[HUB])
    if _LAPSED in request:
        await keep_draft(request, response, has_lapsed=True)
    elif is_going_back or ("keep" in request.query and response.status == 303):
        await keep_draft(request, response)
    return response


async def run_handler(request: web.Request, handler: Callable[[], Awaitable[web.Response]]) -> web.Response:
    """Has a form act once, and shows the question that it raises. Only one who was admitted gets an answer repeated."""
    try:
        return await (act_once(request, handler) if "once" in request.get(FORM, {}) else handler())
    except Question as question:
        return render_page(request, question.template, question.status, question=question)


async def _with_typed_text(page: web.Response, request: web.Request) -> web.Response:
    if FORM in request and page.status >= 400:
        refill_refusal(page, page_language(request), request.path, request[FORM])
    # If the draft's page is gone, its text is shown for copying. After any other error, it waits for the next try.
    elif request.method in SAFE_METHODS and page.status in (200, 403, 404):
        await restore_draft(request, page)
    return page


async def _for_anyone(handler: OpenHandler, request: web.Request, hub: Hub) -> web.Response:
    await recognise_reader(request)
    return await run_handler(request, partial(handler, request, hub))


async def _for_reader(handler: ReaderHandler, request: web.Request, hub: Hub) -> web.Response:
    await recognise_reader(request)
    if not (reader := checked_reader(request)):
        return to_sign_in(request)
    return await run_handler(request, partial(handler, request, hub, reader))


async def recognise_reader(request: web.Request) -> None:
    await recognise_brand(request)
    secret = request.cookies.get(SESSION_COOKIE)
    if not secret:
        return
    reader, as_of = await request.app[HUB].database.read(lambda tx: (signed_in_reader(tx, secret), read_counters(tx)))
    if reader:
        request[READER], request[AUTHOR], request[AS_OF] = reader, reader.id, as_of
        request[LOCALE] = reader.preferences["locale"]


def checked_reader(request: web.Request) -> Reader | None:
    """Refuses a posted form that lacks the reader's CSRF token."""
    if (reader := request.get(READER)) and request.method not in SAFE_METHODS:
        check_csrf(request.app[HUB].signer, reader.identity, request[FORM].get("csrf"))
    return reader


def to_sign_in(request: web.Request, path: str = "/login") -> web.Response:
    """Signing in then leads to the page that was asked for, or that the form was on."""
    if FORM not in request:
        return redirect(request, with_query(path, next=request.raw_path))
    request[_LAPSED] = True
    if author_of(request, request[FORM]) == ANY_ADMIN:
        path = "/admin/login"
    return redirect(request, with_query(path, next=request[FORM].get("back")))


async def unrouted_as_page(request: web.Request, response: web.StreamResponse) -> web.StreamResponse:
    """A browser that asks for an address with no route gets a page too."""
    if "text/html" not in request.headers.get("Accept", "") or request.path.startswith("/api/"):
        return response
    with suppress(Unavailable):
        await recognise_reader(request)
    return as_page(request, response)


def as_page(request: web.Request, response: web.StreamResponse) -> web.StreamResponse:
    """Turns problem details into a page, and leaves any other answer alone."""
    if not (isinstance(response, web.Response) and response.content_type == "application/problem+json"):
        return response
    problem, is_link = json.loads(response.text or ""), request.method in SAFE_METHODS
    language = page_language(request)
    title, cause = title_of_problem(language, problem), cause_of_problem(language, problem)
    page = render_page(
        request, "error.html", response.status, problem=problem, title=title, cause=cause, is_link=is_link
    )
    page.headers.extend((name, response.headers[name]) for name in ("Allow", "Retry-After") if name in response.headers)
    if response.keep_alive is False:
        page.force_close()
    return page


def back(request: web.Request, default: str, flash: str | None = None) -> web.Response:
    """Redirects to the page that the form was on."""
    return redirect(request, local_path(request[FORM].get("back"), default), flash)


def next_path(request: web.Request) -> str:
    """Where a sign-in leads. Empty for the usual page."""
    return local_path(request.query.get("next"), "")


def marked_values(request: web.Request, name: str) -> list[str]:
    """The values of a form's fields NAME.1, NAME.2 and so on."""
    return [value for field, value in request[FORM].items() if field.startswith(f"{name}.")]
