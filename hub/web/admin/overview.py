"""The first page, and what it can do about outgoing mail."""

from zoneinfo import ZoneInfo

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.delivery_log.retries import send_waiting_mail
from hub.operations.charts import Span
from hub.operations.overview import read_overview
from hub.web.admin.routing import HOME, ConsoleRoutes, show
from hub.web.inputs import read_query
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.rendering.page import browser_zone, redirect
from hub.web.pages.routing import back
from hub_core.outbox.pause import is_paused_after_restore, set_mail_paused

routes = ConsoleRoutes()


class _View(TypedDict, total=False):
    span: Span


@routes("GET", "")
async def show_overview(request: web.Request, hub: Hub) -> web.Response:
    span = read_query(request, _View).get("span", "day")
    overview = await hub.database.read(read_overview, hub.settings.mail_rate, span, ZoneInfo(browser_zone(request)))
    return await show(request, "overview", span=span, has_relay=bool(hub.settings.relay), **overview)


@routes("GET", "/")
async def drop_slash(request: web.Request, hub: Hub) -> web.Response:
    return redirect(request, HOME)


@routes("POST", "/mail/pause")
async def pause_mail(request: web.Request, hub: Hub) -> web.Response:
    await hub.database.write(set_mail_paused, True)
    return back(request, HOME)


@routes("POST", "/mail/resume")
async def resume_mail(request: web.Request, hub: Hub) -> web.Response:
    if await hub.database.read(is_paused_after_restore):
        ask_first(
            request,
            "Resume after the restore?",
            "All mail, pushes, webhook calls and tasks that waited in the backup go at once, even if they went before.",
            "Whoever your app has added, changed or removed since the backup needs syncing first.",
            button="Resume everything",
        )
    await hub.database.write(set_mail_paused, False)
    return back(request, HOME, "Mail is no longer paused.")


@routes("POST", "/mail/send")
async def send_now(request: web.Request, hub: Hub) -> web.Response:
    await send_waiting_mail(hub.database)
    return back(request, HOME, "The waiting mail is being tried now. Reload this page to see how that went.")
