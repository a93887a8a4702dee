"""What a deadline does when it is due, and the preview of whom that would hit."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, func, null, select
from typing_extensions import TypedDict

from hub.deadlines.audience import has_teammate, is_due_at, reason_to_leave_out
from hub.deadlines.store import require_deadline
from hub.deadlines.tables import Action, extensions, name_in_words
from hub.deadlines.timers import ACTION_TASK, deadline_of, trigger_of
from hub.events.input import EventInput, with_own_texts
from hub.events.publish import publish_own
from hub.reminders.records.history import noted
from hub.reminders.records.tables import IS_UNSTARTED_REVIEW, records
from hub_core.clock import rfc3339
from hub_core.db.counters import advance
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.changed_entities import note_changed
from hub_core.entities.tables import entities, memberships
from hub_core.entities.tree import Tree, descendants
from hub_core.fields import EntityKey, Moment
from hub_core.i18n.language import count_of, translatable
from hub_core.paging import Listing, Paged, Window, fetch_page
from hub_core.phrases.phrase import phrase
from hub_core.scheduler.planning import require_task
from hub_core.scheduler.steps import STEP_SIZE, Progress, Step, in_steps
from hub_core.scheduler.task_type import TaskType

Hits = Select[*tuple[Any, ...]]
"""Rows of `id`, `user_id`, `entity_id`, `record` and `title`, and whatever else the drop needs."""
_MOST_TITLE = 900


class Hit(TypedDict):
    user: str
    entity: EntityKey
    record: str | None
    title: str | None
    due_at: Moment


class ActionPreview(Paged):
    items: list[Hit]
    count: int


def _below(tx: Tx, deadline: Row) -> list[int]:
    return [deadline.entity_id, *(id for level in descendants(tx, deadline.entity_id) for id in level)]


def _unteamed(tx: Tx, deadline: Row) -> Hits:
    m = memberships.c
    hits = select(m.user_id.label("id"), m.user_id, m.entity_id, null().label("record"), null().label("title"))
    return hits.where(m.entity_id == deadline.entity_id, reason_to_leave_out(deadline, unteamed_only=True).is_(None))


def _unstarted_reviews(tx: Tx, deadline: Row) -> Hits:
    r = records.c
    hits = select(r.id, r.user_id, r.entity_id, r.name.label("record"), r.title, r.url, r.history)
    return hits.where(one_of(r.entity_id, _below(tx, deadline)), IS_UNSTARTED_REVIEW)


def _lone_topics(tx: Tx, deadline: Row) -> Hits:
    topic, team, m = entities.c, entities.alias().c, memberships.c
    title = func.coalesce(topic.title, topic.key).label("title")
    return select(topic.id, m.user_id, topic.id.label("entity_id"), null().label("record"), title, topic.url).where(
        one_of(topic.id, _below(tx, deadline)),
        topic.key.startswith("topic/"),
        team.id == topic.holder_id,
        team.key.startswith("team/"),
        m.entity_id == team.id,
        ~has_teammate(m.entity_id, m.user_id),
    )


def _drop_reviews(tx: Tx, deadline: Row, hits: Sequence[Row]) -> None:
    why = f"Not started by the deadline {deadline.name}"
    dropped = records.update().where(records.c.id == bindparam("record")).values(state="deleted", next_at=None)
    tx.execute_many(
        dropped, [{"record": hit.id, "history": noted(hit.history, tx.now, "deleted", why)} for hit in hits]
    )
    advance(tx, "audience")


def _release_topics(tx: Tx, deadline: Row, hits: Sequence[Row]) -> None:
    ids = [hit.id for hit in hits]
    tx.execute(entities.update().where(one_of(entities.c.id, ids)).values(holder_id=None))
    note_changed(tx, ids)


class _Drop(NamedTuple):
    apply: Callable[[Tx, Row, Sequence[Row]], None]
    noun: str


_HITS: dict[Action, Callable[[Tx, Row], Hits]] = {
    "remind_unteamed": _unteamed,
    "drop_outstanding_reviews": _unstarted_reviews,
    "drop_one_member_topics": _lone_topics,
}
_DROPS: dict[Action, _Drop] = {
    "drop_outstanding_reviews": _Drop(_drop_reviews, "review"),
    "drop_one_member_topics": _Drop(_release_topics, "topic"),
}


def preview_action(tx: Tx, name: str, key: str, action: Action, window: Window) -> ActionPreview:
    """How many the action would hit if nothing changed, and which, each with the person's own due time."""
    tree = Tree(tx)
    deadline = require_deadline(tree, name, key)
    hits = _HITS[action](tx, deadline).subquery()
    extended = select(extensions.c.due_at).filter_by(deadline_id=deadline.id, user_id=hits.c.user_id)
    rows, cursor = fetch_page(tx, select(hits, extended.scalar_subquery().label("extended")), hits.c.id, window)
    tree.load(id for row in rows for id in (row.user_id, row.entity_id))
    items: list[Hit] = [
        {
            "user": tree[row.user_id].name,
            "entity": tree[row.entity_id].key,
            "record": row.record,
            "title": row.title,
            "due_at": rfc3339(max(deadline.due_at, row.extended or 0)),
        }
        for row in rows
    ]
    is_whole = cursor is None and window.before == Window().before
    count = len(items) if is_whole else tx.scalar(select(func.count()).select_from(hits))
    return {"count": count, **Listing(items, cursor).as_page()}


def count_drops(tx: Tx, task_id: int) -> int:
    """How many reviews or topics an action's task would drop if it ran now."""
    task = require_task(tx, task_id)
    deadline, trigger = deadline_of(tx, task), trigger_of(task)
    if not (deadline and trigger.action and trigger.action in deadline.actions):
        return 0
    hits = _due_hits(tx, deadline, trigger.action, trigger.due_at)
    return int(tx.scalar(select(func.count()).select_from(hits.subquery())))


def _due_hits(tx: Tx, deadline: Row, action: Action, due_at: float) -> Hits:
    hits = _HITS[action](tx, deadline)
    return hits.where(is_due_at(deadline, hits.selected_columns.user_id, due_at))


def _drop_some(tx: Tx, task: Row, progress: Progress) -> Step:
    """What was dropped is no longer a hit, so each step simply takes the next ones."""
    deadline, trigger = deadline_of(tx, task), trigger_of(task)
    if deadline is None or trigger.action not in deadline.actions:
        return Step("Skipped: the deadline or its action was deleted")
    assert trigger.action
    drop, hits = (
        _DROPS[trigger.action],
        tx.rows(_due_hits(tx, deadline, trigger.action, trigger.due_at).limit(STEP_SIZE)),
    )
    if hits:
        drop.apply(tx, deadline, hits)
        tree = Tree(tx)
        tree.load(id for hit in hits for id in (hit.user_id, hit.entity_id))
        publish_own(tx, [_event(tree, deadline, drop, hit) for hit in hits])
    count = progress.done + len(hits)
    more = Progress(0, count) if len(hits) == STEP_SIZE else None
    return Step(f"Dropped {count_of(count, drop.noun)}", len(hits), more)


def _event(tree: Tree, deadline: Row, drop: _Drop, hit: Row) -> EventInput:
    sender, name, what = tree[hit.entity_id], name_in_words(deadline), f"{drop.noun}_dropped"
    event: EventInput = {
        "sender": {"key": sender.key},
        "receivers": [{"key": tree[hit.user_id].key}],
        "direct": True,
        "update_type": what,
        "url": hit.url or sender.url,
    }
    return with_own_texts(
        event,
        title=phrase(what, title=(hit.title or sender.label)[:_MOST_TITLE]),
        summary=phrase(f"why_{what}", deadline=name, name=tree[deadline.entity_id].label),
        payload=hit.record and phrase("record", record=hit.record),
    )


DEADLINE_ACTION = TaskType(ACTION_TASK, translatable("Deadline action"), in_steps(_drop_some))
