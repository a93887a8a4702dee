"""The two types of task that an operator can post without a plug-in."""

import secrets
from collections.abc import Sequence
from typing import Any

from pydantic import with_config
from typing_extensions import TypedDict

from hub.events.input import EventInput, with_own_texts
from hub.events.publish import publish_own
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tree import Tree
from hub_core.fields import EXACT, Payload, Summary, Title, Url, Word
from hub_core.i18n.language import translatable
from hub_core.scheduler.task_run import in_database
from hub_core.scheduler.task_type import USUAL_ACTIONS, TaskType

MANUAL = "manual"


@with_config(EXACT)
class EventData(TypedDict, total=False):
    update_type: Word
    title: Title
    url: Url
    summary: Summary
    payload: Payload
    silent: bool


def _post_events(tx: Tx, due: Sequence[Row]) -> list[str | None]:
    tree = Tree(tx)
    tree.load(task.entity_id for task in due)

    def event_of(task: Row) -> EventInput:
        event: EventInput = {
            "id": f"task:{task.id}:{secrets.token_hex(6)}",
            "sender": {"key": tree[task.entity_id].key},
            "update_type": "task_due",
        }
        event = with_own_texts(event, title=None if "title" in (task.data or ()) else task.title_phrase or task.title)
        return (event | task.data) if task.data else event

    publish_own(tx, [event_of(task) for task in due])
    return [None] * len(due)


_BY_HAND = {
    "claim": translatable("Claim"),
    "resolve": translatable("Mark done"),
    "fail": translatable("Mark failed"),
    "release": translatable("Release"),
}
JOB_TYPES = (
    TaskType(
        MANUAL,
        translatable("Manual task"),
        None,
        {**_BY_HAND, **USUAL_ACTIONS, "retry": translatable("Reopen")},
        dict[str, Any],
    ),
    TaskType("post_event", translatable("Timed event"), in_database(_post_events), data_shape=EventData),
)
