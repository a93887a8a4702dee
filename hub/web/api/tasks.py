"""Tasks, approvals and the audit log."""

from typing import Required

from aiohttp import web
from pydantic import with_config
from typing_extensions import TypedDict

from hub.app import Hub
from hub.approvals.claims import refresh_claims
from hub.approvals.requests import ApprovalRequest, request_approval
from hub.managers import Manager
from hub.tasks.actions import ACTIONS, Action, ActionRequest, act
from hub.tasks.audit_search import AuditEntry, AuditFilter, search_audit
from hub.tasks.job_types import MANUAL
from hub.tasks.listing import Task, TaskFilter, describe_task, list_tasks
from hub.tasks.posting import TaskRequest, claim_next, post_task, postable_type
from hub.web.api.operation import Topic
from hub.web.api.routing import AdminRoutes
from hub.web.inputs import checked, read_row_id
from hub_core.audit import API
from hub_core.db.transaction import Tx
from hub_core.entities.catalog import require_user
from hub_core.entities.tree import Tree
from hub_core.errors import Invalid, Refusal
from hub_core.fields import EXACT, Identifier, Key
from hub_core.paging import Listing, Window

routes = AdminRoutes(Topic.TASKS)
_TIMES = {"run_at": ("reschedule", "retry"), "warn_at": ("reschedule",), "emergency_at": ("reschedule",)}


@with_config(EXACT)
class ClaimRequest(TypedDict, total=False):
    entity: Required[Key]
    type: Identifier
    user: Identifier


class _ActionPath(TypedDict):
    action: Action


@routes("GET", "/tasks", summary="List tasks")
async def get_tasks(request: web.Request, hub: Hub, query: TaskFilter, window: Window) -> Listing[Task]:
    await refresh_claims(hub.database)
    return await hub.database.read(list_tasks, hub.task_types, query, window)


@routes(
    "POST",
    "/tasks",
    201,
    summary="Make a task",
    details="The shape of `data` depends on `type`. A `key` makes a repeat harmless.",
    example={"type": "manual", "entity": "project/apollo", "title": "Check the invoices"},
    also={409: "`key` was used for a different task."},
)
async def create_task(request: web.Request, hub: Hub, body: TaskRequest) -> Task:
    kind = postable_type(hub.task_types, body["type"])
    try:
        body["data"] = checked(kind.data_shape, body.get("data", {}))
    except Refusal as refusal:
        raise Invalid(refusal.detail, "data" if refusal.field == "body" else f"data.{refusal.field}") from None
    return await hub.database.write(lambda tx: describe_task(tx, hub.task_types, post_task(tx, kind, body)))


@routes(
    "POST",
    "/tasks/claim",
    summary="Claim the next waiting task",
    example={"entity": "project/apollo"},
    also={204: "No task waits."},
)
async def claim_any(request: web.Request, hub: Hub, body: ClaimRequest) -> Task | None:

    def claim(tx: Tx) -> Task | None:
        who = _acting(tx, body.get("user"))
        id = claim_next(tx, hub.task_types, body["entity"], body.get("type", MANUAL), who)
        return describe_task(tx, hub.task_types, id) if id else None

    return await hub.database.write(claim)


@routes("GET", "/tasks/{id}", summary="Read a task")
async def get_task(request: web.Request, hub: Hub) -> Task:
    await refresh_claims(hub.database)
    return await hub.database.read(describe_task, hub.task_types, read_row_id(request))


@routes(
    "POST",
    "/tasks/{id}/{action}",
    summary="Act on a task",
    details="The task's `actions` are those that it allows now. `reschedule` takes the times, and `retry` `run_at`.",
    in_path=_ActionPath,
    example={"user": "ann"},
    also={409: "The task's state does not allow it."},
)
async def act_on_task(request: web.Request, hub: Hub, body: ActionRequest) -> Task:
    id, action = read_row_id(request), read_action(request.match_info["action"])
    for name, actions in _TIMES.items():
        if name in body and action not in actions:
            raise Invalid(f"is only for {' and '.join(actions)}", name)

    def do(tx: Tx) -> Task:
        act(tx, hub.task_types, id, action, _acting(tx, body.get("user")), body, is_app=True)
        return describe_task(tx, hub.task_types, id)

    return await hub.database.write(do)


@routes(
    "POST",
    "/approvals",
    201,
    summary="Hold an event until it is approved",
    example={"event": {"sender": "project/apollo", "title": "Launch date set"}, "assignees": ["ann"]},
    also={409: "The event's id is known, with a different body."},
)
async def post_approval(request: web.Request, hub: Hub, body: ApprovalRequest) -> Task:
    return await hub.database.write(lambda tx: describe_task(tx, hub.task_types, request_approval(tx, body)))


@routes("GET", "/audit", summary="Search the audit log")
async def get_audit(request: web.Request, hub: Hub, query: AuditFilter, window: Window) -> Listing[AuditEntry]:
    return await hub.database.read(search_audit, query, window)


def read_action(name: str) -> Action:
    for action in ACTIONS:
        if action == name:
            return action
    raise Invalid(f"{name[:64]!r} is not one of {', '.join(ACTIONS)}", "action")


def _acting(tx: Tx, user: str | None) -> Manager:
    if user is None:
        return Manager(None, API)
    entity = require_user(Tree(tx), user, "user")
    return Manager(entity.id, entity.key)
