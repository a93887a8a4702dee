"""Posting, reading, correcting and retracting events."""

from typing import Annotated

from aiohttp import web
from pydantic_core import to_json
from typing_extensions import TypedDict

from feeds.listing import EventJson, FeedItem, describe_event, list_items
from hub.app import Hub
from hub.approvals.held_status import describe_held
from hub.cleanup.removal import retract_event
from hub.events.correction import correct_event
from hub.events.input import EventInput, EventTexts
from hub.events.publish import Receipt, publish, submission
from hub.web.aiohttp_internals import Prewritten
from hub.web.api.operation import JSON, Topic
from hub.web.api.routing import AdminRoutes, grant_of
from hub.web.app_keys import HUB
from hub.web.inputs import checked, checked_batch, read_json, read_path
from hub_core.db.transaction import Tx
from hub_core.errors import Invalid
from hub_core.fields import MAX_BATCH, MAX_NAME, Identifier, Shown
from hub_core.paging import Listing, Window

_Headers = TypedDict("_Headers", {"Idempotency-Key": Identifier}, total=False)
_IS_JSON = f"Content-Type: {JSON}\r\n".encode()
routes = AdminRoutes(Topic.EVENTS)


class Receipts(TypedDict):
    items: list[Receipt]


Accepted = Receipt | Receipts


def accepted(receipts: list[Receipt], is_batch: bool) -> Accepted:
    return {"items": receipts} if is_batch else receipts[0]


def max_attached_bytes(hub: Hub, scope: str) -> int | None:
    return hub.settings.max_attachment_size if scope == "admin" else None


@routes.bare(
    "POST",
    "/events",
    202,
    summary="Post one event or many",
    details="An array is stored whole or not at all, and later means newer. The answer comes once all is on disk.",
    access="publish",
    takes=lambda hub: {JSON: EventInput | Annotated[list[EventInput], Shown(maxItems=MAX_BATCH)]},
    headers=_Headers,
    gives=Accepted,
    example={
        "id": "spec-rev-3",
        "sender": {"key": "document/spec", "parent": "project/apollo"},
        "actor": "ann",
        "title": "Spec: new pricing section",
    },
    also={409: "The id or `Idempotency-Key` is known, with a different body."},
)
async def post_events(request: web.Request) -> web.StreamResponse:
    grant = await grant_of(request)
    raw = await read_json(request)
    body = checked_batch(EventInput, raw) if isinstance(raw, list) else checked(EventInput, raw)
    if key := request.headers.get("Idempotency-Key"):
        checked(_Headers, {"Idempotency-Key": key})
    hub = request.app[HUB]
    posted = submission(
        body, key or None, grant.scope == "admin", max_attached_bytes(hub, grant.scope), grant.entity_id
    )
    # In a batch, the key grows by a suffix for each event.
    if key and any(len(each.id or "") > MAX_NAME for each in posted.events):
        raise Invalid(f"must leave room for each event's index within {MAX_NAME} characters", "Idempotency-Key")
    receipts = await hub.database.events.write_together(publish, posted)
    return Prewritten(202, _IS_JSON, to_json(accepted(receipts, posted.is_batch)))


@routes("GET", "/events/{event:.+}", summary="Read an event")
async def get_event(request: web.Request, hub: Hub) -> EventJson:
    return await hub.database.read(_describe, read_path(request)["event"])


@routes(
    "PUT",
    "/events/{event:.+}",
    summary="Correct an event",
    details="Only given fields change. Feeds, inboxes and waiting mail show the new text, and no one is told again.",
    example={"title": "Spec: new pricing and terms"},
    also={409: "It is retracted or transactional."},
)
async def put_event(request: web.Request, hub: Hub, body: EventTexts) -> EventJson:
    id = read_path(request)["event"]
    await hub.database.write(correct_event, id, body)
    # Apart from the write, since rendering Markdown must not hold its lock.
    return await hub.database.read(_describe, id)


def _describe(tx: Tx, id: str) -> EventJson:
    return describe_held(tx, id) or describe_event(tx, id)


@routes(
    "DELETE",
    "/events/{event:.+}",
    summary="Retract an event",
    details="It leaves the feeds, its text is erased, and what waits is skipped. A held event is never published.",
)
async def delete_event(request: web.Request, hub: Hub) -> None:
    await hub.database.write(retract_event, read_path(request)["event"])


@routes("GET", "/feeds/{key:.+}", summary="List a feed's items", details="Nothing is redacted.")
async def get_items(request: web.Request, hub: Hub, window: Window) -> Listing[FeedItem]:
    return await hub.database.read(list_items, read_path(request)["key"], window)
