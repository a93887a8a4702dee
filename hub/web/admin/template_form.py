"""The editor's form: which template it is for, what it shows, and what it saves."""

from collections.abc import Mapping
from typing import Any, NotRequired

from aiohttp import web
from typing_extensions import TypedDict

from hub.delivery_log.search_box import entity_key_of
from hub.web.inputs import checked
from hub.web.pages.forms.edits import merge_edits
from hub.web.pages.rendering.shown_values import with_plain_breaks
from hub_core.db.transaction import Tx
from hub_core.errors import Invalid, NotFound, Refusal
from hub_core.fields import Identifier, Key, LanguageTag
from hub_core.i18n.language import Language
from subscriptions.notifications.templating import store
from subscriptions.notifications.templating.checking import (
    Parts,
    TemplateType,
    check_template,
    parse_type,
    parts_of,
    sources_in,
)
from subscriptions.notifications.templating.store import PartTexts

# Three parts of the full length, in characters that take twelve bytes each once encoded.
DRAFT_BYTES = 1200 * 2**10


class Place(TypedDict):
    type: Identifier
    entity: NotRequired[Key]
    locale: NotRequired[LanguageTag]


def type_at(place: Place) -> TemplateType:
    return parse_type(place["type"], place.get("locale"))


def stored_at(tx: Tx, place: Place) -> PartTexts:
    try:
        return store.describe_template(tx, type_at(place), place.get("entity"))
    except NotFound:
        return {}


def template_as_form(place: Place, stored: Mapping[str, Any]) -> dict[str, str]:
    return {part: stored.get(part) or "" for part in parts_of(type_at(place).kind)}


def draft_in(place: Place, form: Mapping[str, str]) -> dict[str, str | None]:
    """An empty part is None, which removes it."""
    texts = template_as_form(place, form)
    return {part: with_plain_breaks(text) if text.strip() else None for part, text in texts.items()}


def check_draft(place: Place, form: Mapping[str, str]) -> None:
    if not (parts := sources_in(checked(Parts, draft_in(place, form)))):
        raise Invalid("Fill in at least one part. To go back to the built-in template, delete this one.")
    check_template(type_at(place).kind, parts)


def template_errors(_: Language, refusal: Refusal) -> dict[str, str]:
    """A fault of no one part is shown above the form."""
    return {refusal.field: refusal.detail} if refusal.field in Parts.__annotations__ else {"": str(refusal)}


def save_template_form(tx: Tx, request: web.Request, place: Place) -> None:
    saved, key = template_as_form(place, stored_at(tx, place)), place.get("entity")
    form = merge_edits(request, saved, {"html": "HTML"})
    # The API would make the entity, but here a key that nothing has is a slip.
    store.save_template(tx, type_at(place), key and entity_key_of(tx, key), checked(Parts, draft_in(place, form)))
