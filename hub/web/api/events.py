"""Posting, reading and retracting events."""

from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from feeds.listing import describe_event, list_items
from hub.app import Hub
from hub.event_input import EventInput
from hub.publish import publish, submission
from hub.removal import retract_event
from hub.schedule.held_status import abort_held, describe_held
from hub.web.api.common import PREFIX, AdminRoutes, answer, scope_of
from hub.web.inputs import checked, checked_batch, read_json, read_path, read_window
from hub.web.state import HUB
from hub_core.errors import Invalid
from hub_core.fields import MAX_NAME, Identifier

_Headers = TypedDict("_Headers", {"Idempotency-Key": Identifier})
routes = AdminRoutes()


async def post_events(request: web.Request) -> web.Response:
    scope = await scope_of(request)
    raw = await read_json(request)
    body = checked_batch(EventInput, raw) if isinstance(raw, list) else checked(EventInput, raw)
    if key := request.headers.get("Idempotency-Key"):
        checked(_Headers, {"Idempotency-Key": key})
    posted = submission(body, key or None, may_change_access=scope == "admin")
    # In a batch, the key grows by a suffix for each event.
    if key and any(len(each.id or "") > MAX_NAME for each in posted.events):
        raise Invalid(f"must leave room for each event's index within {MAX_NAME} characters", "Idempotency-Key")
    receipts = await request.app[HUB].database.write_together(publish, posted)
    return answer({"items": receipts} if posted.is_batch else receipts[0], 202)


routes.append(web.post(f"{PREFIX}/events", post_events))


@routes("GET", "/events/{event:.+}")
async def get_event(request: web.Request, hub: Hub) -> Any:
    id = read_path(request)["event"]
    return await hub.database.read(lambda tx: describe_held(tx, id) or describe_event(tx, id))


@routes("DELETE", "/events/{event:.+}")
async def delete_event(request: web.Request, hub: Hub) -> None:
    id = read_path(request)["event"]
    await hub.database.write(lambda tx: None if abort_held(tx, id) else retract_event(tx, id))


@routes("GET", "/feeds/{key:.+}")
async def get_items(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(list_items, read_path(request)["key"], read_window(request))
