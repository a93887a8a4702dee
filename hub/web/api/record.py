"""Deliveries, their explanations, the mail switch, suppressed addresses and WebSub subscriptions."""

from typing import Annotated, Any, Literal

from aiohttp import web
from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from hub.app import Hub
from hub.record.deliveries import list_deliveries
from hub.record.delivery_search import DeliveryFilter, DeliveryScope, RowId
from hub.record.retries import retry_chosen, retry_delivery, retry_matching
from hub.record.subscribers import SubscriptionFilter, end_subscription, list_subscriptions
from hub.record.why import explain
from hub.schedule.held_status import explain_held
from hub.web.api.common import AdminRoutes
from hub.web.inputs import checked, read_body, read_query, read_row_id, read_window
from hub.web.spreadsheets import deliveries_as_csv, suppressions_as_csv
from hub_core.clock import rfc3339
from hub_core.errors import Invalid
from hub_core.fields import MAX_BATCH, Address, Identifier
from mail_dispatch.pause import Switch, read_switch, set_mail_paused
from mail_dispatch.suppression import lift_suppressions, list_suppressions

routes = AdminRoutes()


class Question(TypedDict):
    event: Identifier
    user: Identifier


class _Suppressed(TypedDict):
    address: Address


# Not strict, because ids are answered as strings and may come back as such.
@with_config(ConfigDict(extra="forbid"))
class BulkRetry(DeliveryScope, total=False):
    ids: Annotated[list[RowId], Field(max_length=MAX_BATCH)]
    state: Literal["failed"]


@routes("GET", "/deliveries")
async def get_deliveries(request: web.Request, hub: Hub) -> Any:
    wanted = read_query(request, DeliveryFilter)
    return await hub.database.read(list_deliveries, hub.settings.mail_rate, wanted, read_window(request))


@routes("GET", "/deliveries.csv")
async def export_deliveries(request: web.Request, hub: Hub) -> Any:
    return await deliveries_as_csv(hub, read_query(request, DeliveryFilter))


@routes("POST", "/deliveries/retry")
async def retry_many(request: web.Request, hub: Hub) -> Any:
    wanted = await read_body(request, BulkRetry)
    if not wanted:
        raise Invalid('needs ids or a filter; {"state": "failed"} retries all', "body")
    if "ids" in wanted and len(wanted) > 1:
        raise Invalid("cannot be combined with a filter", "ids")
    done = await (
        retry_chosen(hub.database, wanted["ids"]) if "ids" in wanted else retry_matching(hub.database, wanted)
    )
    return {"count": done.count, "left": [{"cause": cause, "count": n} for cause, n in done.left.most_common()]}


@routes("POST", "/deliveries/{id}/retry")
async def retry(request: web.Request, hub: Hub) -> Any:
    return await hub.database.write(retry_delivery, hub.settings.mail_rate, read_row_id(request))


@routes("GET", "/why")
async def why(request: web.Request, hub: Hub) -> Any:
    question = read_query(request, Question)
    event, user, rate = question["event"], question["user"], hub.settings.mail_rate
    return await hub.database.read(lambda tx: explain_held(tx, event, user) or explain(tx, rate, event, user))


@routes("GET", "/mail")
async def get_mail_switch(request: web.Request, hub: Hub) -> Any:
    return _described(await hub.database.read(read_switch))


@routes("POST", "/mail/pause")
async def pause_mail(request: web.Request, hub: Hub) -> Any:
    return _described(await hub.database.write(set_mail_paused, True))


@routes("POST", "/mail/resume")
async def resume_mail(request: web.Request, hub: Hub) -> Any:
    return _described(await hub.database.write(set_mail_paused, False))


@routes("GET", "/suppressions.csv")
async def export_suppressions(request: web.Request, hub: Hub) -> Any:
    return await suppressions_as_csv(hub)


@routes("GET", "/suppressions")
async def get_suppressions(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(list_suppressions, read_window(request))


@routes("DELETE", "/suppressions/{address:.+}")
async def delete_suppression(request: web.Request, hub: Hub) -> None:
    await hub.database.write(lift_suppressions, [checked(_Suppressed, dict(request.match_info))["address"]])


@routes("GET", "/websub/subscriptions")
async def get_subscriptions(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(list_subscriptions, read_query(request, SubscriptionFilter), read_window(request))


@routes("DELETE", "/websub/subscriptions/{id}")
async def delete_subscription(request: web.Request, hub: Hub) -> None:
    await hub.database.write(end_subscription, read_row_id(request))


def _described(switch: Switch) -> dict[str, Any]:
    return {"paused": switch.is_paused, "since": rfc3339(switch.changed_at) if switch.changed_at else None}
