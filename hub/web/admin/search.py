"""The search box, and the pages that it leads to: a person, an event and an entity."""

from typing import Any, NotRequired

from aiohttp import web
from typing_extensions import TypedDict

from feeds.listing import list_items
from hub.app import Hub
from hub.delivery_log.person_report import person_report
from hub.delivery_log.reports import entity_report, event_report, list_events, list_titled_deliveries
from hub.delivery_log.search import DeliveryFilter
from hub.delivery_log.search_box import MOST_OF_A_KIND, Match, look_up
from hub.operations.status import read_what_stops_mail
from hub.replies.listing import list_replies
from hub.web.admin.routing import ConsoleRoutes, console_window, show
from hub.web.inputs import read_query
from hub.web.pages.rendering.page import redirect, with_query
from hub_core.db.transaction import Tx
from hub_core.fields import Identifier, Key, SearchText
from hub_core.paging import RowId, Window

routes = ConsoleRoutes()
_FOLLOWS_SHOWN = 10
_REPLIES_SHOWN = 10
_PLACES = {
    "user": ("/admin/user", "id"),
    "event": ("/admin/event", "id"),
    "entity": ("/admin/entity", "key"),
    "suppression": ("/admin/suppressions", "address"),
}


class _Search(TypedDict, total=False):
    q: SearchText


class _Person(TypedDict):
    id: Identifier
    ties: NotRequired[RowId]


class _Event(TypedDict):
    id: Identifier
    who: NotRequired[SearchText]


class _Entity(TypedDict):
    key: Key


@routes("GET", "/search")
async def search(request: web.Request, hub: Hub) -> web.Response:
    text = read_query(request, _Search).get("q", "")
    matches = await hub.database.read(look_up, text)
    if len(matches) == 1:
        return redirect(request, _page_of(matches[0]))
    pages = {match: _page_of(match) for match in matches}
    return await show(request, "search", text=text, matches=pages, most_of_a_kind=MOST_OF_A_KIND)


@routes("GET", "/user")
async def show_person(request: web.Request, hub: Hub) -> web.Response:
    view, rate = read_query(request, _Person), hub.settings.mail_rate
    wanted, window = read_query(request, DeliveryFilter) | {"user": view["id"]}, console_window(request)

    def read(tx: Tx) -> dict[str, Any]:
        return {
            **person_report(tx, rate, view["id"], Window(_FOLLOWS_SHOWN, view.get("ties", Window().before))),
            "hold_up": read_what_stops_mail(tx, rate),
            "replies": list_replies(tx, {"user": view["id"]}, Window(_REPLIES_SHOWN)),
            "found": list_titled_deliveries(tx, rate, wanted, window),
        }

    return await show(request, "user", wanted=wanted, **await hub.database.read(read))


@routes("GET", "/events")
async def show_events(request: web.Request, hub: Hub) -> web.Response:
    return await show(request, "events", found=await hub.database.read(list_events, console_window(request)))


@routes("GET", "/event")
async def show_event(request: web.Request, hub: Hub) -> web.Response:
    view, rate = read_query(request, _Event), hub.settings.mail_rate
    report = await hub.database.read(event_report, rate, view["id"], view.get("who"))
    wanted = read_query(request, DeliveryFilter) | {"event": report["event"]["id"]}
    found = await hub.database.read(list_titled_deliveries, rate, wanted, console_window(request))
    return await show(request, "event", found=found, wanted=wanted, **report)


@routes("GET", "/entity")
async def show_entity(request: web.Request, hub: Hub) -> web.Response:
    key = read_query(request, _Entity)["key"]
    report = await hub.database.read(entity_report, key)
    found = await hub.database.read(list_items, key, console_window(request))
    return await show(request, "entity", found=found, **report)


def _page_of(match: Match) -> str:
    path, parameter = _PLACES[match.kind]
    return with_query(path, **{parameter: match.id})
