"""Asking for an approval. It holds its event, and one timer takes it through reminder, escalation and expiry."""

from collections.abc import Sequence
from typing import Any, Required

from pydantic import with_config
from typing_extensions import TypedDict

from hub.approvals.assignees import (
    STAND_INS,
    Assignees,
    ask_named_seniors,
    ask_role,
    asked_of,
    assign,
    named_in,
    nearest_holders,
)
from hub.approvals.claims import release_lapsed_claims
from hub.approvals.decisions import APPROVAL, close_approval
from hub.approvals.inbox import ask_for_approval
from hub.events.held import subject_of
from hub.events.held_titles import task_title
from hub.events.input import EventInput
from hub.events.placement import lineages_to_be
from hub.events.publish import publish, submission
from hub.managers import task_managers
from hub_core.audit import API, SYSTEM
from hub_core.clock import DAY
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tree import Tree
from hub_core.errors import Conflict, Invalid, within
from hub_core.fields import EXACT
from hub_core.i18n.language import translatable
from hub_core.scheduler.planning import AFRESH, NewTask, change_task, move_task, plan_tasks, require_task, tasks_of
from hub_core.scheduler.tables import tasks
from hub_core.scheduler.task_run import in_database
from hub_core.scheduler.task_type import TaskType
from hub_core.times import Duration

APPROVAL_TIMER = "approval_timer"
_REMIND_AFTER, _ESCALATE_AFTER, _SENIORS_TIME = 2 * DAY, 7 * DAY, 2 * DAY


@with_config(EXACT)
class ApprovalRequest(TypedDict, total=False):
    event: Required[EventInput]
    assignees: Required[Assignees]
    escalate_to: Assignees | None
    remind_after: Duration | None
    escalate_after: Duration | None
    cancel_after: Duration | None


def request_approval(tx: Tx, request: ApprovalRequest) -> int:
    """Answers the task's id, which for a repeat of an event's id is that of the first request."""
    event, data = request["event"], dict[str, Any](after=_delays(request))
    with within("event"):
        [[receipt]] = publish(tx, [submission(event, None, True)._replace(awaits_approval=True)])
    subject = subject_of(receipt["id"])
    if receipt["duplicate"]:
        for task in tasks_of(tx, subject):
            if task.type == APPROVAL:
                return int(task.id)
        raise Conflict(f"{receipt['id']} was already used, and has no approval", "event.id")
    tree, first, next_in_line = Tree(tx), request["assignees"], request.get("escalate_to")
    if isinstance(next_in_line, dict):
        data["senior_role"] = next_in_line["role"]
    sender = tree.require(event["sender"]["key"])
    [id] = plan_tasks(tx, [NewTask(APPROVAL, sender.id, None, task_title(tree, event), subject, data)], API)
    task = require_task(tx, id)
    lineage = lineages_to_be(tree, [task])[id]
    asked = named_in(tree, first, lineage, "assignees")
    assign(tx, id, asked, named_in(tree, next_in_line, lineage, "escalate_to") if next_in_line else ())
    if isinstance(first, dict):
        ask_role(tx, id, first["role"])
    _start(tx, task)
    return id


def ask_again(tx: Tx, task: Row, by: str) -> None:
    change_task(tx, task, by, "reset", {"state": "created", "claimed_by": None, "last_response": None, **AFRESH})
    _start(tx, task)


def _delays(request: ApprovalRequest) -> dict[str, float]:
    """From the request to each step."""
    has_seniors = bool(request.get("escalate_to"))
    escalate = request.get("escalate_after", _ESCALATE_AFTER if has_seniors else None)
    if escalate is not None and not has_seniors:
        raise Invalid("is required with escalate_after", "escalate_to")
    cancel = request.get("cancel_after", None if escalate is None else escalate + _SENIORS_TIME)
    if escalate and "escalate_after" in request and cancel is not None and cancel <= escalate:
        # Counted from the request, it would rule out the escalation that was asked for.
        cancel += escalate
    steps = {"remind": request.get("remind_after", _REMIND_AFTER), "escalate": escalate, "cancel": cancel}
    return {step: delay for step, delay in steps.items() if delay is not None and (cancel is None or delay <= cancel)}


def _deciders(tx: Tx, task: Row) -> set[int]:
    """Those who are asked, or the managers if none of them is left."""
    return asked_of(tx, [task.id])[task.id] or task_managers(Tree(tx), task)


def _start(tx: Tx, task: Row) -> None:
    ask_for_approval(tx, task, "asked", _deciders(tx, task))
    if steps := {step: tx.now + delay for step, delay in task.data["after"].items()}:
        plan_tasks(tx, [NewTask(APPROVAL_TIMER, task.entity_id, min(steps.values()), data=steps, parent_id=task.id)])


def _take_step(tx: Tx, timer: Row) -> str:
    """Of several steps that fell due during downtime, only the furthest still makes sense."""
    release_lapsed_claims(tx, tasks.c.id == timer.parent_id)
    task = require_task(tx, timer.parent_id)
    later = {step: at for step, at in timer.data.items() if at > tx.now}
    due = timer.data.keys() - later.keys()
    if "cancel" in due:
        close_approval(tx, task, "expired", SYSTEM)
        return f"Approval {task.id} expired"
    if later:
        move_task(tx, timer.id, min(later.values()), data=later)
    if "escalate" in due:
        seniors = _ask_seniors(tx, task)
        change_task(tx, task, SYSTEM, "escalated", {"state": "created", "claimed_by": None}, people=len(seniors))
        ask_for_approval(tx, task, "escalated", seniors)
        return f"Approval {task.id} was escalated"
    reminded = {task.claimed_by} if task.claimed_by else _deciders(tx, task)
    change_task(tx, task, SYSTEM, "reminded", {}, people=len(reminded))
    ask_for_approval(tx, task, "reminder", reminded)
    return f"Reminded {len(reminded)} of approval {task.id}"


def _ask_seniors(tx: Tx, task: Row) -> set[int]:
    """Answers who they are at present. If there are none, the managers stand in."""
    tree, seniors = Tree(tx), ask_named_seniors(tx, task.id)
    if role := task.data.get("senior_role"):
        ask_role(tx, task.id, role)
        seniors = nearest_holders(tx, role, lineages_to_be(tree, [task])[task.id])
    if not seniors:
        ask_role(tx, task.id, STAND_INS)
    return seniors or task_managers(tree, task)


def _take_steps(tx: Tx, due: Sequence[Row]) -> list[str | None]:
    return [_take_step(tx, timer) for timer in due]


_ACTIONS = {
    "approve": translatable("Approve"),
    "reject": translatable("Reject"),
    # Translators: A verb: to take a task on.
    "claim": translatable("Claim"),
    # Translators: A verb: to hand a claimed task back.
    "release": translatable("Release"),
}
APPROVAL_TYPES = (
    TaskType(
        APPROVAL,
        translatable("Approval"),
        None,
        {
            **_ACTIONS,
            "cancel": translatable("Withdraw"),
            "retry": translatable("Ask again"),
            "archive": translatable("Archive"),
        },
    ),
    TaskType(APPROVAL_TIMER, translatable("Approval timer"), in_database(_take_steps), {}),
)
