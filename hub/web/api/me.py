"""A reader's own account, stars and inbox, for a sign-in or a widget token."""

from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web

from hub.app import Hub
from hub.web.api.common import PREFIX, answer
from hub.web.cors import preflight
from hub.web.identity import require_identity
from hub.web.inputs import read_body, read_path, read_query, read_window
from hub.web.state import HUB
from hub_core.db.transaction import Tx
from hub_core.errors import Unauthorized
from subscriptions import own_account
from subscriptions.identities import Identity, still_standing
from subscriptions.inbox import InboxFilter, ReadRequest, mark_inbox, read_inbox
from subscriptions.inbox_count import count_unread
from subscriptions.own_stars import delete_own_star
from subscriptions.preferences import PreferenceFields
from subscriptions.stars import StarFields

_Handler = Callable[[web.Request, Hub, Identity], Awaitable[Any]]
_STAR = "/stars/{key:(?s:.+)}"
routes = [preflight(f"{PREFIX}/me{path}") for path in ("", "/stars", _STAR, "/inbox", "/inbox/read")]


def _route(method: str, path: str) -> Callable[[_Handler], _Handler]:
    def add(handler: _Handler) -> _Handler:
        async def guarded(request: web.Request) -> web.Response:
            response = answer(await handler(request, request.app[HUB], await require_identity(request)))
            response.headers["Cache-Control"] = "no-store"
            return response

        routes.append(web.route(method, f"{PREFIX}/me{path}", guarded))
        return handler

    return add


async def _write(hub: Hub, me: Identity, change: Callable[..., Any], *arguments: Any) -> Any:
    def write(tx: Tx) -> Any:
        # The user may have been deleted while the body was on its way, and must not get rows again.
        if not still_standing(tx, [me]):
            raise Unauthorized("the sign-in or token has ended", "Authorization")
        return change(tx, me.user_id, *arguments)

    return await hub.database.write(write)


@_route("GET", "")
async def get_me(request: web.Request, hub: Hub, me: Identity) -> Any:
    return await hub.database.read(own_account.describe_self, me.user_id)


@_route("PUT", "")
async def put_me(request: web.Request, hub: Hub, me: Identity) -> Any:
    return await _write(hub, me, own_account.save_self, await read_body(request, PreferenceFields))


@_route("GET", "/stars")
async def get_my_stars(request: web.Request, hub: Hub, me: Identity) -> Any:
    return await hub.database.read(own_account.list_readable_stars, me.user_id, read_window(request))


@_route("GET", _STAR)
async def get_my_star(request: web.Request, hub: Hub, me: Identity) -> Any:
    return await hub.database.read(own_account.describe_readable_star, me.user_id, read_path(request)["key"])


@_route("PUT", _STAR)
async def put_my_star(request: web.Request, hub: Hub, me: Identity) -> Any:
    key, fields = read_path(request)["key"], await read_body(request, StarFields)
    return await _write(hub, me, own_account.star_readable, key, fields)


@_route("DELETE", _STAR)
async def delete_my_star(request: web.Request, hub: Hub, me: Identity) -> None:
    await _write(hub, me, delete_own_star, read_path(request)["key"])


@_route("GET", "/inbox")
async def get_my_inbox(request: web.Request, hub: Hub, me: Identity) -> Any:
    return await hub.database.read(read_inbox, me.user_id, read_window(request), read_query(request, InboxFilter))


@_route("POST", "/inbox/read")
async def post_my_read(request: web.Request, hub: Hub, me: Identity) -> Any:
    await _write(hub, me, mark_inbox, await read_body(request, ReadRequest))
    return {"unread": await hub.database.read(count_unread, me.user_id)}
