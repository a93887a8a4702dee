"""A reader's own account, stars and inbox, for a sign-in or a widget token."""

from typing import get_args

from aiohttp import web

from hub.app import Hub
from hub.web.api.inbox import MARKING, UNDOING
from hub.web.api.operation import Topic
from hub.web.api.reader_routes import ReaderRoutes, write_as
from hub.web.api.routing import PREFIX
from hub.web.cors import preflight
from hub.web.inputs import read_path, request_language
from hub_core.i18n.registry import assuming
from hub_core.paging import Listing, Window
from subscriptions.auth.identities import Identity
from subscriptions.follows.own_stars import delete_own_star
from subscriptions.follows.stars import StarChoices, StarFields, StarFilter
from subscriptions.inbox.filters import InboxFilter
from subscriptions.inbox.listing import Inbox, read_inbox
from subscriptions.inbox.marking import (
    Action,
    ArchiveRequest,
    Marked,
    MarkRequest,
    UndoRequest,
    describe_marking,
    mark_inbox,
    undo_marking,
)
from subscriptions.inbox.unread_count import Unread, count_unread
from subscriptions.notifications.mail_outlook import ExplainedStar, with_outlook
from subscriptions.preferences.by_type import TypeChanges
from subscriptions.preferences.fields import PreferenceFields
from subscriptions.preferences.update_types import UpdateType, list_types
from subscriptions.users import own_account
from subscriptions.users.accounts import User
from subscriptions.users.own_account import FollowFilter, OwnSettings, OwnStar, TitledStar

_STAR = "/me/stars/{key:(?s:.+)}"
_CHOICES_FOR_TYPE = "/me/by_type/{update_type}"
routes = ReaderRoutes(Topic.ME)
routes += [preflight(PREFIX + path) for path in ("/me/settings", "/me/types", _CHOICES_FOR_TYPE, "/me/follows")]
routes += [preflight(PREFIX + path) for path in ("/me", "/me/stars", _STAR, "/me/inbox")]
routes += [preflight(f"{PREFIX}/me/inbox/{action}") for action in (*get_args(Action), "undo")]


@routes("GET", "/me", summary="Read my account")
async def get_me(request: web.Request, hub: Hub, me: Identity) -> User:
    return await hub.database.read(own_account.describe_self, me.user_id)


@routes(
    "PUT",
    "/me",
    summary="Change my mail settings",
    details="What readers choose wins over what the app writes. `null` takes a choice back.",
    example={"quiet_hours": {"from": "22:00", "to": "07:00"}},
)
async def put_me(request: web.Request, hub: Hub, me: Identity, body: PreferenceFields) -> User:
    return await write_as(hub, me, own_account.save_self, body)


@routes(
    "GET",
    "/me/settings",
    summary="Read my settings, with a row for each update type",
    details="Each row tells what the reader chose apart from what the app set.",
)
async def get_my_settings(request: web.Request, hub: Hub, me: Identity) -> OwnSettings:
    return await hub.database.read(assuming(request_language(request), own_account.describe_settings), me.user_id)


@routes("GET", "/me/types", summary="List the update types that I can choose by")
async def get_my_types(request: web.Request, hub: Hub, me: Identity, window: Window) -> Listing[UpdateType]:
    return await hub.database.read(list_types, window)


@routes(
    "PATCH",
    _CHOICES_FOR_TYPE,
    summary="Change my choices for one update type",
    details="The rest of `by_type` stays as it is. `null` takes a choice back.",
    example={"email_frequency": "off"},
)
async def patch_my_type(request: web.Request, hub: Hub, me: Identity, body: TypeChanges) -> User:
    return await write_as(hub, me, own_account.save_type_choices, read_path(request)["update_type"], body)


@routes("GET", "/me/follows", summary="List my stars, followed memberships and mutes")
async def get_my_follows(
    request: web.Request, hub: Hub, me: Identity, query: FollowFilter, window: Window
) -> Listing[OwnStar]:
    return await hub.database.read(own_account.list_readable_follows, me.user_id, window, query.get("q", "").strip())


@routes("GET", "/me/stars", summary="List my stars")
async def get_my_stars(
    request: web.Request, hub: Hub, me: Identity, query: StarFilter, window: Window
) -> Listing[TitledStar]:
    return await hub.database.read(own_account.list_readable_stars, me.user_id, window, query.get("starred", True))


async def _explained(request: web.Request, hub: Hub, me: Identity, star: OwnStar) -> ExplainedStar:
    return await hub.database.read(assuming(request_language(request), with_outlook), me.user_id, star)


@routes("GET", _STAR, summary="See whether I starred an entity")
async def get_my_star(request: web.Request, hub: Hub, me: Identity) -> ExplainedStar:
    star = await hub.database.read(own_account.describe_readable_star, me.user_id, read_path(request)["key"])
    return await _explained(request, hub, me, star)


@routes("PUT", _STAR, summary="Star an entity", example={"update_types": ["created", "modified"]})
async def put_my_star(request: web.Request, hub: Hub, me: Identity, body: StarFields) -> ExplainedStar:
    star = await write_as(hub, me, own_account.star_readable, read_path(request)["key"], body)
    return await _explained(request, hub, me, star)


@routes(
    "PATCH",
    _STAR,
    summary="Change my choices for an entity",
    details="Whether it is starred stays as it is.",
    example={"email_frequency": "daily"},
)
async def patch_my_star(request: web.Request, hub: Hub, me: Identity, body: StarChoices) -> ExplainedStar:
    star = await write_as(hub, me, own_account.tune_readable, read_path(request)["key"], body)
    return await _explained(request, hub, me, star)


@routes("DELETE", _STAR, summary="Remove my star")
async def delete_my_star(request: web.Request, hub: Hub, me: Identity) -> None:
    await write_as(hub, me, delete_own_star, read_path(request)["key"])


@routes("GET", "/me/inbox", summary="List my inbox")
async def get_my_inbox(request: web.Request, hub: Hub, me: Identity, query: InboxFilter, window: Window) -> Inbox:
    return await hub.database.read(
        assuming(request_language(request), read_inbox), me.user_id, window, query, hub.word_task_items
    )


async def _mark(hub: Hub, me: Identity, action: Action, body: MarkRequest) -> Marked:
    undo = await mark_inbox(lambda step: write_as(hub, me, step), action, body)
    return describe_marking(await hub.database.read(count_unread, me.user_id, hub.word_task_items), body, undo)


@routes("POST", "/me/inbox/read", summary="Mark my items as read", **MARKING)
async def post_my_read(request: web.Request, hub: Hub, me: Identity, body: MarkRequest) -> Marked:
    return await _mark(hub, me, "read", body)


@routes("POST", "/me/inbox/unread", summary="Mark my items as unread", **MARKING)
async def post_my_unread(request: web.Request, hub: Hub, me: Identity, body: MarkRequest) -> Marked:
    return await _mark(hub, me, "unread", body)


@routes("POST", "/me/inbox/archive", summary="Archive or snooze my items", **MARKING)
async def post_my_archive(request: web.Request, hub: Hub, me: Identity, body: ArchiveRequest) -> Marked:
    return await _mark(hub, me, "archive", body)


@routes("POST", "/me/inbox/restore", summary="Restore my archived items", **MARKING)
async def post_my_restore(request: web.Request, hub: Hub, me: Identity, body: MarkRequest) -> Marked:
    return await _mark(hub, me, "restore", body)


@routes("POST", "/me/inbox/undo", summary="Undo my last marking", **UNDOING)
async def post_my_undo(request: web.Request, hub: Hub, me: Identity, body: UndoRequest) -> Unread:
    await write_as(hub, me, undo_marking, body)
    return {"unread": await hub.database.read(count_unread, me.user_id, hub.word_task_items)}
