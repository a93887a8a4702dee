"""The profile's grid of types of news against channels. A cell is named SETTING.TYPE."""

from aiohttp import web

from hub.app import Hub
from hub.web.inputs import checked
from hub.web.pages.forms.edits import changed_fields
from hub.web.pages.profile.choice_words import CHOICE_WORDS
from hub.web.pages.rendering.language import page_language
from hub.web.pages.rendering.page import redirect
from hub.web.pages.routing import PageRoutes
from hub_core.db.transaction import Tx
from hub_core.fields import Word
from hub_core.i18n.language import translatable
from subscriptions.preferences.by_type import TypeChanges, TypeRow, change_own_cells, type_rows
from subscriptions.users.signed_in import Reader

routes = PageRoutes()
_CHANNELS = {"email_frequency": translatable("Mail"), "push": translatable("Push")}


def grid_as_form(rows: list[TypeRow], reader: Reader) -> dict[str, str]:
    settings = _CHANNELS if reader.has_destinations else ("email_frequency",)
    return {
        f"{setting}.{row['update_type']}": str(row["set_by_you"].get(setting, "usual"))
        for row in rows
        for setting in settings
    }


@routes("POST", "/profile/types")
async def save(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    await hub.database.write(_save, request, reader)
    return redirect(request, "/profile", page_language(request).gettext("Saved your choices by type."))


def _save(tx: Tx, request: web.Request, reader: Reader) -> None:
    language = page_language(request)
    rows = type_rows(tx, reader.id, language)
    cell_labels = {
        f"{setting}.{row['update_type']}": language.gettext(
            "%(channel)s for %(type)s", channel=language.gettext(channel), type=row["label"]
        )
        for row in rows
        for setting, channel in _CHANNELS.items()
    }
    changes: dict[str, dict[str, str | None]] = {}
    for field, value in changed_fields(request, grid_as_form(rows, reader), CHOICE_WORDS | cell_labels).items():
        setting, _, update_type = field.partition(".")
        if update_type:
            changes.setdefault(update_type, {})[setting] = None if value == "usual" else value
    change_own_cells(tx, reader.id, checked(dict[Word, TypeChanges], changes))
