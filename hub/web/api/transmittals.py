"""Ordering, reading and withdrawing submittals and transmittals."""

from typing import Any

from aiohttp import web

from hub.app import Hub
from hub.record.deliveries import describe_deliveries
from hub.removal import retract_event
from hub.transmittals.ending import withdraw_transmittal
from hub.transmittals.listing import DescribeDeliveries, TransmittalFilter, describe_transmittal, list_transmittals
from hub.transmittals.ordering import Order, place_order
from hub.web.api.common import AdminRoutes
from hub.web.api.files import read_id
from hub.web.inputs import read_body, read_query, read_window
from hub_core.db.transaction import Tx

routes = AdminRoutes()


def _deliveries(hub: Hub) -> DescribeDeliveries:
    return lambda tx, rows: describe_deliveries(tx, hub.settings.mail_rate, rows)


@routes("POST", "/transmittals", 202)
async def post_transmittal(request: web.Request, hub: Hub) -> Any:
    id, is_repeat = await hub.database.write(place_order, await read_body(request, Order))
    return await hub.database.read(describe_transmittal, _deliveries(hub), id) | {"duplicate": is_repeat}


@routes("GET", "/transmittals")
async def get_transmittals(request: web.Request, hub: Hub) -> Any:
    wanted = read_query(request, TransmittalFilter)
    return await hub.database.read(list_transmittals, _deliveries(hub), wanted, read_window(request))


@routes("GET", "/transmittals/{id:.+}")
async def get_transmittal(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(describe_transmittal, _deliveries(hub), read_id(request))


@routes("DELETE", "/transmittals/{id:.+}")
async def delete_transmittal(request: web.Request, hub: Hub) -> None:
    await hub.database.write(_withdraw, read_id(request))


def _withdraw(tx: Tx, id: str) -> None:
    if event := withdraw_transmittal(tx, id):
        retract_event(tx, event)
