"""Posting a task, and claiming the next one that waits."""

import json
from typing import Annotated, Any, Literal, Required

from pydantic import AfterValidator, with_config
from pydantic_core import from_json
from sqlalchemy import select

from hub.managers import Manager
from hub.tasks.actions import act
from hub.tasks.alarms import AlarmTimes, set_alarms
from hub.tasks.job_types import MANUAL
from hub_core.audit import API
from hub_core.db.transaction import Tx
from hub_core.entities.editor import ensure_entities
from hub_core.entities.tree import Tree
from hub_core.errors import Conflict, Invalid
from hub_core.fields import EXACT, MAX_PAYLOAD_BYTES, Identifier, Key, Title
from hub_core.phrases.phrase import phrase
from hub_core.scheduler.planning import NewTask, plan_tasks, tasks_of
from hub_core.scheduler.tables import IS_NEW, TaskPriority, tasks
from hub_core.scheduler.task_type import TaskType, TaskTypes
from hub_core.times import Interval, Time

_DEFAULT_TITLES = {MANUAL: phrase("manual_task"), "post_event": phrase("timed_event")}


def _check_data(data: dict[str, Any]) -> dict[str, Any]:
    try:
        text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode()
        from_json(text)
    except (ValueError, RecursionError):
        raise ValueError("must be plain JSON: valid Unicode, finite numbers, and at most 200 levels") from None
    if len(text) > MAX_PAYLOAD_BYTES:
        raise ValueError("must be at most 64 KiB")
    return data


@with_config(EXACT)
class TaskRequest(AlarmTimes, total=False):
    type: Required[Identifier]
    entity: Required[Key]
    key: Identifier
    title: Title
    run_at: Time | None
    every: Interval | None
    priority: Literal["high", "normal", "low"]
    data: Annotated[dict[str, Any], AfterValidator(_check_data)]


def postable_type(types: TaskTypes, name: str) -> TaskType:
    if name in types and types[name].data_shape is not None:
        return types[name]
    postable = sorted(kind.name for kind in types.values() if kind.data_shape is not None)
    raise Invalid(f"{name} is not one of the types that can be posted: {', '.join(postable)}", "type")


def post_task(tx: Tx, kind: TaskType, request: TaskRequest) -> int:
    """A `key` that a task already has makes no second one, and answers the first."""
    [entity] = ensure_entities(tx, request["entity"])
    data, every = request.get("data") or None, request.get("every")
    subject = f"key:{request['key']}" if "key" in request else None
    for task in tasks_of(tx, subject) if subject else ():
        if (task.type, task.entity_id, task.data, task.every) != (kind.name, entity.id, data, every):
            raise Conflict(f"{request['key']} was already used for a different task", "key")
        return int(task.id)
    run_at = request.get("run_at") or (tx.now if kind.handler or every else None)
    title = request.get("title", "").strip() or _DEFAULT_TITLES.get(kind.name, kind.label)
    priority = request.get("priority", "normal")
    new = NewTask(kind.name, entity.id, run_at, title, subject, data, every, TaskPriority[priority.upper()])
    [id] = plan_tasks(tx, [new], API)
    if request.get("warn_at") or request.get("emergency_at"):
        set_alarms(tx, id, request, API)
    return id


def claim_next(tx: Tx, types: TaskTypes, key: str, type: str, who: Manager) -> int | None:
    """The oldest of the most urgent tasks that wait."""
    entity = Tree(tx).find(key)
    waiting = select(tasks.c.id).where(IS_NEW).filter_by(entity_id=entity.id if entity else 0, type=type)
    id: int | None = tx.scalar(waiting.order_by(tasks.c.priority, tasks.c.id).limit(1))
    if id:
        act(tx, types, id, "claim", who, {}, is_app=True)
    return id
