"""A person's destinations: adding a chat or a phone, sending a test, and removing one."""

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.channels.apprise.channel import APPRISE
from hub.channels.destination_tests import queue_test
from hub.channels.destinations import delete_destination, list_destinations, save_destination
from hub.web.admin.routing import ConsoleRoutes
from hub.web.admin.search import show_person
from hub.web.api.destinations import check_destination
from hub.web.inputs import read_query, read_row_id
from hub.web.pages.forms.field_errors import refused_on
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.rendering.page import redirect, with_query
from hub.web.pages.routing import FORM
from hub_core.entities.tree import id_of_user
from hub_core.errors import Conflict, Refusal
from hub_core.fields import Identifier
from hub_core.i18n.language import Language
from hub_core.paging import Window
from subscriptions.destinations import MAX_DESTINATIONS

routes = ConsoleRoutes()


class _Person(TypedDict):
    id: Identifier


def _errors_of(_: Language, refusal: Refusal) -> dict[str, str]:
    return {"url": f"{refusal.detail.capitalize()}." if isinstance(refusal, Conflict) else f"This {refusal.detail}."}


@routes("POST", "/user")
@refused_on(show_person, Conflict, errors_of=_errors_of)
async def add(request: web.Request, hub: Hub) -> web.Response:
    user = read_query(request, _Person)["id"]
    channel, new = await check_destination(hub, {"type": APPRISE, "url": request[FORM].get("url", "")})
    await hub.database.write(lambda tx: save_destination(tx, id_of_user(tx, user), channel, new, False))
    return _to_person(request, user, f"{new.label} is added. Send a test to see that it works.")


@routes("POST", "/destinations/{id}/test")
async def send_test(request: web.Request, hub: Hub) -> web.Response:
    user, id = read_query(request, _Person)["id"], read_row_id(request)
    await hub.database.write(lambda tx: queue_test(tx, id_of_user(tx, user), id))
    return _to_person(request, user, "The test is on its way. Reload this page to see how it went.")


@routes("POST", "/destinations/{id}/remove")
async def remove(request: web.Request, hub: Hub) -> web.Response:
    user, id = read_query(request, _Person)["id"], read_row_id(request)
    known = await hub.database.read(lambda tx: list_destinations(tx, id_of_user(tx, user), Window(MAX_DESTINATIONS)))
    for label in (each["label"] for each in known.items if each["id"] == str(id)):
        ask_first(
            request, f"Remove {label}?", "What waits for it is dropped, and its address is lost.", button="Yes, remove"
        )
    await hub.database.write(lambda tx: delete_destination(tx, id_of_user(tx, user), id))
    return _to_person(request, user, "The destination is removed.")


def _to_person(request: web.Request, user: str, flash: str) -> web.Response:
    return redirect(request, with_query("/admin/user", id=user), flash)
