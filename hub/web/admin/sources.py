"""Sources."""

from aiohttp import web

from hub.app import Hub
from hub.delivery_log.search_box import entity_key_of
from hub.sources.catalog import CommonFields, change_source, create_source, delete_source, run_source_now
from hub.sources.listing import describe_source, list_sources
from hub.sources.source import require_source
from hub.sources.source_type import SourceType
from hub.web.admin.routing import ConsoleRoutes, console_window, show
from hub.web.admin.typed import refused_in_console, typed_fields
from hub.web.inputs import checked, read_row_id
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.rendering.page import redirect
from hub.web.pages.routing import back
from hub_core.errors import Invalid
from hub_core.fields import check_key

routes = ConsoleRoutes()


@routes("GET", "/sources")
async def show_sources(request: web.Request, hub: Hub) -> web.Response:
    found = await hub.database.read(list_sources, hub.source_types, console_window(request))
    return await show(request, "sources", found=found, types=hub.source_types)


@routes("GET", "/sources/new")
async def show_form(request: web.Request, hub: Hub) -> web.Response:
    return await show(request, "new_source", kind=_kind(request, hub), types=hub.source_types)


@routes("POST", "/sources/new")
@refused_in_console(show_form)
async def add(request: web.Request, hub: Hub) -> web.Response:
    kind, common = _kind(request, hub), typed_fields(request, "name", "entity", "every")
    settings = kind.complete(checked(kind.fields, typed_fields(request, "url", "path")))
    if "entity" in common:
        common["entity"] = await _entity_key(request, hub, common["entity"])
    made = await hub.database.write(create_source, kind, checked(CommonFields, common), settings)
    if kind.shown_once:
        return await show(request, "new_source", 201, kind=kind, types=hub.source_types, made=made)
    return redirect(request, "/admin/sources", "The source is added, and will be polled now.")


@routes("POST", "/sources/{id}/{action:pause|resume}")
async def switch(request: web.Request, hub: Hub) -> web.Response:
    paused = request.match_info["action"] == "pause"
    source = await hub.database.read(require_source, read_row_id(request))
    await hub.database.write(change_source, hub.source_types[source.type], source.id, {"paused": paused}, {})
    return back(request, "/admin/sources", "Paused." if paused else "Resumed.")


@routes("POST", "/sources/{id}/run")
async def run(request: web.Request, hub: Hub) -> web.Response:
    await hub.database.write(run_source_now, hub.source_types, read_row_id(request))
    return back(request, "/admin/sources", "The source will be polled now.")


@routes("POST", "/sources/{id}/delete")
async def remove(request: web.Request, hub: Hub) -> web.Response:
    source = await hub.database.read(describe_source, hub.source_types, read_row_id(request))
    called = source["name"] or source.get("url") or source.get("path")
    consequence = "Its events stay. Its settings, and its record of what it has announced, are lost."
    ask_first(request, f"Delete the source “{called}”?", consequence, button="Delete source")
    await hub.database.write(delete_source, hub.source_types, read_row_id(request))
    return back(request, "/admin/sources", "The source is deleted. Its events stay.")


def _kind(request: web.Request, hub: Hub) -> SourceType:
    if kind := hub.source_types.get(request.query.get("type", "feed")):
        return kind
    raise Invalid(f"must be one of {', '.join(hub.source_types)}", "type")


async def _entity_key(request: web.Request, hub: Hub, typed: str) -> str:
    """A source often gets an entity of its own, but a slip must not make one."""
    try:
        return await hub.database.read(entity_key_of, typed)
    except Invalid as unknown:
        try:
            key = check_key(typed)
        except ValueError:
            raise Invalid(f"{unknown.detail} For a new one, give a key such as blog/example.", "entity") from None
        consequence = "A new one is private, and no one follows it yet."
        ask_first(request, f"Make the entity {key}?", unknown.detail, consequence, button="Make it and add the source")
        return key
