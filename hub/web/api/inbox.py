"""A user's inbox, as the app reads and marks it."""

from typing import Any

from aiohttp import web

from hub.app import Hub
from hub.web.api.common import AdminRoutes
from hub.web.inputs import read_body, read_path, read_query, read_window
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree
from hub_core.fields import USER_PREFIX
from subscriptions.inbox import InboxFilter, ReadRequest, mark_inbox, read_inbox
from subscriptions.inbox_count import count_unread

_INBOX = "/users/{user:[^/]+}/inbox"
routes = AdminRoutes()


def _id_of(tx: Tx, user: str) -> int:
    return Tree(tx).require(USER_PREFIX + user).id


@routes("GET", _INBOX)
async def get_inbox(request: web.Request, hub: Hub) -> Any:
    user, window, wanted = read_path(request)["user"], read_window(request), read_query(request, InboxFilter)
    return await hub.database.read(lambda tx: read_inbox(tx, _id_of(tx, user), window, wanted))


@routes("POST", _INBOX + "/read")
async def post_read(request: web.Request, hub: Hub) -> Any:
    user, body = read_path(request)["user"], await read_body(request, ReadRequest)
    await hub.database.write(lambda tx: mark_inbox(tx, _id_of(tx, user), body))
    return {"unread": await hub.database.read(lambda tx: count_unread(tx, _id_of(tx, user)))}
