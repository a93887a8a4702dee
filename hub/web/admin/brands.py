"""An entity's brand, and the preview of any mail in any language and brand."""

from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.web.admin.routing import ConsoleRoutes, show
from hub.web.admin.templates import allow_preview_frame, as_preview
from hub.web.admin.typed import errors_of, typed_query
from hub.web.inputs import checked, read_query
from hub.web.pages.forms.edits import merge_edits
from hub.web.pages.rendering.page import redirect, with_query
from hub_core.branding import all_brands, brand_of
from hub_core.brands import NO_BRAND, BrandFields, stored_fields
from hub_core.db.transaction import Tx
from hub_core.entities.catalog import entity_json, save_entity
from hub_core.entities.tree import Entity, Tree
from hub_core.errors import Invalid, NotFound
from hub_core.fields import Identifier, Key, LanguageTag
from hub_core.i18n.registry import offered_languages
from hub_core.text import one_line
from subscriptions.notifications.preview import PreviewRequest, preview
from subscriptions.notifications.templating import kinds

routes = ConsoleRoutes()
_LABELS = {
    "name": "Name",
    "from": "From address",
    "reply_to": "Reply-To address",
    "logo_url": "Logo's URL",
    "color": "Colour, such as #0a7d55",
    "url": "Home page",
}


class _Which(TypedDict):
    key: Key


class _Mail(TypedDict, total=False):
    type: Identifier
    locale: LanguageTag
    entity: Key
    event: Identifier


@routes("GET", "/brand")
async def edit(request: web.Request, hub: Hub) -> web.Response:
    return await _editor(request, hub)


@routes("POST", "/brand")
async def save(request: web.Request, hub: Hub) -> web.Response:
    key = read_query(request, _Which)["key"]
    try:
        await hub.database.write(_save, request, key)
    except Invalid as refusal:
        return await _editor(request, hub, 422, errors=errors_of(refusal))
    return redirect(request, with_query("/admin/brand", key=key), "The brand is saved.")


@routes("GET", "/preview")
async def choose_mail(request: web.Request, hub: Hub) -> web.Response:
    asked, found = typed_query(request, _Mail), await hub.database.read(all_brands)
    brands = {key: f"{each.name} ({key})" if each.name else key for key, each in found.items()}
    if key := asked.get("entity"):
        brands.setdefault(key, key)
    choices = {
        "kinds": {name: name.replace("_", "-").capitalize() for name in kinds.BY_NAME},
        "locales": {"": "The default", **offered_languages()},
        "brands": {"": "None, or the event's own", **brands},
    }
    return allow_preview_frame(await show(request, "any_mail", asked=asked, **choices))


@routes("GET", "/preview/mail")
async def show_mail(request: web.Request, hub: Hub) -> web.Response:
    try:
        asked = checked(PreviewRequest, dict(typed_query(request, _Mail)))
        made = await hub.database.read(preview, hub.links, hub.settings.mail_from, asked)
        response = await show(request, "preview", made=made, is_unused=False)
    except (Invalid, NotFound) as refusal:
        response = await show(request, "preview", 422, fault=str(refusal))
    return await as_preview(hub, response)


def _save(tx: Tx, request: web.Request, key: str) -> None:
    form = merge_edits(request, _as_form(Tree(tx).require(key)), _LABELS)
    fields = {name: one_line(form.get(name, "")) or None for name in _LABELS}
    save_entity(tx, key, {"brand": checked(BrandFields, fields)})


def _as_form(entity: Entity) -> dict[str, str]:
    own = stored_fields(entity.brand) or {}
    return {name: str(own.get(name, "")) for name in _LABELS}


def _read(tx: Tx, key: str) -> dict[str, Any]:
    tree = Tree(tx)
    entity = tree.require(key)
    above = brand_of(tree, entity.parent_id) if entity.parent_id else NO_BRAND
    return {"entity": entity_json(tree, entity), "values": _as_form(entity), "inherited": above.as_fields()}


async def _editor(request: web.Request, hub: Hub, status: int = 200, **context: Any) -> web.Response:
    context |= await hub.database.read(_read, read_query(request, _Which)["key"])
    return allow_preview_frame(await show(request, "brand", status, labels=_LABELS, **context))
