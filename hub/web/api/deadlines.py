"""Deadlines, records and reminder rules."""

from typing import Any

from aiohttp import web
from pydantic import StrictBool
from typing_extensions import TypedDict

from hub.app import Hub
from hub.schedule.deadlines import store as deadlines
from hub.schedule.deadlines.actions import preview_action
from hub.schedule.deadlines.tables import Action
from hub.schedule.records import store as records
from hub.schedule.reminders import rules
from hub.schedule.reminders.kind import kind_for
from hub.schedule.reminders.sending import count_reach, remind_now
from hub.web.api.common import AdminRoutes, page_fields
from hub.web.inputs import checked, read_body, read_path, read_query, read_window
from hub_core.audit import API
from hub_core.fields import Identifier, Key
from hub_core.text import storable

_DEADLINE = "/deadlines/{name:[^/]+}/{key:.+}"
_RULE = "/reminders/{type:[^/]+}/{key:.+}"
routes = AdminRoutes()


class OfEntity(TypedDict):
    entity: Key


class PreviewQuery(TypedDict):
    action: Action


class _Names(TypedDict, total=False):
    name: Identifier
    type: Identifier
    id: Identifier


class _Trial(TypedDict, total=False):
    dry_run: StrictBool


def _names(request: web.Request) -> _Names:
    return checked(_Names, dict(request.match_info))


def _deadline(request: web.Request) -> tuple[str, str]:
    return _names(request)["name"], read_path(request)["key"]


def _rule(request: web.Request) -> tuple[str, str]:
    return _names(request)["type"], read_path(request)["key"]


async def _read_fields(request: web.Request) -> dict[str, Any]:
    """A kind's settings or form. They are stored as written, so their text is cleaned here."""
    body = await read_body(request, dict[str, Any])
    return {name: storable(value) if isinstance(value, str) else value for name, value in body.items()}


@routes("GET", "/deadlines")
async def get_deadlines(request: web.Request, hub: Hub) -> Any:
    key = read_query(request, OfEntity)["entity"]
    return await hub.database.read(deadlines.list_deadlines, key, read_window(request))


@routes("PUT", _DEADLINE)
async def put_deadline(request: web.Request, hub: Hub) -> Any:
    fields = await read_body(request, deadlines.DeadlineFields)
    return await hub.database.write(deadlines.save_deadline, API, *_deadline(request), fields)


@routes("GET", _DEADLINE)
async def get_deadline(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(deadlines.describe_deadline, *_deadline(request))


@routes("DELETE", _DEADLINE)
async def delete_deadline(request: web.Request, hub: Hub) -> None:
    await hub.database.write(deadlines.delete_deadline, API, *_deadline(request))


@routes("GET", "/previews/{name:[^/]+}/{key:.+}")
async def get_preview(request: web.Request, hub: Hub) -> Any:
    action = read_query(request, PreviewQuery)["action"]
    count, listing = await hub.database.read(preview_action, *_deadline(request), action, read_window(request))
    return {"count": count, **page_fields(listing)}


@routes("GET", "/records")
async def get_records(request: web.Request, hub: Hub) -> Any:
    wanted = read_query(request, records.RecordFilter)
    return await hub.database.read(records.list_records, wanted, read_window(request))


@routes("PUT", "/records/{id:.+}")
async def put_record(request: web.Request, hub: Hub) -> Any:
    fields = await read_body(request, records.RecordFields)
    return await hub.database.write(records.save_record, _names(request)["id"], fields)


@routes("GET", "/records/{id:.+}")
async def get_record(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(records.describe_record, _names(request)["id"])


@routes("GET", "/reminders")
async def get_rules(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(rules.list_rules, read_query(request, OfEntity)["entity"], read_window(request))


@routes("PUT", _RULE)
async def put_rule(request: web.Request, hub: Hub) -> Any:
    (type, key), given = _rule(request), await _read_fields(request)
    kind = kind_for(hub.reminder_kinds, type)
    settings = await hub.database.read(rules.stored_settings, kind, type, key) | given
    checked(kind.settings, settings)
    return await hub.database.write(rules.save_rule, API, kind, type, key, settings)


@routes("GET", _RULE)
async def get_rule(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(rules.describe_rule, *_rule(request))


@routes("DELETE", _RULE)
async def delete_rule(request: web.Request, hub: Hub) -> None:
    await hub.database.write(rules.delete_rule, API, *_rule(request))


@routes("POST", _RULE)
async def post_reminder(request: web.Request, hub: Hub) -> Any:
    (type, key), body = _rule(request), await _read_fields(request)
    kind = kind_for(hub.reminder_kinds, type)
    form = {name: value for name, value in body.items() if name != "dry_run"}
    is_trial = checked(_Trial, body).get("dry_run", False)
    checked(kind.form, form)
    reach = await hub.database.read(count_reach, kind, type, key, form)
    if is_trial or not any(reach.values()):
        return {**reach, "task": None}
    return {**reach, "task": await hub.database.write(remind_now, API, kind, type, key, form)}
