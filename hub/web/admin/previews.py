"""Previews: of any mail in any language and brand, and of a template as it is being edited."""

import json
from collections.abc import Callable
from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.delivery_log.search_box import event_id_of, find_people
from hub.web.admin.routing import ConsoleRoutes, show
from hub.web.admin.template_form import DRAFT_BYTES, Place, draft_in, stored_at
from hub.web.admin.typed import typed_query
from hub.web.inputs import checked, read_query
from hub.web.pages.routing import FORM
from hub_core.branding import all_brands
from hub_core.db.transaction import Tx
from hub_core.errors import Invalid, NotFound
from hub_core.fields import Identifier, Key, LanguageTag
from hub_core.i18n.registry import offered_languages
from subscriptions.notifications.preview import PreviewRequest, preview, preview_draft
from subscriptions.notifications.templating import kinds
from subscriptions.notifications.templating.checking import sources_in

routes = ConsoleRoutes()
_POLICY = "Content-Security-Policy"
# Mail is styled inline. The mail itself is in a sandboxed frame within this page, and loads only logos from outside.
_PREVIEW_POLICY = (
    "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data:%s; "
    "form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
)


class _Mail(TypedDict, total=False):
    type: Identifier
    locale: LanguageTag
    entity: Key
    event: Identifier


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
    return await _show_preview(request, hub, _of_mail)


@routes("GET", "/template/preview")
@routes("POST", "/template/preview", DRAFT_BYTES, acts=False)
async def show_template(request: web.Request, hub: Hub) -> web.Response:
    return await _show_preview(request, hub, _of_template)


def allow_preview_frame(response: web.Response) -> web.Response:
    response.headers[_POLICY] += "; frame-src 'self'"
    return response


async def _show_preview(
    request: web.Request, hub: Hub, make: Callable[[Tx, web.Request, Hub], dict[str, Any]]
) -> web.Response:
    try:
        response = await show(request, "preview", **await hub.database.read(make, request, hub))
    except (Invalid, NotFound) as refusal:
        response = await show(request, "preview", 422, fault=str(refusal))
    shown, brands = response.text or "", await hub.database.read(all_brands)
    logos = {each.logo_origin for each in brands.values() if each.logo_url and each.logo_url.partition("&")[0] in shown}
    response.headers[_POLICY] = _PREVIEW_POLICY % "".join(f" {origin}" for origin in logos)
    return response


def _of_mail(tx: Tx, request: web.Request, hub: Hub) -> dict[str, Any]:
    asked = _asked(tx, dict(typed_query(request, _Mail)))
    return {"made": preview(tx, hub.links, hub.settings.mail_from, asked), "is_unused": False}


def _of_template(tx: Tx, request: web.Request, hub: Hub) -> dict[str, Any]:
    form, place = request.get(FORM, {}), read_query(request, Place)
    given = {name: value for name, value in place.items() if name != "entity"}
    given |= {name: form[name] for name in ("event", "user") if name in form}
    given |= sources_in(draft_in(place, form) if form else stored_at(tx, place))
    if "data" in form:
        given["data"] = _sample_data(form["data"])
    asked = _asked(tx, given)
    made = preview_draft(tx, hub.links, hub.settings.mail_from, asked, place.get("entity"))
    return {
        "made": made,
        "is_unused": "event" in asked and made["template"] != {"entity": None, "locale": None, **place},
    }


def _asked(tx: Tx, given: dict[str, Any]) -> PreviewRequest:
    """An operator may give an event by its title, and a person by their name."""
    asked = checked(PreviewRequest, given)
    if "event" in asked:
        asked["event"] = event_id_of(tx, asked["event"])
    if "user" in asked and len(people := find_people(tx, asked["user"])) == 1:
        asked["user"] = people[0]
    return asked


def _sample_data(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Invalid(f"is not JSON: {error}", "data") from None
