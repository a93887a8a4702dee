"""Creating, changing and deleting sources. A polled source has one open task, unless it is paused."""

from typing import Any

from pydantic import with_config
from typing_extensions import TypedDict

from hub.sources.listing import SourceJson, describe_source, task_subject
from hub.sources.polling import poll_task_name
from hub.sources.source import Settings, Source, require_source
from hub.sources.source_type import SourceType, SourceTypes
from hub.sources.tables import sources
from hub_core.db.deletion import Going, delete_rows, deletion_hook
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.editor import ensure_entities
from hub_core.errors import Conflict, Invalid
from hub_core.fields import EXACT, Key, Name
from hub_core.phrases.phrase import phrase
from hub_core.scheduler.planning import NewTask, cancel_tasks, move_task, open_tasks_of, plan_tasks
from hub_core.scheduler.tables import TaskPriority, tasks
from hub_core.times import Interval


@with_config(EXACT)
class CommonFields(TypedDict, total=False):
    entity: Key
    name: Name | None
    every: Interval
    paused: bool


def create_source(tx: Tx, kind: SourceType, common: CommonFields, settings: Settings) -> SourceJson:
    if "entity" not in common:
        raise Invalid("is required", "entity")
    defaults = {"type": kind.name, "memory": {}, "paused": False, "every": kind.every if kind.poll else None}
    row = defaults | _columns(tx, kind, common) | {"settings": kind.complete(settings), "created_at": tx.now}
    source = require_source(tx, tx.scalar(sources.insert().values(row).returning(sources.c.id)))
    _plan(tx, kind, source)
    return _with_new_secrets(tx, kind, source, {})


def change_source(tx: Tx, kind: SourceType, id: int, common: CommonFields, changes: Settings) -> SourceJson:
    old = require_source(tx, id)
    settings = kind.complete(old.settings | changes)
    row = _columns(tx, kind, common) | {"settings": settings}
    is_paused_now = row.get("paused") and not old.paused
    if is_paused_now or settings != old.settings or row.get("entity_id", old.entity_id) != old.entity_id:
        kind.release(tx, old)
    if any(settings.get(name) != old.settings.get(name) for name in kind.origin):
        row |= {"memory": {}, "failures": 0}
    tx.execute(sources.update().filter_by(id=id).values(row))
    new = require_source(tx, id)
    if new != old:
        cancel_tasks(tx, tasks.c.subject == task_subject(id))
        _plan(tx, kind, new)
    return _with_new_secrets(tx, kind, new, old.settings)


def run_source_now(tx: Tx, types: SourceTypes, id: int) -> SourceJson:
    source = require_source(tx, id)
    if source.paused:
        raise Conflict("the source is paused")
    if source.every is None:
        raise Conflict(f"a {source.type} source is posted to, and cannot be run")
    poll_now(tx, id)
    return describe_source(tx, types, id)


def poll_now(tx: Tx, id: int) -> None:
    for task in open_tasks_of(tx, task_subject(id)):
        move_task(tx, task.id, tx.now)


def delete_source(tx: Tx, types: SourceTypes, id: int) -> None:
    """Its events stay."""
    source = require_source(tx, id)
    types[source.type].release(tx, source)
    delete_rows(tx, sources, [id])


@deletion_hook
def cancel_polls(tx: Tx, going: Going) -> None:
    cancel_tasks(tx, one_of(tasks.c.subject, map(task_subject, going[sources])))


def _with_new_secrets(tx: Tx, kind: SourceType, source: Source, before: Settings) -> SourceJson:
    described = describe_source(tx, {kind.name: kind}, source.id)
    for name in kind.shown_once:
        if source.settings[name] != before.get(name):
            described[name] = source.settings[name]
    return described


def _columns(tx: Tx, kind: SourceType, common: CommonFields) -> dict[str, Any]:
    if "every" in common and not kind.poll:
        raise Invalid(f"a {kind.name} source is not polled", "every")
    row: dict[str, Any] = dict(common)
    if "entity" in row:
        row["entity_id"] = ensure_entities(tx, row.pop("entity"))[0].id
    return row


def _plan(tx: Tx, kind: SourceType, source: Source) -> None:
    if kind.poll and not source.paused:
        title, subject = phrase(f"poll_{kind.name}", number=source.id), task_subject(source.id)
        task = NewTask(poll_task_name(kind.name), source.entity_id, tx.now, title, subject, {"source": source.id})
        plan_tasks(tx, [task._replace(every=source.every, priority=TaskPriority.LOW)])
