"""CloudEvents over HTTP, in structured, binary and batch form."""

from typing import Annotated

from aiohttp import web
from typing_extensions import TypedDict

from hub.events.input import EventInput
from hub.events.publish import Posted, Submission, publish
from hub.sources.cloudevents import OWN_TYPE, CloudEvent, as_event, from_binary, identity
from hub.web.api.events import Accepted, accepted, max_attached_bytes
from hub.web.api.operation import Topic
from hub.web.api.routing import AdminRoutes, answer, grant_of
from hub.web.app_keys import HUB
from hub.web.inputs import MAX_BODY_BYTES, check_total, checked, checked_batch, read_bytes, read_json, read_query
from hub_core.errors import Refusal, within
from hub_core.fields import MAX_BATCH, Key, Shown

_STRUCTURED = "application/cloudevents+json"
_BATCH = "application/cloudevents-batch+json"
routes = AdminRoutes(Topic.SOURCES)


class _Options(TypedDict, total=False):
    entity: Key


async def _read_events(request: web.Request) -> list[CloudEvent]:
    if request.content_type == _BATCH:
        batch = checked_batch(CloudEvent, await read_json(request))
        check_total(event.get("data") for event in batch if event["type"] == OWN_TYPE)
        return batch
    if request.content_type == _STRUCTURED:
        return [checked(CloudEvent, await read_json(request))]
    if request.content_type.startswith("application/cloudevents"):
        raise web.HTTPUnsupportedMediaType(reason="only the JSON format of CloudEvents is read")
    return [checked(CloudEvent, from_binary(request.headers, await read_bytes(request, MAX_BODY_BYTES)))]


def _posted(event: CloudEvent, entity: str | None) -> Posted:
    body, fingerprint = as_event(event, entity), identity(event)
    with within("data"):
        # The same source and id make a repeat, whatever a relay has changed on the way.
        return Posted(checked(EventInput, body), f"ce-{fingerprint.hex()}", fingerprint)


@routes.bare(
    "POST",
    "/cloudevents",
    202,
    summary="Post CloudEvents",
    details="With any other `Content-Type`, the body is the data, and the attributes come in `ce-` headers.",
    access="publish",
    inputs={"query": _Options},
    takes=lambda hub: {_STRUCTURED: CloudEvent, _BATCH: Annotated[list[CloudEvent], Shown(maxItems=MAX_BATCH)]},
    gives=Accepted,
    example={"specversion": "1.0", "id": "41", "source": "/ci", "type": "build.passed", "entity": "project/apollo"},
    also={409: "Its id is taken by a different event.", 415: "The CloudEvents format is not JSON."},
)
async def post_cloudevents(request: web.Request) -> web.Response:
    grant = await grant_of(request)
    entity, is_batch = read_query(request, _Options).get("entity"), request.content_type == _BATCH
    posted = []
    for index, event in enumerate(await _read_events(request)):
        try:
            posted.append(_posted(event, entity))
        except Refusal as refusal:
            refusal.index = index if is_batch else None
            raise
    hub = request.app[HUB]
    submission = Submission(
        posted, is_batch, grant.scope == "admin", None, False, max_attached_bytes(hub, grant.scope), grant.entity_id
    )
    receipts = await hub.database.events.write_together(publish, submission)
    return answer(accepted(receipts, is_batch), 202)
