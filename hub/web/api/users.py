"""Users, with their stars, memberships and links."""

from typing import Any

from aiohttp import web
from pydantic import with_config
from typing_extensions import TypedDict

from hub.app import Hub
from hub.removal import delete_entity
from hub.web.api.common import AdminRoutes
from hub.web.api.entities import Deletion
from hub.web.inputs import checked_batch, read_body, read_json, read_path, read_query, read_window
from hub_core.fields import EXACT, USER_PREFIX, Key
from subscriptions import stars
from subscriptions.accounts import UserFields, UserWithTies, describe_user, save_user, save_users
from subscriptions.feed_access import make_links, revoke_links

# aiohttp's default pattern leaves out braces, which an id may hold.
_USER = "/users/{user:[^/]+}"
routes = AdminRoutes()


@with_config(EXACT)
class LinkRequest(TypedDict, total=False):
    entity: Key | None


@routes("POST", "/users")
async def post_users(request: web.Request, hub: Hub) -> Any:
    batch = checked_batch(UserWithTies, await read_json(request))
    await hub.database.write(save_users, batch)
    return {"count": len(batch)}


@routes("PUT", _USER)
async def put_user(request: web.Request, hub: Hub) -> Any:
    return await hub.database.write(save_user, read_path(request)["user"], await read_body(request, UserFields))


@routes("GET", _USER)
async def get_user(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(describe_user, read_path(request)["user"])


@routes("DELETE", _USER)
async def delete_user(request: web.Request, hub: Hub) -> None:
    recursive = read_query(request, Deletion).get("recursive", False)
    await hub.database.write(delete_entity, USER_PREFIX + read_path(request)["user"], recursive)


@routes("GET", _USER + "/stars")
async def get_stars(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(stars.list_stars, read_path(request)["user"], read_window(request))


@routes("PUT", _USER + "/stars/{key:.+}")
async def put_star(request: web.Request, hub: Hub) -> Any:
    path, fields = read_path(request), await read_body(request, stars.StarFields)
    return await hub.database.write(stars.put_star, path["user"], path["key"], fields)


@routes("DELETE", _USER + "/stars/{key:.+}")
async def delete_star(request: web.Request, hub: Hub) -> None:
    path = read_path(request)
    await hub.database.write(stars.delete_star, path["user"], path["key"])


@routes("PUT", _USER + "/memberships/{key:.+}")
async def put_membership(request: web.Request, hub: Hub) -> Any:
    path, fields = read_path(request), await read_body(request, stars.MembershipFields)
    return await hub.database.write(stars.put_membership, path["user"], path["key"], fields)


@routes("DELETE", _USER + "/memberships/{key:.+}")
async def delete_membership(request: web.Request, hub: Hub) -> None:
    path = read_path(request)
    await hub.database.write(stars.delete_membership, path["user"], path["key"])


@routes("POST", _USER + "/links")
async def post_links(request: web.Request, hub: Hub) -> Any:
    key = (await read_body(request, LinkRequest)).get("entity")
    return await hub.database.write(make_links, hub.signer, hub.links, read_path(request)["user"], key)


@routes("DELETE", _USER + "/links")
async def delete_links(request: web.Request, hub: Hub) -> None:
    await hub.database.write(revoke_links, read_path(request)["user"])
