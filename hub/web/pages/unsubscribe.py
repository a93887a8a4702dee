"""The page behind a mail's unsubscribe link. Only a POST changes anything, because scanners GET every link."""

from collections.abc import Awaitable
from typing import get_args

from aiohttp import web

from hub.web.app_keys import HUB
from hub.web.pages.rendering.brand import BRAND
from hub.web.pages.rendering.language import LOCALE, page_language, read_in_language
from hub.web.pages.rendering.page import render_page
from hub_core.errors import NotFound
from hub_core.i18n.registry import assuming
from subscriptions.notifications.unsubscribe import Action, UnsubscribeState, act, unsubscribe_state

_ACTIONS: dict[str, Action] = {action: action for action in get_args(Action)}
routes = web.RouteTableDef()


@routes.get("/unsubscribe/{token}")
async def confirm(request: web.Request) -> web.Response:
    state = read_in_language(request, unsubscribe_state, request.app[HUB].signer, request.match_info["token"])
    return await _show(request, state, has_acted=False)


@routes.post("/unsubscribe/{token}")
async def unsubscribe(request: web.Request) -> web.Response:
    # The action is in the query, so that any body at all means "unsubscribe".
    hub, action = request.app[HUB], _ACTIONS.get(request.query.get("do", ""), "mute")
    result = hub.database.write(assuming(page_language(request), act), hub.signer, request.match_info["token"], action)
    return await _show(request, result, has_acted=True)


async def _show(request: web.Request, result: Awaitable[UnsubscribeState], has_acted: bool) -> web.Response:
    try:
        state = await result
        request[BRAND], request[LOCALE] = state.brand, state.locale
        return render_page(request, "unsubscribe.html", state=state, has_acted=has_acted, **request.match_info)
    except NotFound:
        return render_page(request, "unsubscribe.html", 404, state=None)
