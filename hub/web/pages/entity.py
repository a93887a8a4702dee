"""An entity's page: its recent updates, its star and its feeds."""

from aiohttp import web
from typing_extensions import TypedDict

from feeds.formats import FORMATS
from hub.app import Hub
from hub.web.inputs import read_query
from hub.web.pages.rendering.language import page_language
from hub.web.pages.rendering.page import READER, redirect, render_page, with_query
from hub.web.pages.routing import PageRoutes
from hub.web.pages.type_labels import translated_types
from hub_core.db.schema import MAX_ID
from hub_core.errors import NotFound
from hub_core.i18n.registry import assuming
from hub_core.links import key_path
from hub_core.paging import RowId
from hub_core.text import is_printable
from subscriptions.entity_view import view_entity

routes = PageRoutes()


class _Options(TypedDict, total=False):
    token: str
    before: RowId


@routes.open("GET", "/e/{key:.+}")
async def entity_page(request: web.Request, hub: Hub) -> web.Response:
    key, options, reader = request.match_info["key"], read_query(request, _Options), request.get(READER)
    language = page_language(request)
    asked = (key, reader.id if reader else None, options.get("token"), options.get("before", MAX_ID))
    view, type_labels = await hub.database.read(
        lambda tx: (
            assuming(language, view_entity)(tx, hub.signer, *asked) if is_printable(key) else None,
            translated_types(tx, language),
        )
    )
    if view is None:
        if "token" in options:
            return render_page(request, "entity/dead_link.html", 404, sign_in_next=f"/e/{key_path(key)}")
        raise NotFound("there is no such page")
    path = f"/e/{key_path(view.entity.key)}"
    if view.entity.key != key:
        return redirect(request, with_query(path, **options))
    # A public feed's plain address is the one that is safe to pass on.
    feed_token = view.token if view.is_by_token or not view.is_public else None
    feeds = {name: hub.links.feed(key, format=name, token=feed_token) for name in FORMATS}
    return render_page(
        request,
        "entity/page.html",
        view=view,
        translated_types=type_labels,
        label=view.labels[view.entity.id],
        path=path,
        sign_in_next=path,
        page_token=view.token if view.is_by_token else None,
        is_first="before" not in options,
        feeds=feeds,
        is_feed_secret=bool(feed_token),
        own_feed=hub.links.feed(key, token=view.token) if view.token and not feed_token else None,
        hub_url=hub.links.hub,
    )
