"""For a user's data download: what they owe, were granted, were asked and were sent."""

from typing import Any

from sqlalchemy import select

from hub.approvals.assignees import tasks_asked_by_role
from hub.deadlines.tables import deadlines, extensions
from hub.reminders.records.tables import records
from hub.transmittals.recipients import admitted, stands
from hub.transmittals.tables import transmittal_recipients, transmittals
from hub_core.access import Viewer
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.tree import Tree
from hub_core.paging import Listing, Window, fetch_page
from hub_core.scheduler.tables import task_assignees, tasks


def list_records(tx: Tx, user_id: int, window: Window) -> Listing[dict[str, Any]]:
    query = select(records).filter_by(user_id=user_id).where(is_staying(tx, records.c.entity_id))
    rows, cursor = fetch_page(tx, query, records.c.id, window)
    keys = _readable_keys(tx, user_id, {row.entity_id for row in rows})
    items = [
        {
            "id": row.name,
            "entity": keys[row.entity_id],
            **{name: getattr(row, name) for name in ("type", "title", "url", "started", "state")},
            "created": rfc3339(row.created_at),
        }
        for row in rows
    ]
    return Listing(items, cursor)


def list_extensions(tx: Tx, user_id: int, window: Window) -> Listing[dict[str, Any]]:
    query = (
        select(deadlines.c.entity_id, deadlines.c.name, extensions.c.due_at)
        .join_from(extensions, deadlines, deadlines.c.id == extensions.c.deadline_id)
        .where(extensions.c.user_id == user_id)
    )
    rows, cursor = fetch_page(tx, query, extensions.c.deadline_id, window)
    keys = _readable_keys(tx, user_id, {row.entity_id for row in rows})
    items = [
        {"entity": keys[row.entity_id], "deadline": keys[row.entity_id] and row.name, "until": rfc3339(row.due_at)}
        for row in rows
    ]
    return Listing(items, cursor)


def list_approvals(tx: Tx, user_id: int, window: Window) -> Listing[dict[str, Any]]:
    """One who is only next in line has been told nothing yet."""
    named = select(task_assignees.c.task_id).filter_by(user_id=user_id, is_asked=True)
    theirs = one_of(tasks.c.id, tasks_asked_by_role(tx, user_id).union(tx.column(named)))
    rows, cursor = fetch_page(tx, select(tasks).where(theirs, is_staying(tx, tasks.c.entity_id)), tasks.c.id, window)
    items = [
        {
            "task": str(row.id),
            "title": row.title,
            "state": row.state,
            "claimed_by_you": row.claimed_by == user_id,
            "created": rfc3339(row.created_at),
        }
        for row in rows
    ]
    return Listing(items, cursor)


def list_transmittals(tx: Tx, user_id: int, window: Window) -> Listing[dict[str, Any]]:
    sent = transmittal_recipients.c
    query = (
        select(transmittals)
        .join_from(transmittal_recipients, transmittals, transmittals.c.id == sent.transmittal_id)
        .where(sent.user_id == user_id)
    )
    rows, cursor = fetch_page(tx, query, sent.transmittal_id, window)
    items = [{"type": row.type, "created": rfc3339(row.created_at), **_contents(tx, user_id, row)} for row in rows]
    return Listing(items, cursor)


def _contents(tx: Tx, user_id: int, transmittal: Row) -> dict[str, object]:
    """By the same rule as its mail and its download."""
    if not (stands(tx, transmittal) and user_id in admitted(tx, transmittal, [user_id])):
        return {}
    return {"number": transmittal.number, "subject": transmittal.subject, "message": transmittal.message}


def _readable_keys(tx: Tx, user_id: int, entity_ids: set[int]) -> dict[int, str | None]:
    viewer = Viewer(Tree(tx), user_id)
    viewer.load_entities(entity_ids)
    return {id: viewer.tree[id].key if viewer.may_read_entity(id) else None for id in entity_ids}
