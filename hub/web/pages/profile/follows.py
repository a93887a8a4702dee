"""Starring, and the settings of one thing that a reader follows."""

from typing import Any

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.web.inputs import checked
from hub.web.pages.forms.field_errors import refused_on
from hub.web.pages.profile.follow_form import follow_as_form, save_follow_form
from hub.web.pages.rendering.language import page_language, read_in_language
from hub.web.pages.rendering.page import render_page
from hub.web.pages.routing import FORM, PageRoutes, back
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree
from hub_core.i18n.language import Language, translatable
from hub_core.paging import RowId
from subscriptions.follows.listing import FollowedEntity, followed_by_id, followed_by_key
from subscriptions.follows.own_stars import delete_own_star, put_own_star, unmute_follow
from subscriptions.notifications.mail_outlook import mail_outlook
from subscriptions.preferences.by_type import type_rows
from subscriptions.preferences.type_labels import offered_types
from subscriptions.users.signed_in import Reader

routes = PageRoutes()


class _Named(TypedDict):
    entity: RowId


async def show_one(request: web.Request, reader: Reader, key: str) -> web.Response:
    found = await read_in_language(request, _read_one, reader.id, key, page_language(request))
    return render_page(request, "profile/one.html", as_form=follow_as_form, **found)


async def _show_named(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    key, _ = await hub.database.read(followed_by_id, reader.id, _named(request))
    return await show_one(request, reader, key)


@routes("POST", "/profile/follow")
@refused_on(_show_named)
async def tune(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    followed = await hub.database.write(save_follow_form, request, reader, _named(request))
    return _done(request, translatable("Saved your settings for %(name)s."), followed)


@routes("POST", "/profile/star")
async def star(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    key, followed = await hub.database.read(followed_by_id, reader.id, _named(request))
    await hub.database.write(put_own_star, reader.id, key, {})
    return _done(request, translatable("Starred %(name)s."), followed)


@routes("POST", "/profile/unstar")
async def unstar(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    key, followed = await hub.database.read(followed_by_id, reader.id, _named(request))
    await hub.database.write(delete_own_star, reader.id, key)
    return _done(request, translatable("Removed your star from %(name)s."), followed)


@routes("POST", "/profile/unmute")
async def unmute(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    key, followed = await hub.database.read(followed_by_id, reader.id, _named(request))
    await hub.database.write(unmute_follow, reader.id, key)
    outlook = await read_in_language(request, lambda tx: mail_outlook(Tree(tx), reader.id, followed.id))
    return back(request, "/profile", outlook.mail)


def _named(request: web.Request) -> int:
    return checked(_Named, request[FORM])["entity"]


def _read_one(tx: Tx, user_id: int, key: str, language: Language) -> dict[str, Any]:
    followed, types = followed_by_key(tx, user_id, key)
    return {
        "followed": followed,
        "outlook": mail_outlook(Tree(tx), user_id, followed.id),
        "types": offered_types(language, type_rows(tx, user_id), sorted(types)),
    }


def _done(request: web.Request, sentence: str, followed: FollowedEntity) -> web.Response:
    return back(request, "/profile", page_language(request).gettext(sentence, name=followed.label))
