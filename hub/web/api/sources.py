"""Sources: what brings news in from outside."""

from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.sources.catalog import CommonFields, change_source, create_source, delete_source, run_source_now
from hub.sources.listing import describe_source, list_sources
from hub.sources.source import require_source
from hub.web.api.common import AdminRoutes
from hub.web.inputs import checked, read_body, read_query, read_row_id, read_window
from hub_core.errors import Invalid
from hub_core.fields import Key, Word

routes = AdminRoutes()


class _Filter(TypedDict, total=False):
    entity: Key
    type: Word


def _take_common(body: dict[str, Any]) -> CommonFields:
    return checked(CommonFields, {name: body.pop(name) for name in CommonFields.__annotations__ if name in body})


async def _change(request: web.Request, hub: Hub, body: dict[str, Any]) -> Any:
    source = await hub.database.read(require_source, read_row_id(request))
    if body.pop("type", source.type) != source.type:
        raise Invalid("cannot be changed", "type")
    kind, common = hub.source_types[source.type], _take_common(body)
    whole = checked(kind.fields, source.settings | body)
    return await hub.database.write(change_source, kind, source.id, common, {name: whole[name] for name in body})


@routes("POST", "/sources", 201)
async def post_source(request: web.Request, hub: Hub) -> Any:
    body = await read_body(request, dict[str, Any])
    name = body.pop("type", None)
    if not (isinstance(name, str) and (kind := hub.source_types.get(name))):
        raise Invalid(f"must be one of {', '.join(hub.source_types)}", "type")
    common = _take_common(body)
    return await hub.database.write(create_source, kind, common, checked(kind.fields, body))


@routes("GET", "/sources")
async def get_sources(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(list_sources, hub.source_types, read_window(request), **read_query(request, _Filter))


@routes("GET", "/sources/{id}")
async def get_source(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(describe_source, hub.source_types, read_row_id(request))


@routes("PUT", "/sources/{id}")
@routes("PATCH", "/sources/{id}")
async def put_source(request: web.Request, hub: Hub) -> Any:
    return await _change(request, hub, await read_body(request, dict[str, Any]))


@routes("POST", "/sources/{id}/pause")
async def pause_source(request: web.Request, hub: Hub) -> Any:
    return await _change(request, hub, {"paused": True})


@routes("POST", "/sources/{id}/resume")
async def resume_source(request: web.Request, hub: Hub) -> Any:
    return await _change(request, hub, {"paused": False})


@routes("POST", "/sources/{id}/run", 202)
async def run_source(request: web.Request, hub: Hub) -> Any:
    return await hub.database.write(run_source_now, hub.source_types, read_row_id(request))


@routes("DELETE", "/sources/{id}")
async def remove_source(request: web.Request, hub: Hub) -> None:
    await hub.database.write(delete_source, hub.source_types, read_row_id(request))
