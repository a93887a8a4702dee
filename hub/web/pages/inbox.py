"""The inbox page, and its forms. Each form is posted with the query of the view that it is in."""

from typing import Any, Literal

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.web.inputs import checked, read_query, read_window
from hub.web.pages.forms.time_fields import clock_of
from hub.web.pages.rendering.language import page_language, read_in_language
from hub.web.pages.rendering.page import redirect, render_page, site_url, with_query
from hub.web.pages.routing import FORM, PageRoutes
from hub.web.pages.snooze import snooze_choices
from hub_core.clock import rfc3339
from hub_core.errors import Conflict
from hub_core.fields import Key
from hub_core.i18n.language import translatable
from hub_core.paging import Window
from subscriptions.inbox.filters import InboxFilter
from subscriptions.inbox.marking import Action, ArchiveRequest, UndoRequest, mark_inbox, undo_marking
from subscriptions.inbox.unread_count import MAX_UNREAD
from subscriptions.inbox.view import View, read_view, to_mark
from subscriptions.users.signed_in import Reader

routes = PageRoutes()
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
    """A group's ids could be more than a form holds."""


@routes("GET", "/inbox")
async def inbox(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    view = _view(request, hub, reader)

    def view_url(path: str = "/inbox", /, **changes: Any) -> str:
        return site_url(request, path, **(view.wanted | changes))

    return render_page(
        request,
        "inbox/page.html",
        wanted=dict.fromkeys(InboxFilter.__annotations__) | view.wanted,
        cursor=request.query.get("cursor"),
        view_url=view_url,
        snoozes=snooze_choices(clock_of(request)),
        undo=request.query.get("undo"),
        most_unread=MAX_UNREAD,
        **await read_in_language(request, read_view, view, page_language(request)),
    )


@routes("POST", "/inbox/mark")
async def mark(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    form, view = checked(_MarkForm, request[FORM]), _view(request, hub, reader)
    asked = await read_in_language(request, to_mark, view, form.get("event"), form.get("sender"))
    action, time = form.get("mark", "read"), None
    if "snooze" in form:
        snooze = snooze_choices(clock_of(request))[form["snooze"]]
        action, asked["until"], time = "archive", rfc3339(snooze.until), snooze.shown_until
    marking = checked(ArchiveRequest, asked | {"undoable": True})
    undo = await mark_inbox(lambda step: hub.database.write(step, reader.id), action, marking)
    if "opened" in request[FORM]:
        # The reader is following the item's link, and the page that it leads to must show no message.
        return web.Response(status=204)
    sentence, what = _DONE["snooze" if time else action], _name_of_marked(request, asked.get("events"))
    return _to_view(request, page_language(request).gettext(sentence, what=what, time=time), undo)


@routes("POST", "/inbox/undo")
async def undo(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    try:
        await hub.database.write(undo_marking, reader.id, checked(UndoRequest, {"undo": request[FORM].get("undo")}))
    except Conflict:
        return _to_view(request, page_language(request).gettext("Too late to undo: the inbox has changed."))
    return _to_view(request, page_language(request).gettext("Undone."))


def _view(request: web.Request, hub: Hub, reader: Reader) -> View:
    window = Window(before=read_window(request).before)
    return View(reader.id, read_query(request, InboxFilter), window, hub.word_task_items)


def _name_of_marked(request: web.Request, events: list[str] | None) -> str:
    language = page_language(request)
    if events is None:
        # Translators: As in "Marked as read: all".
        return language.gettext("all")
    return request[FORM].get("title") or language.ngettext("%(count)s item", "%(count)s items", len(events))


def _to_view(request: web.Request, outcome: str, undo: str | None = None) -> web.Response:
    view = read_query(request, InboxFilter)
    return redirect(request, with_query("/inbox", **view, cursor=request.query.get("cursor"), undo=undo), outcome)
