"""Files for readers. Each request is judged on the access that they have at that moment."""

from typing import Any

from aiohttp import web

from hub.app import Hub
from hub.files.uses import open_announced
from hub.transmittals.links import open_download
from hub.web.file_responses import send_file
from hub.web.pages.rendering.page import READER, render_page
from hub.web.pages.routing import PageRoutes
from hub_core.errors import NotFound

routes = PageRoutes()


@routes.open("GET", "/files/{id:[0-9a-f]+}")
async def announced_file(request: web.Request, hub: Hub) -> Any:
    reader, token = request.get(READER), request.query.get("token")
    user_id = reader.id if reader else None
    if file := await hub.database.read(open_announced, hub.signer, request.match_info["id"], user_id, token):
        return await send_file(request, file)
    raise NotFound("there is no such file")


@routes.open("GET", "/download/{token}")
async def transmittal_zip(request: web.Request, hub: Hub) -> Any:
    if file := await hub.database.read(open_download, hub.signer, request.match_info["token"]):
        return await send_file(request, file)
    return render_page(request, "dead_link.html", 404, led_to="download")
