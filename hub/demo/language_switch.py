"""Gives all the sample people one language, as an app does: by setting their `locale`."""

from aiohttp import web

from hub.app import Hub
from hub.demo.rendering import SAMPLE_APP
from hub.web.pages.rendering.page import local_path, redirect
from hub.web.pages.routing import PageRoutes
from hub_core.errors import NotFound
from hub_core.i18n.registry import offered_languages

routes = PageRoutes()


@routes.open("GET", "/demo/language/{tag}")
async def switch(request: web.Request, hub: Hub) -> web.Response:
    sample_app, tag = request.app[SAMPLE_APP], request.match_info["tag"]
    if tag not in offered_languages():
        raise NotFound("the demo has no such language")
    await sample_app.call("POST", "/users", [{"id": id, "locale": tag} for id in sample_app.script.people])
    sample_app.locale = tag
    return redirect(request, local_path(request.query.get("next"), "/demo"))
