"""Tasks, approvals and the audit log."""

from typing import Any, Required

from aiohttp import web
from pydantic import with_config
from typing_extensions import TypedDict

from hub.app import Hub
from hub.schedule.actions import ACTIONS, Action, ActionRequest, act
from hub.schedule.approvals import ApprovalRequest, request_approval
from hub.schedule.assignees import require_user
from hub.schedule.audit_search import AuditFilter, search_audit
from hub.schedule.job_queue import MANUAL, TaskRequest, claim_next, post_task, postable_type
from hub.schedule.managers import Manager
from hub.schedule.task_listing import TaskFilter, describe_task, list_tasks
from hub.web.api.common import AdminRoutes
from hub.web.inputs import checked, read_body, read_query, read_row_id, read_window
from hub_core.audit import API
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree
from hub_core.errors import Invalid, Refusal
from hub_core.fields import EXACT, Identifier, Key

routes = AdminRoutes()
_TIMES = ("run_at", "warn_at", "emergency_at")


@with_config(EXACT)
class ClaimRequest(TypedDict, total=False):
    entity: Required[Key]
    type: Identifier
    user: Identifier


@routes("GET", "/tasks")
async def get_tasks(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(list_tasks, hub.task_types, read_query(request, TaskFilter), read_window(request))


@routes("POST", "/tasks", 201)
async def create_task(request: web.Request, hub: Hub) -> Any:
    wanted = await read_body(request, TaskRequest)
    kind = postable_type(hub.task_types, wanted["type"])
    try:
        wanted["data"] = checked(kind.data_shape, wanted.get("data", {}))
    except Refusal as refusal:
        raise Invalid(refusal.detail, "data" if refusal.field == "body" else f"data.{refusal.field}") from None
    return await hub.database.write(lambda tx: describe_task(tx, hub.task_types, post_task(tx, kind, wanted)))


@routes("POST", "/tasks/claim")
async def claim_any(request: web.Request, hub: Hub) -> Any:
    wanted = await read_body(request, ClaimRequest)

    def claim(tx: Tx) -> dict[str, Any] | None:
        who = _acting(tx, wanted.get("user"))
        id = claim_next(tx, hub.task_types, wanted["entity"], wanted.get("type", MANUAL), who)
        return describe_task(tx, hub.task_types, id) if id else None

    return await hub.database.write(claim)


@routes("GET", "/tasks/{id}")
async def get_task(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(describe_task, hub.task_types, read_row_id(request))


@routes("POST", "/tasks/{id}/{action}")
async def act_on_task(request: web.Request, hub: Hub) -> Any:
    id, action = read_row_id(request), read_action(request.match_info["action"])
    wanted = await read_body(request, ActionRequest)
    if action != "reschedule" and (times := [name for name in _TIMES if name in wanted]):
        raise Invalid("is only for reschedule", times[0])

    def do(tx: Tx) -> dict[str, Any]:
        act(tx, hub.task_types, id, action, _acting(tx, wanted.get("user")), wanted, is_app=True)
        return describe_task(tx, hub.task_types, id)

    return await hub.database.write(do)


@routes("POST", "/approvals", 201)
async def post_approval(request: web.Request, hub: Hub) -> Any:
    wanted = await read_body(request, ApprovalRequest)
    return await hub.database.write(lambda tx: describe_task(tx, hub.task_types, request_approval(tx, wanted)))


@routes("GET", "/audit")
async def get_audit(request: web.Request, hub: Hub) -> Any:
    return await hub.database.read(search_audit, read_query(request, AuditFilter), read_window(request))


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
