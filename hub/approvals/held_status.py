"""A held event, as the app that posted it asks about it or takes it back."""

from feeds.listing import EventJson, HeldState
from feeds.titles import DEFAULT_UPDATE
from hub.approvals.announcements import announce_change
from hub.approvals.decisions import APPROVAL, close_approval
from hub.events.held import held_events, load_held, subject_of
from hub.events.held_titles import title_of
from hub_core.audit import API
from hub_core.clock import rfc3339
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tree import Tree
from hub_core.event_translations import without_phrases
from hub_core.markdown import html_of
from hub_core.scheduler.planning import cancel_tasks, open_tasks_of, tasks_of
from hub_core.scheduler.tables import ERROR, OPEN_STATES, tasks


def describe_held(tx: Tx, id: str) -> EventJson | None:
    if not (held := load_held(tx, [id]).get(id)):
        return None
    event, task = held.body, tasks_of(tx, subject_of(id))[-1]
    publish_at = task.run_at or event.get("publish_at")
    return {
        "id": id,
        "state": "aborted" if held.retracted_at else _state(task),
        "task": str(task.id),
        "publish_at": publish_at and rfc3339(publish_at),
        "error": task.last_response if task.reason == ERROR else None,
        "sender": Tree(tx).key_of(task.entity_id),
        "receivers": [party["key"] for party in event.get("receivers", ())],
        "update_type": event.get("update_type", DEFAULT_UPDATE),
        "actor": None if event.get("anonymous") else event.get("actor"),
        "title": title_of(event),
        "url": event.get("url"),
        "summary": event.get("summary"),
        "payload": event.get("payload"),
        "payload_format": event.get("payload_format", "text"),
        "payload_html": html_of(event.get("payload"), event.get("payload_format") == "markdown"),
        "data": event.get("data"),
        "translations": without_phrases(event.get("translations")),
        "mentions": event.get("mentions", []),
        "expires_at": rfc3339(expires_at) if (expires_at := event.get("expires_at")) else None,
        "transactional": False,
        "replyable": event.get("replyable", False),
        "direct": event.get("direct", False),
        "anonymous": event.get("anonymous", False),
        "created": rfc3339(event.get("created") or task.created_at),
        "trimmed": False,
        "corrected": None,
        "retracted": held.retracted_at and rfc3339(held.retracted_at),
    }


def abort_held(tx: Tx, id: str) -> bool:
    """Whether there is such an event. Unlike a cancelled task, this cannot be undone."""
    if not (held := load_held(tx, [id]).get(id)):
        return False
    for task in open_tasks_of(tx, subject_of(id)):
        if task.type == APPROVAL:
            close_approval(tx, task, "cancelled", API)
        else:
            announce_change(tx, task, "aborted")
    cancel_tasks(tx, tasks.c.subject == subject_of(id), API)
    tx.execute(held_events.update().filter_by(id=id).values(retracted_at=held.retracted_at or tx.now))
    return True


def _state(task: Row) -> HeldState:
    if task.state in OPEN_STATES:
        return "awaiting_approval" if task.type == APPROVAL else "scheduled"
    return "rejected" if task.reason == "rejected" else "failed" if task.reason == ERROR else "aborted"
