"""Operators' templates: the list, and the editor with its preview."""

import asyncio
import json
from collections.abc import Mapping
from typing import Any, NotRequired

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.delivery_log.search_box import entity_key_of, event_id_of, find_people
from hub.delivery_log.template_faults import list_with_faults
from hub.web.admin.routing import ConsoleRoutes, console_window, show
from hub.web.admin.typed import errors_of, typed_query
from hub.web.inputs import checked, read_query
from hub.web.pages.forms.edits import merge_edits
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.rendering.page import redirect, with_query
from hub.web.pages.routing import FORM
from hub_core.branding import all_brands
from hub_core.db.transaction import Tx
from hub_core.errors import Invalid, NotFound
from hub_core.fields import Identifier, Key, LanguageTag, SearchText
from subscriptions.notifications.preview import PreviewRequest, TemplatePreview, preview_draft
from subscriptions.notifications.templating import store
from subscriptions.notifications.templating.checking import (
    Parts,
    TemplateType,
    check_template,
    parse_type,
    parts_of,
    sources_in,
    variables_for,
)
from subscriptions.notifications.templating.samples import TEMPLATE_KINDS
from subscriptions.notifications.templating.store import PartTexts

routes = ConsoleRoutes()
# Three parts of the full length, in characters that take twelve bytes each once encoded.
_DRAFT_BYTES = 1200 * 2**10
_POLICY = "Content-Security-Policy"
# Mail is styled inline. The mail itself is in a sandboxed frame within this page, and loads only logos from outside.
_PREVIEW_POLICY = (
    "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data:%s; "
    "form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
)


class _TypedPlace(TypedDict, total=False):
    type: SearchText
    entity: SearchText
    locale: SearchText


class _Place(TypedDict):
    type: Identifier
    entity: NotRequired[Key]
    locale: NotRequired[LanguageTag]


@routes("GET", "/templates")
async def show_templates(request: web.Request, hub: Hub) -> web.Response:
    return await _list_page(request, hub)


@routes("GET", "/templates/new")
async def choose_place(request: web.Request, hub: Hub) -> web.Response:
    typed = typed_query(request, _TypedPlace)
    try:
        key = await hub.database.read(entity_key_of, typed["entity"]) if "entity" in typed else None
        store.check_place(parse_type(typed.get("type", "")), key)
        place = checked(_Place, {**typed, "entity": key} if key else typed)
    except Invalid as refusal:
        return await _list_page(request, hub, 422, errors=errors_of(refusal))
    return redirect(request, with_query("/admin/template", **place))


@routes("GET", "/template")
async def edit(request: web.Request, hub: Hub) -> web.Response:
    if key := _place(request)[1]:
        await hub.database.read(entity_key_of, key)
    return await _editor(request, hub)


@routes("POST", "/template", _DRAFT_BYTES)
async def save(request: web.Request, hub: Hub) -> web.Response:
    (type, key), draft = _place(request), _draft(request, request[FORM])
    try:
        if not (parts := sources_in(checked(Parts, draft))):
            raise Invalid("Fill in at least one part. To go back to the built-in template, delete this one.")
        await asyncio.to_thread(check_template, type.kind, parts)
        await hub.database.write(_save, request, type, key)
    except Invalid as refusal:
        errors = {refusal.field: refusal.detail} if refusal.field in draft else {"": str(refusal)}
        return await _editor(request, hub, 422, errors=errors)
    return redirect(request, with_query("/admin/template", **read_query(request, _Place)), "The template is saved.")


@routes("POST", "/template/delete")
async def delete(request: web.Request, hub: Hub) -> web.Response:
    type, key = _place(request)
    stored = await hub.database.read(store.describe_template, type, key)
    consequence = "Its text is lost. The next more general template takes over, or else the built-in one."
    question = f"Delete the template {stored['type']} for {key or 'all entities'}?"
    ask_first(request, question, consequence, button="Delete template")
    await hub.database.write(store.delete_template, type, key)
    return redirect(request, "/admin/templates", "The template is deleted.")


@routes("GET", "/template/preview")
@routes("POST", "/template/preview", _DRAFT_BYTES, acts=False)
async def show_preview(request: web.Request, hub: Hub) -> web.Response:
    form, place = request.get(FORM, {}), read_query(request, _Place)
    asked = {name: value for name, value in place.items() if name != "entity"}
    asked |= {name: form[name] for name in ("event", "user") if name in form}
    try:
        asked |= sources_in(_draft(request, form) if form else await _stored(request, hub))
        if "data" in form:
            asked["data"] = _sample_data(form["data"])
        made = await hub.database.read(_preview, hub, checked(PreviewRequest, asked), place.get("entity"))
        is_unused = "event" in asked and made["template"] != {"entity": None, "locale": None, **place}
        response = await show(request, "preview", made=made, is_unused=is_unused)
    except (Invalid, NotFound) as refusal:
        response = await show(request, "preview", 422, fault=str(refusal))
    return await as_preview(hub, response)


async def as_preview(hub: Hub, response: web.Response) -> web.Response:
    shown, brands = response.text or "", await hub.database.read(all_brands)
    logos = {each.logo_origin for each in brands.values() if each.logo_url and each.logo_url.partition("&")[0] in shown}
    response.headers[_POLICY] = _PREVIEW_POLICY % "".join(f" {origin}" for origin in logos)
    return response


def allow_preview_frame(response: web.Response) -> web.Response:
    response.headers[_POLICY] += "; frame-src 'self'"
    return response


def _save(tx: Tx, request: web.Request, type: TemplateType, key: str | None) -> None:
    stored = _stored_parts(tx, type, key)
    form = merge_edits(request, _texts(type, stored), {"html": "HTML"})
    # The API would make the entity, but here a key that nothing has is a slip.
    store.save_template(tx, type, key and entity_key_of(tx, key), checked(Parts, _draft(request, form)))


def _preview(tx: Tx, hub: Hub, asked: PreviewRequest, key: str | None) -> TemplatePreview:
    if "event" in asked:
        asked["event"] = event_id_of(tx, asked["event"])
    if "user" in asked and len(people := find_people(tx, asked["user"])) == 1:
        asked["user"] = people[0]
    return preview_draft(tx, hub.links, hub.settings.mail_from, asked, key)


def _sample_data(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Invalid(f"is not JSON: {error}", "data") from None


def _place(request: web.Request) -> tuple[TemplateType, str | None]:
    place = read_query(request, _Place)
    return parse_type(place["type"], place.get("locale")), place.get("entity")


def _draft(request: web.Request, form: Mapping[str, str]) -> dict[str, str | None]:
    """An empty part is None, which removes it. Browsers send every line break as CR LF."""
    texts = {part: form.get(part, "") for part in parts_of(_place(request)[0].kind)}
    return {part: text.replace("\r\n", "\n") if text.strip() else None for part, text in texts.items()}


def _texts(type: TemplateType, stored: Mapping[str, Any]) -> dict[str, str]:
    return {part: stored.get(part) or "" for part in parts_of(type.kind)}


async def _stored(request: web.Request, hub: Hub) -> PartTexts:
    return await hub.database.read(_stored_parts, *_place(request))


def _stored_parts(tx: Tx, type: TemplateType, key: str | None) -> PartTexts:
    try:
        return store.describe_template(tx, type, key)
    except NotFound:
        return {}


async def _list_page(request: web.Request, hub: Hub, status: int = 200, **context: Any) -> web.Response:
    found = await hub.database.read(list_with_faults, console_window(request))
    return await show(request, "templates", status, found=found, kinds=TEMPLATE_KINDS, **context)


async def _editor(request: web.Request, hub: Hub, status: int = 200, **context: Any) -> web.Response:
    (type, _), stored = _place(request), await _stored(request, hub)
    context |= {"place": read_query(request, _Place), "kind": type.kind, "variables": sorted(variables_for(type.kind))}
    response = await show(request, "template", status, stored=stored, texts=_texts(type, stored), **context)
    return allow_preview_frame(response)
