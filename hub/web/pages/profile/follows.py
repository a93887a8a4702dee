"""Starring, and the settings of one thing that a reader follows."""

from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.web.inputs import checked
from hub.web.pages.forms.edits import merge_edits
from hub.web.pages.rendering.language import page_language
from hub.web.pages.rendering.page import render_page
from hub.web.pages.routing import FORM, PageRoutes, back
from hub.web.pages.type_labels import offered_types
from hub_core.db.counters import read_counters
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree
from hub_core.errors import Invalid
from hub_core.i18n.language import Language, translatable
from hub_core.i18n.registry import assuming
from hub_core.paging import RowId
from subscriptions.follows.listing import FollowedEntity, followed_by_id, followed_by_key
from subscriptions.follows.own_stars import delete_own_star, put_own_star, tune_follow, unmute_follow
from subscriptions.follows.stars import StarChoices
from subscriptions.follows.store import Follow
from subscriptions.notifications.mail_outlook import MailOutlook, mail_outlook
from subscriptions.preferences.by_type import type_rows
from subscriptions.users.signed_in import Reader

routes = PageRoutes()
# For a conflict between two edits.
CHOICE_WORDS = {
    "email_frequency": translatable("How often"),
    "instant": translatable("At once"),
    "hourly": translatable("Hourly"),
    "daily": translatable("Daily"),
    "weekly": translatable("Weekly"),
    "off": translatable("Off"),
    "usual": translatable("Usual"),
    "push": translatable("Push"),
    "all": translatable("All"),
    "personal": translatable("Personal"),
    "inbox": translatable("Unread count"),
    "true": translatable("Counted"),
    "false": translatable("Not counted"),
}
_TYPES_ERROR = translatable("Give at most 100 lower-case words, such as review_requested, with commas between them.")


class _Named(TypedDict):
    entity: RowId


async def _named(request: web.Request, hub: Hub, reader: Reader) -> tuple[str, FollowedEntity]:
    return await hub.database.read(followed_by_id, reader.id, checked(_Named, request[FORM])["entity"])


def _outlook(tx: Tx, user_id: int, entity_id: int) -> MailOutlook:
    return mail_outlook(Tree(tx), user_id, entity_id)


def _read_one(tx: Tx, user_id: int, key: str, language: Language) -> dict[str, Any]:
    followed, types = followed_by_key(tx, user_id, key)
    return {
        "followed": followed,
        "outlook": _outlook(tx, user_id, followed.id),
        "as_of": read_counters(tx),
        "types": offered_types(language, type_rows(tx, user_id), sorted(types)),
    }


async def show_one(
    request: web.Request, hub: Hub, reader: Reader, key: str, errors: dict[str, str] | None = None
) -> web.Response:
    language = page_language(request)
    context = await hub.database.read(assuming(language, _read_one), reader.id, key, language)
    context |= {"errors": errors or {}, "as_form": follow_as_form}
    return render_page(request, "profile/one.html", 422 if errors else 200, **context)


@routes("POST", "/profile/star")
async def star(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    key, followed = await _named(request, hub, reader)
    await hub.database.write(put_own_star, reader.id, key, {})
    return _done(request, translatable("Starred %(name)s."), followed)


@routes("POST", "/profile/unstar")
async def unstar(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    key, followed = await _named(request, hub, reader)
    await hub.database.write(delete_own_star, reader.id, key)
    return _done(request, translatable("Removed your star from %(name)s."), followed)


@routes("POST", "/profile/unmute")
async def unmute(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    key, followed = await _named(request, hub, reader)
    await hub.database.write(unmute_follow, reader.id, key)
    outlook = await hub.database.read(assuming(page_language(request), _outlook), reader.id, followed.id)
    return back(request, "/profile", outlook.mail)


@routes("POST", "/profile/follow")
async def tune(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    key, followed = await _named(request, hub, reader)
    try:
        await hub.database.write(_tune, request, reader, followed.id)
    except Invalid as invalid:
        if invalid.field in ("email_frequency", "push"):
            raise
        return await show_one(request, hub, reader, key, {"update_types": page_language(request).gettext(_TYPES_ERROR)})
    return _done(request, translatable("Saved your settings for %(name)s."), followed)


def _done(request: web.Request, sentence: str, followed: FollowedEntity) -> web.Response:
    return back(request, "/profile", page_language(request).gettext(sentence, name=followed.label))


def _tune(tx: Tx, request: web.Request, reader: Reader, entity_id: int) -> None:
    key, followed = followed_by_id(tx, reader.id, entity_id)
    form = merge_edits(request, follow_as_form(followed.follow, reader), CHOICE_WORDS)
    ticked = [value for name, value in form.items() if name.startswith("type.")]
    types = [*ticked, *form.get("update_types", "").replace(",", " ").split()]
    fields: dict[str, Any] = {"email_frequency": form.get("email_frequency")}
    fields["inbox"] = {"true": True, "false": False}.get(form.get("inbox", ""))
    if reader.has_destinations:
        fields["push"] = form.get("push")
    if set(types) != set(followed.follow.choice("update_types") or ()):
        fields["update_types"] = list(dict.fromkeys(types))
    tune_follow(tx, reader.id, key, checked(StarChoices, fields))


def follow_as_form(follow: Follow, reader: Reader) -> dict[str, str]:
    selects = ("email_frequency", "inbox", "push") if reader.has_destinations else ("email_frequency", "inbox")
    own = {name: str(value).lower() for name, value in (follow.own or {}).items() if name in selects}
    return own | {f"type.{each}": each for each in follow.choice("update_types") or ()}
