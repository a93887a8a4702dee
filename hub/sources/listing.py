"""Sources as the API shows them."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import select
from typing_extensions import TypedDict

from hub.sources.source import SOURCES, Source, require_source
from hub.sources.source_type import SourceDetails, SourceTypes
from hub.sources.tables import sources
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.tree import Tree
from hub_core.fields import EntityKey, Moment, Span
from hub_core.paging import Listing, Window, fetch_page
from hub_core.scheduler.planning import IS_OPEN
from hub_core.scheduler.tables import tasks
from hub_core.times import iso_duration

_c = sources.c
_WIDTH = len(SOURCES.selected_columns)
_DETAILED = SOURCES.add_columns(
    _c.name, _c.created_at, _c.last_run_at, _c.last_error, _c.last_error_at, _c.runs, _c.errors, _c.events
)


class SourceCounts(TypedDict):
    runs: int
    errors: int
    events: int


class _Common(TypedDict):
    id: str
    type: str
    entity: EntityKey
    name: str | None
    state: Literal["active", "failing", "paused"]
    paused: bool
    every: Span | None
    task: str | None
    next_run: Moment | None
    last_run: Moment | None
    last_error: str | None
    last_error_at: Moment | None
    counts: SourceCounts
    created: Moment


class SourceJson(_Common, SourceDetails):
    """The optional fields depend on `type`."""


def task_subject(source_id: int) -> str:
    return f"source:{source_id}"


def describe_source(tx: Tx, types: SourceTypes, id: int) -> SourceJson:
    return _described(tx, types, tx.rows(_DETAILED.where(_c.id == require_source(tx, id).id)))[0]


def list_sources(
    tx: Tx, types: SourceTypes, window: Window, entity: str | None = None, type: str | None = None
) -> Listing[SourceJson]:
    query = _DETAILED.where(_c.type == type) if type else _DETAILED
    if entity:
        query = query.where(_c.entity_id == Tree(tx).require(entity).id)
    rows, cursor = fetch_page(tx, query.where(is_staying(tx, _c.entity_id)), _c.id, window)
    return Listing(_described(tx, types, rows), cursor)


def _described(tx: Tx, types: SourceTypes, rows: Sequence[Row]) -> list[SourceJson]:
    subjects = one_of(tasks.c.subject, [task_subject(row.id) for row in rows])
    polls = {
        t.subject: t for t in tx.rows(select(tasks.c.subject, tasks.c.id, tasks.c.run_at).where(subjects, IS_OPEN))
    }
    return [
        {**_common(row, polls.get(task_subject(row.id))), **types[row.type].show(tx, Source(*row[:_WIDTH]))}
        for row in rows
    ]


def _common(row: Row, task: Row | None) -> _Common:
    return {
        "id": str(row.id),
        "type": row.type,
        "entity": row.key,
        "name": row.name,
        "state": "paused" if row.paused else "failing" if row.failures else "active",
        "paused": row.paused,
        "every": row.every and iso_duration(row.every),
        "task": str(task.id) if task else None,
        "next_run": rfc3339(task.run_at) if task else None,
        "last_run": row.last_run_at and rfc3339(row.last_run_at),
        "last_error": row.last_error,
        "last_error_at": row.last_error_at and rfc3339(row.last_error_at),
        "counts": {"runs": row.runs, "errors": row.errors, "events": row.events},
        "created": rfc3339(row.created_at),
    }
