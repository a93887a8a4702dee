"""The profile: a reader's mail settings, their devices, what they follow, and their feed tokens."""

from functools import cache
from typing import Any, Literal, get_args

from aiohttp import web
from markupsafe import Markup
from typing_extensions import TypedDict

from hub.app import Hub
from hub.channels.destinations import list_destinations
from hub.web.inputs import checked, read_query, read_row_id, read_window
from hub.web.pages.forms.field_errors import refused_on
from hub.web.pages.profile.follow_form import follow_as_form
from hub.web.pages.profile.follows import show_one
from hub.web.pages.profile.language_choice import locale_choices
from hub.web.pages.profile.mail_form import delay_choices, mail_as_form, save_mail_form
from hub.web.pages.profile.type_choices import grid_as_form
from hub.web.pages.rendering.language import page_language, read_in_language
from hub.web.pages.rendering.page import redirect, render_page
from hub.web.pages.routing import FORM, PageRoutes, back
from hub_core.db.transaction import Tx
from hub_core.fields import Key, Name, time_zones
from hub_core.i18n.language import Language
from hub_core.paging import Window
from subscriptions.auth.user_links import reset_tokens
from subscriptions.destinations import MAX_DESTINATIONS, remove_destination
from subscriptions.follows.listing import list_follows
from subscriptions.preferences.by_brand import BrandSetting, switch_brand
from subscriptions.preferences.by_type import type_rows
from subscriptions.preferences.fields import PreferenceFields, digest_weekday
from subscriptions.preferences.store import change_preferences
from subscriptions.preferences.type_labels import offered_types
from subscriptions.users.profile import read_profile
from subscriptions.users.signed_in import Reader

routes = PageRoutes()


class _Options(TypedDict, total=False):
    entity: Key
    q: Name
    show: Literal["muted"]


@routes("GET", "/profile")
async def profile(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    options, language = read_query(request, _Options), page_language(request)
    if key := options.get("entity"):
        return await show_one(request, reader, key)
    search, show, window = options.get("q", "").strip(), options.get("show"), Window(before=read_window(request).before)
    return render_page(
        request,
        "profile/page.html",
        filters={"q": search, "show": show},
        is_first=window == Window(),
        as_form=follow_as_form,
        zone_options=_zone_options,
        **await read_in_language(request, _read, hub, reader, language, window, search, show == "muted"),
    )


@routes("POST", "/profile")
@refused_on(profile)
async def save(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    await hub.database.write(save_mail_form, request, reader.id)
    return redirect(request, "/profile", page_language(request).gettext("Saved your mail settings."))


@routes("POST", "/profile/zone")
async def save_zone(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    zone = checked(PreferenceFields, {"timezone": request[FORM].get("timezone", "")})
    await hub.database.write(change_preferences, "own", {reader.id: zone})
    return back(request, "/profile", page_language(request).gettext("Saved your time zone."))


@routes("POST", "/profile/brands/{id}/resume")
async def resume_brand(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    await hub.database.write(switch_brand, reader.id, read_row_id(request), True, *get_args(BrandSetting))
    return redirect(request, "/profile", page_language(request).gettext("Saved your mail settings."))


@routes("POST", "/profile/revoke")
async def revoke(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    await hub.database.write(reset_tokens, reader.id)
    return redirect(
        request,
        "/profile",
        page_language(request).gettext("Your old feed addresses no longer work. Give your feed reader the new ones."),
    )


@routes("POST", "/profile/destinations/{id}/remove")
async def remove_device(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    await hub.database.write(remove_destination, reader.id, read_row_id(request))
    return redirect(
        request, "/profile", page_language(request).gettext("Removed the device. Nothing more is sent to it.")
    )


def _read(
    tx: Tx, hub: Hub, reader: Reader, language: Language, window: Window, search: str, only_muted: bool
) -> dict[str, Any]:
    profile, rows = read_profile(tx, hub.signer, hub.links, reader), type_rows(tx, reader.id, language)
    weekday = digest_weekday(reader.preferences)
    return {
        "profile": profile,
        "form": mail_as_form(reader.preferences, profile.frequency),
        "delays": delay_choices(language, reader.preferences["email_delay"]),
        "digest_day": weekday and language.weekday(weekday),
        "type_rows": rows,
        "grid": grid_as_form(rows, reader),
        "types": offered_types(language, rows),
        "follows": list_follows(tx, reader.id, window, search, only_muted),
        "destinations": list_destinations(tx, reader.id, Window(MAX_DESTINATIONS)).items,
        "locales": locale_choices(tx, reader.id),
    }


@cache
def _zone_options() -> Markup:
    return Markup().join(Markup('<option value="{}">').format(zone) for zone in sorted(time_zones()))
