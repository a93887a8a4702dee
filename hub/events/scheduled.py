"""Publishes held events when their time comes."""

from collections.abc import Sequence

from feeds.tables import spent_event_ids
from hub.events.held import PUBLICATION, event_id_in, held_events, load_held
from hub.events.publish import Posted, Submission, publish
from hub_core.db.deletion import delete_rows
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.errors import Refusal
from hub_core.i18n.language import translatable
from hub_core.scheduler.task_run import TaskHopeless, in_database
from hub_core.scheduler.task_type import USUAL_ACTIONS, TaskType


def publish_held(tx: Tx, held: Sequence[Row]) -> None:
    """With the rights of the key that posted each, judged on the entities as they are now."""
    ids = [row.id for row in held]
    tx.execute(spent_event_ids.delete().where(one_of(spent_event_ids.c.id, ids)))
    publish(tx, [_as_posted(row) for row in held])
    delete_rows(tx, held_events, ids)


def _as_posted(held: Row) -> Submission:
    event = Posted(held.body | {"publish_at": None}, held.id, held.fingerprint)
    return Submission([event], False, held.may_change_access, None, limited_to=held.limited_to, is_own=True)


def _publish_due(tx: Tx, due: Sequence[Row]) -> list[str | None]:
    ids = [event_id_in(task.subject) for task in due]
    held = load_held(tx, ids)
    try:
        publish_held(tx, [held[id] for id in ids if id in held])
    except Refusal as refusal:
        raise TaskHopeless(str(refusal)) from None
    return ["Published" if id in held else "It was already published" for id in ids]


PUBLICATION_TYPE = TaskType(
    PUBLICATION,
    translatable("Publication"),
    in_database(_publish_due),
    {**USUAL_ACTIONS, "cancel": translatable("Abort publication"), "reschedule": translatable("Move publication")},
)
