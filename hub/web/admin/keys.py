"""API keys."""

from aiohttp import web

from hub.app import Hub
from hub.web.admin.routing import ConsoleRoutes, console_window, show
from hub.web.admin.typed import refused_in_console, typed_fields
from hub.web.api.keys import KeyRequest
from hub.web.inputs import checked, read_row_id
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.routing import back
from hub_core.auth.api_keys import create_key, describe_key, list_keys, revoke_key
from hub_core.errors import Renamed

routes = ConsoleRoutes()


@routes("GET", "/keys")
async def show_keys(request: web.Request, hub: Hub) -> web.Response:
    return await _keys_page(request, hub)


@routes("POST", "/keys")
@refused_in_console(show_keys, Renamed)
async def add_key(request: web.Request, hub: Hub) -> web.Response:
    wanted = checked(KeyRequest, typed_fields(request, "name", "scope", "entity"))
    made = await hub.database.write(create_key, wanted["name"], wanted["scope"], wanted.get("entity"))
    # No redirect, which would have to carry the key.
    return await _keys_page(request, hub, 201, made=made)


@routes("POST", "/keys/{id}/revoke")
async def revoke(request: web.Request, hub: Hub) -> web.Response:
    key = await hub.database.read(describe_key, read_row_id(request))
    called = f"“{key['name']}” ({key['prefix']}…)" if key["prefix"] else f"“{key['name']}”"
    who = "Whatever uses it, and whoever signed in with it," if key["scope"] == "admin" else "Whatever uses it"
    ask_first(request, f"Revoke the key {called}?", f"{who} is shut out at once and for good.", button="Revoke key")
    await hub.database.write(revoke_key, read_row_id(request))
    return back(request, "/admin/keys", f"The key {called} is revoked.")


async def _keys_page(request: web.Request, hub: Hub, status: int = 200, **context: object) -> web.Response:
    found = await hub.database.read(list_keys, console_window(request))
    return await show(request, "keys", status, found=found, **context)
