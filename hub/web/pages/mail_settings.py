"""The page behind a mail's "Mail settings". Its link opens the settings behind that mail, and signs no one in."""

from contextlib import suppress
from typing import Any

from aiohttp import web

from hub.app import Hub
from hub.web.inputs import checked
from hub.web.pages.forms.edits import changed_fields
from hub.web.pages.profile.language_choice import locale_of
from hub.web.pages.profile.mail_form import MAIL_WORDS, delay_choices
from hub.web.pages.rendering.brand import BRAND
from hub.web.pages.rendering.language import LOCALE, page_language, read_in_language
from hub.web.pages.rendering.page import redirect, render_page
from hub.web.pages.routing import PageRoutes
from hub_core.auth.signing import Signer
from hub_core.db.transaction import Tx
from hub_core.errors import NotFound
from hub_core.fields import time_zones
from hub_core.i18n.language import Language
from subscriptions.notifications.settings_by_link import read_linked_settings, save_linked_settings
from subscriptions.notifications.unsubscribe import open_token
from subscriptions.preferences.fields import PreferenceFields
from subscriptions.users.profile import NO_DELAY, NO_QUIET_HOURS, quiet_hours_in

routes = PageRoutes()
_WHEN_UNSET = {"email_frequency": "usual", "email_delay": NO_DELAY}


@routes.open("GET", "/mail-settings/{token}")
async def show(request: web.Request, hub: Hub) -> web.Response:
    language = await _language_by_link(request, hub)
    try:
        settings = await read_in_language(request, read_linked_settings, hub.signer, *_link(request))
    except NotFound:
        return render_page(request, "dead_link.html", 404, led_to="mail_settings", sign_in_next="/profile")
    request[BRAND] = settings.brand
    choices = _usual_choices(language, settings.values) if settings.scope == "all" else {}
    form = _as_form(settings.values)
    return render_page(
        request, "mail_settings/page.html", settings=settings, form=form, sign_in_next="/profile", **choices
    )


@routes.open("POST", "/mail-settings/{token}")
async def save(request: web.Request, hub: Hub) -> web.Response:
    language = await _language_by_link(request, hub)
    await hub.database.write(_save, request, hub.signer)
    return redirect(request, request.raw_path, language.gettext("Saved your mail settings."))


def _save(tx: Tx, request: web.Request, signer: Signer) -> None:
    settings = read_linked_settings(tx, signer, *_link(request))
    request[BRAND], saved = settings.brand, _as_form(settings.values)
    words = MAIL_WORDS | delay_choices(page_language(request), saved.get("email_delay"))
    changed = changed_fields(request, saved, words)
    wanted: dict[str, Any] = {name: changed[name] for name in PreferenceFields.__annotations__ if name in changed}
    if wanted.get("email_frequency") == "usual":
        wanted["email_frequency"] = None
    if wanted.get("quiet_hours") == "none":
        wanted["quiet_hours"] = NO_QUIET_HOURS
    save_linked_settings(tx, signer, *_link(request), checked(PreferenceFields, wanted))


def _as_form(values: dict[str, Any]) -> dict[str, str]:
    """Quiet hours can only be kept or removed here."""
    form = {name: value or _WHEN_UNSET[name] for name, value in values.items() if name != "quiet_hours"}
    if "quiet_hours" in values and (quiet := quiet_hours_in(values)):
        form["quiet_hours"] = f"{quiet['from']}-{quiet['to']}"
    return form


async def _language_by_link(request: web.Request, hub: Hub) -> Language:
    """Sets the page's language to that of the reader whom the link was mailed to."""
    token = request.match_info["token"]
    with suppress(NotFound):
        request[LOCALE] = await hub.database.read(lambda tx: locale_of(tx, open_token(tx, hub.signer, token).user_id))
    return page_language(request)


def _usual_choices(language: Language, values: dict[str, Any]) -> dict[str, Any]:
    """The app may have set an hour that is not on offer."""
    hours = sorted({values["digest_hour"], *(f"{hour:02}:00" for hour in range(24))})
    return {
        "hours": {hour: hour for hour in hours},
        "zones": {zone: zone.replace("_", " ") for zone in sorted({values["timezone"], *time_zones()})},
        "delays": delay_choices(language, values["email_delay"]),
        "quiet_hours": quiet_hours_in(values),
    }


def _link(request: web.Request) -> tuple[str, str | None]:
    return request.match_info["token"], request.query.get("group")
