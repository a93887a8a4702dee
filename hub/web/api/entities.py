"""Entities, and who may read them."""

from typing import Any

from aiohttp import web
from pydantic import with_config
from typing_extensions import TypedDict

from hub.app import Hub
from hub.removal import delete_entity
from hub.web.api.common import AdminRoutes, page_fields
from hub.web.inputs import read_body, read_path, read_query, read_window
from hub_core.access import list_readers
from hub_core.entities.catalog import describe_entity, rename_entity, save_entity
from hub_core.entities.editor import EntityFields
from hub_core.entities.members import list_members
from hub_core.fields import EXACT, Key

Rename = TypedDict("Rename", {"from": Key, "to": Key})
with_config(EXACT)(Rename)
routes = AdminRoutes()


class Deletion(TypedDict, total=False):
    recursive: bool


@routes("PUT", "/entities/{key:.+}")
async def put(request: web.Request, hub: Hub) -> Any:
    return await hub.database.write(save_entity, read_path(request)["key"], await read_body(request, EntityFields))


@routes("GET", "/entities/{key:.+}")
async def get(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(describe_entity, read_path(request)["key"])


@routes("DELETE", "/entities/{key:.+}")
async def delete(request: web.Request, hub: Hub) -> None:
    recursive = read_query(request, Deletion).get("recursive", False)
    await hub.database.write(delete_entity, read_path(request)["key"], recursive)


@routes("POST", "/rename")
async def rename(request: web.Request, hub: Hub) -> Any:
    keys = await read_body(request, Rename)
    return await hub.database.write(rename_entity, keys["from"], keys["to"])


@routes("GET", "/members/{key:.+}")
async def members(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(list_members, read_path(request)["key"], read_window(request))


@routes("GET", "/readers/{key:.+}")
async def readers(request: web.Request, hub: Hub) -> Any:
    public, listing = await hub.database.read(list_readers, read_path(request)["key"], read_window(request))
    return {"public": public, **page_fields(listing)}
