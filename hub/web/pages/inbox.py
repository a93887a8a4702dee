"""The inbox page, and its forms. Each form is posted with the query of the view that it is in."""

from contextlib import suppress
from typing import Any, Literal

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.web.inputs import checked, read_query, read_window
from hub.web.pages.rendering.clock import ReaderClock
from hub.web.pages.rendering.language import page_language
from hub.web.pages.rendering.page import reader_zone, redirect, render_page, site_url, with_query
from hub.web.pages.routing import FORM, PageRoutes
from hub.web.pages.snooze import snooze_choices
from hub.web.pages.type_labels import offered_types, translated_types
from hub_core.clock import rfc3339
from hub_core.db.counters import read_counters
from hub_core.db.transaction import Tx
from hub_core.errors import Conflict, NotFound, Renamed
from hub_core.fields import MAX_BATCH, Key
from hub_core.i18n.language import Language, translatable
from hub_core.i18n.registry import assuming
from hub_core.paging import Listing, Window
from subscriptions.follows.listing import followed_labels
from subscriptions.inbox.filters import InboxFilter
from subscriptions.inbox.item_fields import InboxItem
from subscriptions.inbox.listing import list_inbox, read_inbox
from subscriptions.inbox.marking import Action, ArchiveRequest, UndoRequest, mark_inbox, undo_marking
from subscriptions.inbox.unread_count import MAX_UNREAD
from subscriptions.preferences.by_type import type_rows
from subscriptions.preferences.store import stored_preferences
from subscriptions.users.own_account import describe_readable_star
from subscriptions.users.signed_in import Reader

routes = PageRoutes()
_MOST_OFFERED = 200
_MOST_PAGES_SEARCHED = 10
_DONE = {
    "read": translatable("Marked as read: %(what)s"),
    "unread": translatable("Marked as unread: %(what)s"),
    "archive": translatable("Archived: %(what)s"),
    "restore": translatable("Restored: %(what)s"),
    "snooze": translatable("Snoozed until %(time)s: %(what)s"),
}


class _MarkForm(TypedDict, total=False):
    """With neither an event nor a group's sender, it is about all that the view holds."""

    mark: Action
    snooze: Literal["hour", "tomorrow", "next_week"]
    event: str
    sender: Key


def _read(tx: Tx, hub: Hub, user_id: int, window: Window, wanted: InboxFilter, language: Language) -> dict[str, object]:
    inbox = read_inbox(tx, user_id, window, wanted, hub.word_task_items)
    if inbox["next"] and not inbox["items"]:
        further = _first_found(tx, hub, user_id, window, wanted).as_page()
        inbox["items"], inbox["next"] = further["items"], further["next"]
    # A reader may follow thousands, and finds the rest by name in the profile.
    followed, has_more_places = followed_labels(tx, user_id, _MOST_OFFERED)
    places = {key: _label(tx, user_id, key) for key in [wanted.get("entity")] if key}
    places |= followed
    for item in inbox["items"]:
        named = (item["via"], item["via_title"]), (item["sender"], item["sender_title"])
        places |= {key: title or key for key, title in named if key}
    types = [*(item["update_type"] for item in inbox["items"]), wanted.get("type", "created")]
    return {
        **inbox,
        "as_of": read_counters(tx),
        "has_zone": any("timezone" in (layer or {}) for layer in stored_preferences(tx, user_id)),
        "has_more_places": has_more_places,
        "places": dict(sorted(places.items(), key=lambda each: each[1].casefold())),
        "types": offered_types(language, type_rows(tx, user_id), types),
        "translated_types": translated_types(tx, language),
    }


def _label(tx: Tx, user_id: int, key: str) -> str:
    with suppress(NotFound, Renamed):
        return describe_readable_star(tx, user_id, key)["title"]
    return key


def _first_found(tx: Tx, hub: Hub, user_id: int, window: Window, wanted: InboxFilter) -> Listing[InboxItem]:
    """A page of a search can be empty although older items match."""
    for _ in range(_MOST_PAGES_SEARCHED):
        listing = list_inbox(tx, user_id, window, wanted, hub.word_task_items)
        if listing.items or listing.next is None:
            break
        window = window._replace(before=listing.next)
    return listing


@routes("GET", "/inbox")
async def inbox(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    wanted, window = read_query(request, InboxFilter), Window(before=read_window(request).before)
    language = page_language(request)
    found = await hub.database.read(assuming(language, _read), hub, reader.id, window, wanted, language)

    def view_url(path: str = "/inbox", /, **changes: Any) -> str:
        return site_url(request, path, **(wanted | changes))

    return render_page(
        request,
        "inbox/page.html",
        wanted=dict.fromkeys(InboxFilter.__annotations__) | wanted,
        cursor=request.query.get("cursor"),
        view_url=view_url,
        snoozes=snooze_choices(_clock(request, hub)),
        undo=request.query.get("undo"),
        most_unread=MAX_UNREAD,
        **found,
    )


@routes("POST", "/inbox/mark")
async def mark(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    form, wanted = checked(_MarkForm, request[FORM]), read_query(request, InboxFilter)
    action = "archive" if "snooze" in form else form.get("mark", "read")
    asked = await hub.database.read(
        assuming(page_language(request), _to_mark), hub, reader.id, form, wanted, read_window(request)
    )
    clock, time = _clock(request, hub), None
    if "snooze" in form:
        snooze = snooze_choices(clock)[form["snooze"]]
        asked["until"], time = rfc3339(snooze.until), snooze.shown_until
    marking = checked(ArchiveRequest, asked | {"undoable": True})
    undo = await mark_inbox(lambda step: hub.database.write(step, reader.id), action, marking)
    if "opened" in request[FORM]:
        # The reader is following the item's link, and the page that it leads to must show no message.
        return web.Response(status=204)
    language = clock.language
    # Translators: As in "Marked as read: all".
    what = language.gettext("all")
    if "events" in asked:
        what = request[FORM].get("title") or language.ngettext(
            "%(count)s item", "%(count)s items", len(asked["events"])
        )
    return _to_view(request, language.gettext(_DONE["snooze" if time else action], what=what, time=time), undo)


@routes("POST", "/inbox/undo")
async def undo(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    try:
        await hub.database.write(undo_marking, reader.id, checked(UndoRequest, {"undo": request[FORM].get("undo")}))
    except Conflict:
        return _to_view(request, page_language(request).gettext("Too late to undo: the inbox has changed."))
    return _to_view(request, page_language(request).gettext("Undone."))


def _to_mark(tx: Tx, hub: Hub, user_id: int, form: _MarkForm, wanted: InboxFilter, window: Window) -> dict[str, Any]:
    if "event" in form:
        return {"events": [form["event"]]}
    if "sender" in form:
        # A group's ids could be more than a form holds.
        groups = _first_found(tx, hub, user_id, Window(before=window.before), wanted).items
        return {"events": [id for each in groups if each["sender"] == form["sender"] for id in each.get("events", ())]}
    if not any(wanted.get(name) for name in wanted.keys() - {"entity", "unread", "group"}):
        return {"entity": wanted["entity"]} if "entity" in wanted else {}
    unread = wanted | {"unread": True}
    unread.pop("group", None)
    found = list_inbox(tx, user_id, Window(MAX_BATCH), unread, hub.word_task_items)
    return {"events": [item["event"] for item in found.items]}


def _clock(request: web.Request, hub: Hub) -> ReaderClock:
    return ReaderClock(hub.database.clock.now(), reader_zone(request), page_language(request))


def _to_view(request: web.Request, outcome: str, undo: str | None = None) -> web.Response:
    view = read_query(request, InboxFilter)
    return redirect(request, with_query("/inbox", **view, cursor=request.query.get("cursor"), undo=undo), outcome)
