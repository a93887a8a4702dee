"""The reader's choice of language, in the profile."""

from typing import NamedTuple

from aiohttp import web

from hub.app import Hub
from hub.web.inputs import checked
from hub.web.pages.forms.edits import changed_fields
from hub.web.pages.rendering.language import LOCALE, page_language
from hub.web.pages.rendering.page import redirect
from hub.web.pages.routing import PageRoutes
from hub_core.db.transaction import Tx
from hub_core.i18n.language import translatable
from hub_core.i18n.registry import name_of, offered_languages
from subscriptions.preferences.fields import PreferenceFields
from subscriptions.preferences.store import change_preferences, in_effect, stored_preferences
from subscriptions.users.signed_in import Reader

routes = PageRoutes()


class LocaleChoices(NamedTuple):
    offered: dict[str, str]
    own: str | None
    by_app: str | None
    """The name of the language that the app has set."""


def locale_choices(tx: Tx, user_id: int) -> LocaleChoices:
    """The reader may have chosen a locale that is not on offer, through the API."""
    by_app, own = ((layer or {}).get("locale") for layer in stored_preferences(tx, user_id))
    return LocaleChoices(offered_languages() | ({own: name_of(own)} if own else {}), own, by_app and name_of(by_app))


def locale_of(tx: Tx, user_id: int) -> str | None:
    locale: str | None = in_effect(*stored_preferences(tx, user_id))["locale"]
    return locale


@routes("POST", "/profile/language")
async def save(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    request[LOCALE] = await hub.database.write(_save, request, reader.id)
    return redirect(request, "/profile", page_language(request).gettext("Saved your language."))


def _save(tx: Tx, request: web.Request, user_id: int) -> str | None:
    """Answers the locale that is then in effect."""
    saved = locale_choices(tx, user_id)
    words = {"locale": translatable("Language"), "usual": translatable("Usual"), **saved.offered}
    if chosen := changed_fields(request, {"locale": saved.own or "usual"}, words).get("locale"):
        wanted = checked(PreferenceFields, {"locale": None if chosen == "usual" else chosen})
        change_preferences(tx, "own", {user_id: wanted})
    return locale_of(tx, user_id)
