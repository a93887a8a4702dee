"""The API's description: for programs at /api/v1/openapi.json, and for people at /docs."""

import asyncio
from functools import lru_cache
from typing import Any

from aiohttp import web
from markupsafe import Markup

from hub.app import Hub
from hub.web.api.routing import AdminRoutes, answer
from hub.web.openapi.document import document_of
from hub.web.openapi.reference import reference_of
from hub.web.pages.rendering.environment import environment
from hub.web.pages.rendering.page import render_page
from hub.web.pages.routing import PageRoutes

_api, _pages = AdminRoutes(), PageRoutes()


@_api.bare("GET", "/openapi.json", summary="Read this description as OpenAPI 3.1", access="anyone", gives=dict)
async def get_document(request: web.Request) -> web.Response:
    # Building it takes half a second, in which other requests should go on.
    return answer(await asyncio.to_thread(document_of, request.app))


@_pages.open("GET", "/docs")
async def get_reference(request: web.Request, hub: Hub) -> web.Response:
    return render_page(request, "docs/page.html", **await asyncio.to_thread(_reference, request.app))


@lru_cache(maxsize=1)
def _reference(app: web.Application) -> dict[str, Any]:
    api = reference_of(document_of(app))
    reference = Markup(environment.get_template("docs/reference.html").render(api=api))
    return {"version": api["version"], "server": api["server"], "reference": reference}


routes = [*_api, *_pages]
