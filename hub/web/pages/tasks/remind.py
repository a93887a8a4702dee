"""The form with which a manager reminds now. It is made from the kind's own model, and shows its reach first."""

from contextlib import suppress
from typing import Any, Required

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.managers import Manager
from hub.reminders.offer import Offer, offer_at
from hub.reminders.sending import forecast_reminder, remind_now
from hub.web.inputs import checked, read_query
from hub.web.pages.forms.field_errors import refused_on
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.rendering.language import page_language
from hub.web.pages.rendering.page import redirect, with_query
from hub.web.pages.routing import FORM
from hub.web.pages.tasks.managers import ManagerRoutes, render_console
from hub.web.pages.tasks.model_form import inputs_of, values_of
from hub.web.pages.tasks.reach_words import now_reminding, reach_in_words
from hub_core.errors import Invalid
from hub_core.fields import Identifier, Key

_PATH = "/tasks/remind"
routes = ManagerRoutes()


class _Place(TypedDict, total=False):
    entity: Required[Key]
    type: Identifier


@routes("GET", _PATH)
async def show(request: web.Request, hub: Hub, manager: Manager) -> web.Response:
    if not request.query:
        return redirect(request, "/tasks/managed")
    offer, form = await _filled_in(request, hub, manager)
    count, reach = 0, None
    # The defaults may leave a required field empty, and then nothing is counted yet.
    with suppress(Invalid):
        count, reach = await _reach(request, hub, manager, offer, form)
    return _page(request, offer, form, count, reach)


@routes("POST", _PATH)
@refused_on(show)
async def send(request: web.Request, hub: Hub, manager: Manager) -> web.Response:
    (offer, form), language = await _filled_in(request, hub, manager), page_language(request)
    count, reach = await _reach(request, hub, manager, offer, form)
    if not (reach and "send" in request[FORM]):
        return _page(request, offer, form, count, reach)
    if request[FORM].get("counted", str(count)) != str(count):
        changed = language.gettext("The number of people has changed. Send it?")
        ask_first(request, changed, *reach, button=language.gettext("Send reminder"))
    await hub.database.write(remind_now, manager, offer.kind, offer.type, offer.entity.key, form)
    return redirect(
        request, with_query(_PATH, entity=offer.entity.key, type=offer.type), now_reminding(language, count)
    )


async def _filled_in(request: web.Request, hub: Hub, manager: Manager) -> tuple[Offer, dict[str, Any]]:
    place, language = read_query(request, _Place), page_language(request)
    offer = await hub.database.read(offer_at, manager, hub.reminder_kinds, place["entity"], place.get("type"), language)
    return offer, values_of(offer.kind.form, request.get(FORM))


async def _reach(
    request: web.Request, hub: Hub, manager: Manager, offer: Offer, form: dict[str, Any]
) -> tuple[int, list[str]]:
    checked(offer.kind.form, form)
    count, unmailed = await hub.database.read(
        forecast_reminder, manager, offer.kind, offer.type, offer.entity.key, form
    )
    return count, reach_in_words(page_language(request), count, unmailed)


def _page(
    request: web.Request, offer: Offer, form: dict[str, Any], count: int, reach: list[str] | None
) -> web.Response:
    inputs = inputs_of(offer.kind.form, page_language(request))
    return render_console(
        request, "deadlines/remind.html", offer=offer, inputs=inputs, form=form, count=count, reach=reach
    )
