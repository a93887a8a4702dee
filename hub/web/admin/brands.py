"""An entity's brand."""

from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.web.admin.previews import allow_preview_frame
from hub.web.admin.routing import ConsoleRoutes, show
from hub.web.admin.typed import refused_in_console
from hub.web.inputs import checked, read_query
from hub.web.pages.forms.edits import merge_edits
from hub.web.pages.rendering.page import redirect, with_query
from hub_core.branding import brand_of
from hub_core.brands import NO_BRAND, BrandFields, stored_fields
from hub_core.db.transaction import Tx
from hub_core.entities.catalog import entity_json, save_entity
from hub_core.entities.tree import Entity, Tree
from hub_core.fields import Key
from hub_core.text import one_line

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


@routes("GET", "/brand")
async def edit(request: web.Request, hub: Hub) -> web.Response:
    found = await hub.database.read(_read, read_query(request, _Which)["key"])
    return allow_preview_frame(await show(request, "brand", labels=_LABELS, **found))


@routes("POST", "/brand")
@refused_in_console(edit)
async def save(request: web.Request, hub: Hub) -> web.Response:
    key = read_query(request, _Which)["key"]
    await hub.database.write(_save, request, key)
    return redirect(request, with_query("/admin/brand", key=key), "The brand is saved.")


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
