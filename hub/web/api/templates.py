"""Operators' templates for mail and forms."""

import asyncio
from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.web.api.common import AdminRoutes
from hub.web.inputs import read_body, read_path, read_query, read_window
from hub_core.fields import Identifier, Key
from mail_dispatch.custom import store
from mail_dispatch.custom.checking import Parts, TemplateType, check_template, parse_type, sources_in
from subscriptions.preview import PreviewRequest, preview

_GENERAL, _OF_ENTITY = "/templates/{type}", "/templates/{type}/{key:.+}"
routes = AdminRoutes()


class TemplateFilter(TypedDict, total=False):
    type: Identifier
    entity: Key


def _place(request: web.Request) -> tuple[TemplateType, str | None]:
    return parse_type(request.match_info["type"]), read_path(request).get("key")


@routes("GET", "/templates")
async def get_templates(request: web.Request, hub: Hub) -> Any:
    wanted = read_query(request, TemplateFilter)
    type = parse_type(wanted["type"]) if "type" in wanted else None
    return await hub.database.read(store.list_templates, type, wanted.get("entity"), read_window(request))


@routes("POST", "/templates/preview")
async def post_preview(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(preview, hub.links, await read_body(request, PreviewRequest))


@routes("PUT", _GENERAL)
@routes("PUT", _OF_ENTITY)
async def put_template(request: web.Request, hub: Hub) -> Any:
    (type, key), parts = _place(request), await read_body(request, Parts)
    await asyncio.to_thread(check_template, type.kind, sources_in(parts))
    return await hub.database.write(store.save_template, type, key, parts)


@routes("GET", _GENERAL)
@routes("GET", _OF_ENTITY)
async def get_template(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(store.describe_template, *_place(request))


@routes("DELETE", _GENERAL)
@routes("DELETE", _OF_ENTITY)
async def delete_template(request: web.Request, hub: Hub) -> None:
    await hub.database.write(store.delete_template, *_place(request))
