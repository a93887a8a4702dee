"""Asking for an approval. It holds its event, and one timer takes it through reminder, escalation and expiry."""

from collections.abc import Sequence
from typing import Any, Required

from pydantic import with_config
from typing_extensions import TypedDict

from hub.event_input import EventInput
from hub.held_events import subject_of, task_title
from hub.publish import publish, submission
from hub.schedule.assignees import Assignees, asked_of, assign, find_assignees, nearest_holders, seniors_of
from hub.schedule.decisions import APPROVAL, close_approval
from hub.schedule.managers import managers_of
from hub.schedule.task_mail import mail_about
from hub_core.audit import API, SYSTEM
from hub_core.clock import DAY
from hub_core.db.transaction import Record, Tx
from hub_core.entities.tree import Entity, Tree
from hub_core.errors import Conflict, Invalid, within
from hub_core.fields import EXACT
from hub_core.tasks.planning import AFRESH, NewTask, change_task, move_task, plan_tasks, require_task, tasks_of
from hub_core.tasks.registry import TaskType
from hub_core.tasks.running import in_database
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
    tree = Tree(tx)
    lineage = _lineage_to_be(tree, event)
    asked = find_assignees(tree, request["assignees"], lineage, "assignees")
    next_in_line = request.get("escalate_to")
    seniors = find_assignees(tree, next_in_line, lineage, "escalate_to") if next_in_line else set()
    if isinstance(next_in_line, dict):
        data["senior_role"] = next_in_line["role"]
    [id] = plan_tasks(tx, [NewTask(APPROVAL, lineage[0].id, None, task_title(event), subject, data)], API)
    assign(tx, id, asked, seniors)
    _start(tx, require_task(tx, id))
    return id


def ask_again(tx: Tx, task: Record, by: str) -> None:
    change_task(tx, task, by, "reset", {"state": "created", "claimed_by": None, "last_response": None, **AFRESH})
    _start(tx, task)


def _delays(request: ApprovalRequest) -> dict[str, float]:
    """From the request to each step."""
    has_seniors = bool(request.get("escalate_to"))
    escalate = request.get("escalate_after", _ESCALATE_AFTER if has_seniors else None)
    if escalate is not None and not has_seniors:
        raise Invalid("is required with escalate_after", "escalate_to")
    cancel = request.get("cancel_after", None if escalate is None else escalate + _SENIORS_TIME)
    if cancel is not None and cancel <= (request.get("escalate_after") or -1):
        # Counted from the request, it would rule out the escalation that was asked for.
        cancel += escalate or 0
    steps = {"remind": request.get("remind_after", _REMIND_AFTER), "escalate": escalate, "cancel": cancel}
    return {step: delay for step, delay in steps.items() if delay is not None and (cancel is None or delay <= cancel)}


def _lineage_to_be(tree: Tree, event: EventInput) -> list[Entity]:
    """A new document's approvers are those of the parent that the event will give it."""
    sender = tree.require(event["sender"]["key"])
    if "parent" not in event["sender"]:
        return tree.lineage(sender.id)
    parent = tree.find(key) if (key := event["sender"]["parent"]) else None
    return [sender, *(tree.lineage(parent.id) if parent else ())]


def _start(tx: Tx, task: Record) -> None:
    mail_about(tx, task, "asked", asked_of(tx, [task.id])[task.id])
    if steps := {step: tx.now + delay for step, delay in task.data["after"].items()}:
        plan_tasks(tx, [NewTask(APPROVAL_TIMER, task.entity_id, min(steps.values()), data=steps, parent_id=task.id)])


def _take_step(tx: Tx, timer: Record) -> str:
    """Of several steps that fell due during downtime, only the furthest still makes sense."""
    task = require_task(tx, timer.parent_id)
    later = {step: at for step, at in timer.data.items() if at > tx.now}
    due = timer.data.keys() - later.keys()
    if "cancel" in due:
        close_approval(tx, task, "expired", SYSTEM)
        return f"Approval {task.id} expired"
    if later:
        move_task(tx, timer.id, min(later.values()), data=later)
    asked = asked_of(tx, [task.id])[task.id]
    if "escalate" in due:
        seniors = _seniors(tx, task)
        assign(tx, task.id, asked | seniors, seniors)
        change_task(tx, task, SYSTEM, "escalated", {"state": "created", "claimed_by": None}, people=len(seniors))
        mail_about(tx, task, "escalated", seniors)
        return f"Approval {task.id} was escalated"
    may_decide = task.claimed_by in asked or task.claimed_by in managers_of(Tree(tx), task.entity_id)
    reminded = {task.claimed_by} if may_decide else asked
    change_task(tx, task, SYSTEM, "reminded", {}, people=len(reminded))
    mail_about(tx, task, "reminder", reminded)
    return f"Reminded {len(reminded)} of approval {task.id}"


def _seniors(tx: Tx, task: Record) -> set[int]:
    """Those who hold the role by now. If all who were named have gone, the managers stand in."""
    tree, role = Tree(tx), task.data.get("senior_role")
    holders = nearest_holders(tx, role, tree.lineage(task.entity_id)) if role else None
    return holders or seniors_of(tx, task.id) or managers_of(tree, task.entity_id)


def _take_steps(tx: Tx, due: Sequence[Record]) -> list[str | None]:
    return [_take_step(tx, timer) for timer in due]


_ACTIONS = {"approve": "Approve", "reject": "Reject", "claim": "Claim", "release": "Release"}
APPROVAL_TYPES = (
    TaskType(
        APPROVAL, "Approval", None, {**_ACTIONS, "cancel": "Withdraw", "retry": "Ask again", "archive": "Archive"}
    ),
    TaskType(APPROVAL_TIMER, "Approval timer", in_database(_take_steps), {}),
)
