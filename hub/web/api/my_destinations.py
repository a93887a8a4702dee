"""A reader's own destinations."""

from aiohttp import web

from hub.app import Hub
from hub.channels.destinations import (
    DestinationJson,
    delete_destination,
    destination_types,
    list_destinations,
    save_destination,
)
from hub.web.api.destinations import ADDING, check_destination
from hub.web.api.operation import JSON, Content, Topic, any_of
from hub.web.api.reader_routes import ReaderRoutes, write_as
from hub.web.api.routing import PREFIX
from hub.web.cors import preflight
from hub.web.inputs import read_json, read_row_id
from hub_core.paging import Listing, Window
from subscriptions.auth.identities import Identity

_MINE = "/me/destinations"
routes = ReaderRoutes(Topic.ME)
routes += [preflight(PREFIX + _MINE), preflight(PREFIX + _MINE + "/{id}")]


def _readers_types(hub: Hub) -> Content:
    return {JSON: any_of(each.fields for each in destination_types().values() if each.readers_may_add)}


@routes("POST", _MINE, 201, summary="Add my browser", **ADDING | {"takes": _readers_types})
async def post_my_destination(request: web.Request, hub: Hub, me: Identity) -> DestinationJson:
    channel, new = await check_destination(hub, await read_json(request), by_reader=True)
    return await write_as(hub, me, save_destination, channel, new, True)


@routes("GET", _MINE, summary="List my destinations")
async def get_my_destinations(request: web.Request, hub: Hub, me: Identity, window: Window) -> Listing[DestinationJson]:
    return await hub.database.read(list_destinations, me.user_id, window)


@routes("DELETE", _MINE + "/{id}", summary="Remove one of my destinations")
async def delete_my_destination(request: web.Request, hub: Hub, me: Identity) -> None:
    await write_as(hub, me, delete_destination, read_row_id(request))
