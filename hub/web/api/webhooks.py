"""Webhooks."""

from typing import Annotated, Any, Literal

from aiohttp import web
from pydantic import StringConstraints, with_config
from typing_extensions import TypedDict

from hub.app import Hub
from hub.web.api.common import AdminRoutes
from hub.web.inputs import read_body, read_row_id, read_window
from hub.webhooks import calls, catalog
from hub_core.clock import DAY
from hub_core.errors import Invalid
from hub_core.fields import EXACT
from hub_core.times import Duration, Time

routes = AdminRoutes()


@with_config(EXACT)
class Rotation(TypedDict, total=False):
    overlap: Duration


@with_config(EXACT)
class Replay(TypedDict, total=False):
    delivery: Annotated[str, StringConstraints(pattern=r"^[0-9]{1,18}$")]
    since: Time
    state: Literal["failed"]


@routes("POST", "/webhooks", 201)
async def post_webhook(request: web.Request, hub: Hub) -> Any:
    fields = await read_body(request, catalog.NewWebhook)
    return await hub.database.write(catalog.create_webhook, hub.settings.allow_networks, fields)


@routes("GET", "/webhooks")
async def get_webhooks(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(catalog.list_webhooks, read_window(request))


@routes("GET", "/webhooks/{id}")
async def get_webhook(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(catalog.describe_webhook, read_row_id(request))


@routes("PUT", "/webhooks/{id}")
async def put_webhook(request: web.Request, hub: Hub) -> Any:
    fields = await read_body(request, catalog.WebhookChange)
    return await hub.database.write(catalog.change_webhook, hub.settings.allow_networks, read_row_id(request), fields)


@routes("DELETE", "/webhooks/{id}")
async def delete_webhook(request: web.Request, hub: Hub) -> None:
    await hub.database.write(catalog.delete_webhook, read_row_id(request))


@routes("POST", "/webhooks/{id}/rotate")
async def rotate(request: web.Request, hub: Hub) -> Any:
    overlap = (await read_body(request, Rotation)).get("overlap", DAY)
    return await hub.database.write(catalog.rotate_secret, read_row_id(request), overlap)


@routes("POST", "/webhooks/{id}/replay")
async def replay(request: web.Request, hub: Hub) -> Any:
    id, wanted = read_row_id(request), await read_body(request, Replay)
    if "delivery" in wanted:
        if len(wanted) > 1:
            raise Invalid("cannot be combined with since or state", "delivery")
        return {"count": await hub.database.write(calls.replay_one, id, int(wanted["delivery"]))}
    if "since" not in wanted:
        raise Invalid("is required, unless a delivery is named", "since")
    count = 0
    first, last = await hub.database.read(calls.replay_span, id, wanted["since"])
    while first <= last:
        queued, first = await hub.database.write(calls.replay_some, id, wanted["since"], "state" in wanted, first, last)
        count += queued
    return {"count": count}
