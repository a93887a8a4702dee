"""Finds a page of tasks, at a cost that does not grow with the number that wait.

Each state is read on its own, in the order of an index, and the few rows from each are merged.
"""

from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Select, func, select, tuple_

from hub_core.db.one_of import one_of, unindexed
from hub_core.db.transaction import Record, Tx
from hub_core.tasks.tables import IS_LISTED, task_assignees, tasks

Order = Literal["newest", "status", "-status"]
Place = tuple[int, float, int]
"""A task's place in every order: the rank of its state, the date that goes with that, and its id."""

STATUS_ORDER = ("created", "in_progress", "scheduled", "failed", "resolved", "cancelled", "archived")
# Up to this many tasks of some entities are sorted. Any more are common enough to be met by reading in order.
_FEW = 1000
_c, _a = tasks.c, task_assignees.c


class Search(NamedTuple):
    states: Sequence[str]
    entity_ids: Collection[int] | None = None
    type: str | None = None
    flag: str | None = None
    asked_id: int | None = None
    or_claimed: bool = False
    """Also what that user has claimed."""


def place_of(task: Record) -> Place:
    return STATUS_ORDER.index(task.state), task.status_at, task.id


def find_tasks(tx: Tx, search: Search, order: Order, after: Place | None, most: int) -> list[Record]:
    places = [place for state in search.states for place in _in_state(tx, search, state, order, after, most)]
    ids = [id for *_, id in in_order(places, order)[:most]]
    rows = {task.id: task for task in tx.rows(select(tasks).where(one_of(_c.id, ids)))}
    return [rows[id] for id in ids]


def in_order(places: Collection[Place], order: Order) -> list[Place]:
    return sorted(places, key=lambda place: place[2:] if order == "newest" else place, reverse=order != "status")


def _in_state(tx: Tx, search: Search, state: str, order: Order, after: Place | None, most: int) -> list[Place]:
    rank = STATUS_ORDER.index(state)
    if after and order != "newest" and rank != after[0]:
        if (rank < after[0]) == (order == "status"):
            return []
        after = None
    c = _candidates(tx, search, state).c
    query = select(c.state, c.status_at, c.id).where(c.state == state)
    query = query.where(*(c[name] == value for name in ("type", "flag") if (value := getattr(search, name))))
    keys: list[ColumnElement[Any]] = [c.id] if order == "newest" else [c.status_at, c.id]
    if after:
        last = after[-len(keys) :]
        query = query.where(tuple_(*keys) > last if order == "status" else tuple_(*keys) < last)
    query = query.order_by(*(key if order == "status" else key.desc() for key in keys))
    return [place_of(row) for row in tx.rows(query.limit(most))]


def _candidates(tx: Tx, search: Search, state: str) -> Any:
    listed = select(*_c["id", "state", "status_at", "type", "flag"]).where(IS_LISTED)
    entity_ids = search.entity_ids
    of_entities = () if entity_ids is None else (one_of(unindexed(_c.entity_id), entity_ids),)
    if search.asked_id is not None:
        asked = select(_a.task_id).where(_a.user_id == search.asked_id, _a.is_asked)
        theirs = asked.union(select(_c.id).where(_c.claimed_by == search.asked_id)) if search.or_claimed else asked
        return _fetched_first(listed.where(_c.id.in_(theirs), *of_entities))
    if entity_ids is not None:
        theirs_in_state = (one_of(_c.entity_id, entity_ids), _c.state == state)
        some = select(_c.id).where(*theirs_in_state).limit(_FEW)
        if tx.scalar(select(func.count()).select_from(some.subquery())) < _FEW:
            return _fetched_first(listed.where(_c.id.in_(some)))
    return listed.where(*of_entities).subquery()


def _fetched_first(query: Select[*tuple[Any, ...]]) -> Any:
    """Keeps a planner from reading all of a state in order, in the hope of meeting these few."""
    return query.cte().prefix_with("MATERIALIZED")
