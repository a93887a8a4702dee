"""The record of deliveries with its retries, and the suppressed addresses."""

from aiohttp import web
from typing_extensions import TypedDict

from hub.app import Hub
from hub.delivery_log.missed_mail import Suppression, list_with_missed
from hub.delivery_log.reports import list_titled_deliveries
from hub.delivery_log.retries import Retried, count_retryable, lift_and_retry, retry_chosen, retry_matching
from hub.delivery_log.search import DeliveryFilter
from hub.delivery_log.search_box import find_suppressions, resolve_filter
from hub.web.admin.routing import ConsoleRoutes, console_window, show
from hub.web.inputs import checked, checked_batch, read_query
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.routing import FORM, back, marked_values
from hub.web.spreadsheets import deliveries_as_csv, suppressions_as_csv
from hub_core.fields import Address, SearchText
from hub_core.i18n.language import count_of
from hub_core.paging import Listing, RowId
from mail_dispatch.suppression import is_complaint, lift_suppressions

routes = ConsoleRoutes()
_NOTHING_TICKED = "Nothing was changed: no row was ticked."


class _Choice(TypedDict):
    ids: list[RowId]


class _SuppressionForm(TypedDict):
    address: Address


class _RetryOption(TypedDict, total=False):
    retry: bool


class _AddressSearch(TypedDict, total=False):
    address: SearchText


@routes("GET", "/deliveries")
async def show_deliveries(request: web.Request, hub: Hub) -> web.Response:
    wanted, people = await hub.database.read(resolve_filter, read_query(request, DeliveryFilter))
    found = await hub.database.read(list_titled_deliveries, hub.settings.mail_rate, wanted, console_window(request))
    return await show(request, "deliveries", found=found, wanted=wanted, people=[{"user": id} for id in people])


@routes("GET", "/deliveries.csv")
async def export_deliveries(request: web.Request, hub: Hub) -> web.Response:
    return await deliveries_as_csv(hub, read_query(request, DeliveryFilter))


@routes("POST", "/deliveries/retry")
async def retry_some(request: web.Request, hub: Hub) -> web.Response:
    ids = checked(_Choice, {"ids": _chosen(request)})["ids"]
    report = _report(await retry_chosen(hub.database, hub.settings, ids)) if ids else _NOTHING_TICKED
    return back(request, "/admin/deliveries", report)


@routes("POST", "/deliveries/retry-all")
async def retry_all(request: web.Request, hub: Hub) -> web.Response:
    wanted = read_query(request, DeliveryFilter)
    count = await hub.database.read(count_retryable, wanted)
    ask_first(
        request,
        f"Send {'all of these' if count is None else count_of(count, 'delivery', 'deliveries')} again?",
        "That is all that match, on every page of the list. Mail to an address that is still suppressed is left out.",
        button="Send again",
    )
    return back(request, "/admin/deliveries", _report(await retry_matching(hub.database, hub.settings, wanted)))


@routes("GET", "/suppressions")
async def show_suppressions(request: web.Request, hub: Hub) -> web.Response:
    if address := read_query(request, _AddressSearch).get("address"):
        found = Listing(await hub.database.read(find_suppressions, [address]), None)
    else:
        found = await hub.database.read(list_with_missed, console_window(request))
    return await show(request, "suppressions", found=found)


@routes("GET", "/suppressions.csv")
async def export_suppressions(request: web.Request, hub: Hub) -> web.Response:
    return await suppressions_as_csv(hub)


@routes("POST", "/suppressions/lift")
async def lift(request: web.Request, hub: Hub) -> web.Response:
    addresses = [
        each["address"] for each in checked_batch(_SuppressionForm, [{"address": a} for a in _chosen(request)])
    ]
    if not addresses:
        return back(request, "/admin/suppressions", _NOTHING_TICKED)
    is_retried = read_query(request, _RetryOption).get("retry", False)
    who = f"{len(addresses)} addresses" if addresses[1:] else addresses[0]
    _ask_before_lifting(request, who, await hub.database.read(find_suppressions, addresses), is_retried)
    report = f"Lifted: {who} will get mail again."
    if is_retried:
        report += " " + _report(await lift_and_retry(hub.database, hub.settings, addresses))
    else:
        await hub.database.write(lift_suppressions, addresses)
    return back(request, "/admin/suppressions", report)


def _ask_before_lifting(request: web.Request, who: str, lifted: list[Suppression], is_retried: bool) -> None:
    """A dead address that is lifted by mistake only bounces again, so that alone needs no question."""
    complained = [each["address"] for each in lifted if is_complaint(each["reply"])]
    sentences = [f"{address} reported your mail as spam, and that will be forgotten." for address in complained]
    if is_retried and (missed := sum(each["missed"] for each in lifted)):
        sentences.append(f"What was missed is sent at once: {count_of(missed, 'mail')}.")
    if sentences:
        button = "Lift and send" if is_retried else "Lift"
        ask_first(request, f"Lift the suppression of {who}?", *sentences, button=button)


def _chosen(request: web.Request) -> list[str]:
    """The row whose own button was pressed, or else those ticked."""
    return [one] if (one := request[FORM].get("one")) else marked_values(request, "ticked")


def _report(done: Retried) -> str:
    left = "".join(f" {amount:,} left, because {cause}." for cause, amount in done.left.most_common())
    held = f" Held until you resume their webhook: {done.held:,}." if done.held else ""
    queued = f"Queued again: {done.count - done.held:,}." if done.count > done.held or not held else ""
    return f"{queued}{held}{left}".strip()
