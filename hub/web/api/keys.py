"""API keys."""

from typing import Any

from aiohttp import web
from pydantic import with_config
from typing_extensions import TypedDict

from hub.app import Hub
from hub.web.api.common import AdminRoutes
from hub.web.inputs import read_body, read_row_id, read_window
from hub_core.api_keys import Scope, create_key, list_keys, revoke_key
from hub_core.fields import EXACT, Name

routes = AdminRoutes()


@with_config(EXACT)
class KeyRequest(TypedDict):
    name: Name
    scope: Scope


@routes("POST", "/keys", 201)
async def post_key(request: web.Request, hub: Hub) -> Any:
    wanted = await read_body(request, KeyRequest)
    return await hub.database.write(create_key, wanted["name"], wanted["scope"])


@routes("GET", "/keys")
async def get_keys(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(list_keys, read_window(request))


@routes("DELETE", "/keys/{id}")
async def delete_key(request: web.Request, hub: Hub) -> None:
    await hub.database.write(revoke_key, read_row_id(request))
