"""An entity's page: its recent updates, its star and its feeds."""

from aiohttp import web
from typing_extensions import TypedDict

from feeds.formats import FORMATS
from hub.app import Hub
from hub.web.inputs import read_query
from hub.web.pages.rendering.language import page_language, read_in_language
from hub.web.pages.rendering.page import READER, redirect, render_page, with_query
from hub.web.pages.routing import PageRoutes
from hub_core.db.schema import MAX_ID
from hub_core.errors import NotFound
from hub_core.links import key_path
from hub_core.paging import RowId
from subscriptions.entity_view import view_entity

routes = PageRoutes()


class _Options(TypedDict, total=False):
    token: str
    before: RowId


@routes.open("GET", "/e/{key:.+}")
async def entity_page(request: web.Request, hub: Hub) -> web.Response:
    key, options, reader = request.match_info["key"], read_query(request, _Options), request.get(READER)
    asked = (key, reader.id if reader else None, options.get("token"), options.get("before", MAX_ID))
    view = await read_in_language(request, view_entity, hub.signer, *asked, page_language(request))
    if view is None:
        if "token" in options:
            return render_page(request, "dead_link.html", 404, led_to="entity", sign_in_next=f"/e/{key_path(key)}")
        raise NotFound("there is no such page")
    path = f"/e/{key_path(view.entity.key)}"
    if view.entity.key != key:
        return redirect(request, with_query(path, **options))
    return render_page(
        request,
        "entity/page.html",
        view=view,
        path=path,
        sign_in_next=path,
        is_first="before" not in options,
        feeds={name: hub.links.feed(key, format=name, token=view.offered_token) for name in FORMATS},
        own_feed=hub.links.feed(key, token=view.token),
    )
