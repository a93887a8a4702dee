"""Where a user is reached besides mail, as the app sets it."""

from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.channels.destinations import (
    DestinationJson,
    delete_destination,
    destination_types,
    list_destinations,
    save_destination,
)
from hub.web.api.operation import JSON, Content, Notes, Topic, any_of
from hub.web.api.routing import AdminRoutes
from hub.web.inputs import checked, read_json, read_path, read_row_id
from hub_core.entities.tree import id_of_user
from hub_core.errors import Forbidden, Invalid
from hub_core.paging import Listing, Window
from subscriptions.destinations import MAX_DESTINATIONS, NewDestination

_THEIRS = "/users/{user:[^/]+}/destinations"
ADDING: Notes = {
    "details": "One that is there already keeps its id. Its secrets are never shown again.",
    "example": {
        "type": "webpush",
        "endpoint": "https://push.example/send/JzLQ3raZJfFBR0aqvOMsLrt54w4rJUsV",
        "keys": {
            "p256dh": "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
            "auth": "BTBZMqHH6r4Tts7J_aSIgg",
        },
    },
    "also": {409: f"The user has {MAX_DESTINATIONS} destinations."},
}
routes = AdminRoutes(Topic.USERS)


class _Typed(TypedDict):
    type: str


async def check_destination(hub: Hub, given: Any, by_reader: bool = False) -> tuple[str, NewDestination]:
    """Answers its channel too."""
    types, channel = destination_types(), checked(_Typed, given)["type"]
    if not (type := types.get(channel)):
        raise Invalid(f"must be {' or '.join(types)}", "type")
    if by_reader and not type.readers_may_add:
        raise Forbidden(f"only an admin key can add a destination of the type {channel}", "type")
    return channel, await type.check(hub.channel_services, checked(type.fields, given), by_reader)


def _any_type(hub: Hub) -> Content:
    return {JSON: any_of(each.fields for each in destination_types().values())}


@routes("POST", _THEIRS, 201, summary="Add a user's browser or chat address", **ADDING | {"takes": _any_type})
async def post_destination(request: web.Request, hub: Hub) -> DestinationJson:
    user = read_path(request)["user"]
    channel, new = await check_destination(hub, await read_json(request))
    return await hub.database.write(lambda tx: save_destination(tx, id_of_user(tx, user), channel, new, False))


@routes("GET", _THEIRS, summary="List a user's destinations")
async def get_destinations(request: web.Request, hub: Hub, window: Window) -> Listing[DestinationJson]:
    user = read_path(request)["user"]
    return await hub.database.read(lambda tx: list_destinations(tx, id_of_user(tx, user), window))


@routes("DELETE", _THEIRS + "/{id}", summary="Remove a user's destination")
async def delete_their_destination(request: web.Request, hub: Hub) -> None:
    user, id = read_path(request)["user"], read_row_id(request)
    await hub.database.write(lambda tx: delete_destination(tx, id_of_user(tx, user), id))
