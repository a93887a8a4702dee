"""WebSub subscriptions."""

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.delivery_log.search_box import entity_key_of
from hub.delivery_log.websub_subscriptions import SubscriptionFilter, end_subscription, list_subscriptions
from hub.web.admin.routing import ConsoleRoutes, console_window, show
from hub.web.admin.typed import typed_query
from hub.web.inputs import read_row_id
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.routing import back
from hub_core.fields import SearchText

routes = ConsoleRoutes()


class _Filter(TypedDict, total=False):
    entity: SearchText


@routes("GET", "/websub")
async def show_subscriptions(request: web.Request, hub: Hub) -> web.Response:
    wanted = SubscriptionFilter()
    if typed := typed_query(request, _Filter).get("entity"):
        wanted["entity"] = await hub.database.read(entity_key_of, typed)
    found = await hub.database.read(list_subscriptions, wanted, console_window(request))
    return await show(request, "websub", found=found)


@routes("POST", "/websub/{id}/end")
async def end(request: web.Request, hub: Hub) -> web.Response:
    consequence = "Its callback is told, and gets no more pushes. Only the subscriber can begin it again."
    ask_first(request, f"End WebSub subscription {read_row_id(request)}?", consequence, button="End subscription")
    await hub.database.write(end_subscription, read_row_id(request))
    return back(request, "/admin/websub", "The subscription has ended, and its callback will be told.")
