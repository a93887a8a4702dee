"""Deliveries, their explanations, and suppressed addresses."""

from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.record.deliveries import DeliveryFilter, list_deliveries, retry_delivery
from hub.record.why import explain
from hub.schedule.held_status import explain_held
from hub.web.api.common import AdminRoutes
from hub.web.inputs import checked, read_query, read_row_id, read_window
from hub_core.fields import Address, Identifier
from mail_dispatch.suppression import lift_suppressions, list_suppressions

routes = AdminRoutes()


class Question(TypedDict):
    event: Identifier
    user: Identifier


class _Suppressed(TypedDict):
    address: Address


@routes("GET", "/deliveries")
async def get_deliveries(request: web.Request, hub: Hub) -> Any:
    wanted = read_query(request, DeliveryFilter)
    return await hub.database.read(list_deliveries, hub.settings.mail_rate, wanted, read_window(request))


@routes("POST", "/deliveries/{id}/retry")
async def retry(request: web.Request, hub: Hub) -> Any:
    return await hub.database.write(retry_delivery, hub.settings.mail_rate, read_row_id(request))


@routes("GET", "/why")
async def why(request: web.Request, hub: Hub) -> Any:
    question = read_query(request, Question)
    event, user, rate = question["event"], question["user"], hub.settings.mail_rate
    return await hub.database.read(lambda tx: explain_held(tx, event, user) or explain(tx, rate, event, user))


@routes("GET", "/suppressions")
async def get_suppressions(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(list_suppressions, read_window(request))


@routes("DELETE", "/suppressions/{address:.+}")
async def delete_suppression(request: web.Request, hub: Hub) -> None:
    await hub.database.write(lift_suppressions, [checked(_Suppressed, dict(request.match_info))["address"]])
