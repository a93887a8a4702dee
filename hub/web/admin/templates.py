"""Operators' templates: the list, and the editor."""

import asyncio

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.delivery_log.search_box import entity_key_of
from hub.delivery_log.template_faults import list_with_faults
from hub.web.admin.previews import allow_preview_frame
from hub.web.admin.routing import ConsoleRoutes, console_window, show
from hub.web.admin.template_form import (
    DRAFT_BYTES,
    Place,
    check_draft,
    save_template_form,
    stored_at,
    template_as_form,
    template_errors,
    type_at,
)
from hub.web.admin.typed import refused_in_console, typed_query
from hub.web.inputs import checked, read_query
from hub.web.pages.forms.field_errors import refused_on
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.rendering.page import redirect, with_query
from hub.web.pages.routing import FORM
from hub_core.fields import SearchText
from subscriptions.notifications.templating import store
from subscriptions.notifications.templating.checking import (
    parse_type,
    variables_for,
)
from subscriptions.notifications.templating.samples import TEMPLATE_KINDS

routes = ConsoleRoutes()


class _TypedPlace(TypedDict, total=False):
    type: SearchText
    entity: SearchText
    locale: SearchText


@routes("GET", "/templates")
async def show_templates(request: web.Request, hub: Hub) -> web.Response:
    found = await hub.database.read(list_with_faults, console_window(request))
    return await show(request, "templates", found=found, kinds=TEMPLATE_KINDS)


@routes("GET", "/templates/new")
@refused_in_console(show_templates)
async def choose_place(request: web.Request, hub: Hub) -> web.Response:
    typed = typed_query(request, _TypedPlace)
    if "entity" in typed:
        typed["entity"] = await hub.database.read(entity_key_of, typed["entity"])
    store.check_place(parse_type(typed.get("type", "")), typed.get("entity"))
    return redirect(request, with_query("/admin/template", **checked(Place, typed)))


@routes("GET", "/template")
async def edit(request: web.Request, hub: Hub) -> web.Response:
    if key := read_query(request, Place).get("entity"):
        await hub.database.read(entity_key_of, key)
    return await _editor(request, hub)


async def _editor(request: web.Request, hub: Hub) -> web.Response:
    place = read_query(request, Place)
    kind, stored = type_at(place).kind, await hub.database.read(stored_at, place)
    context = {"texts": template_as_form(place, stored), "variables": sorted(variables_for(kind))}
    return allow_preview_frame(await show(request, "template", place=place, kind=kind, stored=stored, **context))


@routes("POST", "/template", DRAFT_BYTES)
@refused_on(_editor, errors_of=template_errors)
async def save(request: web.Request, hub: Hub) -> web.Response:
    place = read_query(request, Place)
    await asyncio.to_thread(check_draft, place, request[FORM])
    await hub.database.write(save_template_form, request, place)
    return redirect(request, with_query("/admin/template", **place), "The template is saved.")


@routes("POST", "/template/delete")
async def delete(request: web.Request, hub: Hub) -> web.Response:
    place = read_query(request, Place)
    type, key = type_at(place), place.get("entity")
    stored = await hub.database.read(store.describe_template, type, key)
    consequence = "Its text is lost. The next more general template takes over, or else the built-in one."
    question = f"Delete the template {stored['type']} for {key or 'all entities'}?"
    ask_first(request, question, consequence, button="Delete template")
    await hub.database.write(store.delete_template, type, key)
    return redirect(request, "/admin/templates", "The template is deleted.")
