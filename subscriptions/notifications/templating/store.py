"""Saves, lists and deletes operators' templates. A key of None stands for all entities."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import select
from typing_extensions import TypedDict

from hub_core.clock import rfc3339
from hub_core.db.counters import advance
from hub_core.db.transaction import Row, Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.editor import ensure_entities
from hub_core.entities.tree import Tree
from hub_core.errors import Invalid, NotFound
from hub_core.fields import EntityKey, Moment
from hub_core.paging import Listing, Window, fetch_page
from mail_dispatch.templating.choice import EVERYWHERE, templates, type_name
from subscriptions.notifications.templating import kinds
from subscriptions.notifications.templating.checking import TemplateType, sources_in
from subscriptions.notifications.templating.forms import FORM


class TemplatePlace(TypedDict):
    type: str
    entity: EntityKey | None
    locale: str | None


class PartTexts(TypedDict, total=False):
    subject: str | None
    text: str | None
    html: str | None
    header: str | None
    body: str | None


class Template(TemplatePlace, PartTexts):
    """A mail has `subject`, `text` and `html`. A form has `header`, `body` and `html`."""

    updated: Moment


def check_place(type: TemplateType, key: str | None) -> None:
    if key and (reason := kinds.GENERAL.get(type.kind)):
        raise Invalid(f"would never apply to {key}, since {reason}; save it for all entities", "type")


def save_template(tx: Tx, type: TemplateType, key: str | None, changes: Mapping[str, Any]) -> Template:
    check_place(type, key)
    place = {**type._asdict(), "entity_id": ensure_entities(tx, key)[0].id if key else EVERYWHERE}
    stored = tx.scalar(templates.delete().filter_by(**place).returning(templates.c.parts))
    if not (parts := sources_in({**(stored or {}), **changes})):
        raise Invalid("a template needs at least one part; to remove it, use DELETE")
    tx.insert(templates, [{**place, "parts": parts, "updated_at": tx.now}])
    advance(tx, "audience")
    return describe_template(tx, type, key)


def describe_template(tx: Tx, type: TemplateType, key: str | None) -> Template:
    tree = Tree(tx)
    return _described(tree, _require(tree, type, key))


def delete_template(tx: Tx, type: TemplateType, key: str | None) -> None:
    tx.execute(templates.delete().filter_by(id=_require(Tree(tx), type, key).id))
    advance(tx, "audience")


def list_templates(
    tx: Tx, type: TemplateType | None, key: str | None, locale: str | None, window: Window
) -> Listing[Template]:
    tree, query = Tree(tx), select(templates).where(is_staying(tx, templates.c.entity_id))
    if type:
        query = query.filter_by(kind=type.kind, variant=type.variant)
    if locale:
        query = query.filter_by(locale=locale)
    if key:
        query = query.filter_by(entity_id=tree.require(key).id)
    rows, cursor = fetch_page(tx, query, templates.c.id, window)
    tree.load(row.entity_id for row in rows)
    return Listing([_described(tree, row) for row in rows], cursor)


def texts_of(kind: str, parts: Mapping[str, str]) -> PartTexts:
    if kind == FORM:
        return {"header": parts.get("header"), "body": parts.get("body"), "html": parts.get("html")}
    return {"subject": parts.get("subject"), "text": parts.get("text"), "html": parts.get("html")}


def _require(tree: Tree, type: TemplateType, key: str | None) -> Row:
    entity_id = tree.require(key).id if key else EVERYWHERE
    if row := tree.tx.row(select(templates).filter_by(**type._asdict(), entity_id=entity_id)):
        return row
    in_locale = f" in {type.locale}" if type.locale else ""
    raise NotFound(f"there is no template {type_name(type.kind, type.variant)}{in_locale} for {key or 'all entities'}")


def _described(tree: Tree, row: Row) -> Template:
    return {
        "type": type_name(row.kind, row.variant),
        "entity": tree.key_of(row.entity_id),
        "locale": row.locale or None,
        **texts_of(row.kind, row.parts),
        "updated": rfc3339(row.updated_at),
    }
