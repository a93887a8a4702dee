"""Finds a page of tasks, at a cost that does not grow with the number that wait.

Each state is read on its own, in the order of an index, and the few rows from each are merged.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import Select, bindparam, func, select, tuple_

from hub.approvals.assignees import tasks_asked_by_role
from hub.events.placement import tasks_shown_to
from hub_core.db.one_of import one_of, unindexed
from hub_core.db.transaction import Row, Tx
from hub_core.scheduler.tables import IS_LISTED, task_assignees, tasks

Order = Literal["newest", "status", "-status"]
Place = tuple[int, float, int]
"""A task's place in every order: the rank of its state, the date that goes with that, and its id."""

STATUS_ORDER = ("created", "in_progress", "scheduled", "failed", "resolved", "cancelled", "archived")
# Up to this many tasks of some entities are sorted. Any more are common enough to be met by reading in order.
_FEW = 1000
_c, _a = tasks.c, task_assignees.c
_Source = Literal["ids", "asked", "asked_or_claimed", "few", "all"]
_BY_ID = select(tasks).where(one_of(_c.id, "ids"))
_SOME = select(_c.id).where(one_of(_c.entity_id, "entity_ids"), _c.state == bindparam("state")).limit(_FEW)
_COUNT_SOME = select(func.count()).select_from(_SOME.subquery())


class Search(NamedTuple):
    states: Sequence[str]
    entity_ids: Collection[int] | None = None
    type: str | None = None
    flag: str | None = None
    asked_id: int | None = None
    or_claimed: bool = False
    """Also what that user has claimed."""
    also_ids: Collection[int] = ()
    """Tasks that count whatever their entity is, and whoever is asked."""


def widened(tx: Tx, search: Search, *, below: bool) -> Search:
    """Adds what is asked of the user's roles, and with `below` the tasks of new senders bound for the entities."""
    bound = set(tasks_shown_to(tx, search.entity_ids)) if below and search.entity_ids else set()
    if search.asked_id is None:
        return search._replace(also_ids=bound)
    ids = tasks_asked_by_role(tx, search.asked_id)
    if search.entity_ids is not None:
        here = select(_c.id).where(one_of(_c.id, ids), one_of(unindexed(_c.entity_id), search.entity_ids))
        by_name = select(_a.task_id).where(one_of(_a.task_id, bound), _a.user_id == search.asked_id, _a.is_asked)
        ids = {*tx.column(here), *tx.column(by_name), *(ids & bound)}
    return search._replace(also_ids=ids)


def place_of(task: Row) -> Place:
    return STATUS_ORDER.index(task.state), task.status_at, task.id


def find_tasks(tx: Tx, search: Search, order: Order, after: Place | None, most: int) -> list[Row]:
    parts = [search, search._replace(also_ids=())] if search.also_ids else [search]
    places = {at for part in parts for state in search.states for at in _in_state(tx, part, state, order, after, most)}
    ids = [id for *_, id in in_order(places, order)[:most]]
    rows = {task.id: task for task in tx.rows(_BY_ID, ids=ids)}
    return [rows[id] for id in ids]


def in_order(places: Collection[Place], order: Order) -> list[Place]:
    return sorted(places, key=lambda place: place[2:] if order == "newest" else place, reverse=order != "status")


def _in_state(tx: Tx, search: Search, state: str, order: Order, after: Place | None, most: int) -> list[Place]:
    rank = STATUS_ORDER.index(state)
    if after and order != "newest" and rank != after[0]:
        if (rank < after[0]) == (order == "status"):
            return []
        after = None
    filters = tuple(name for name in ("type", "flag") if getattr(search, name))
    query = _places(_source(tx, search, state), search.entity_ids is not None, filters, order, bool(after))
    last = {"last_status_at": after[1], "last_id": after[2]} if after else {}
    return [place_of(row) for row in tx.rows(query, **search._asdict(), **last, state=state, most=most)]


def _source(tx: Tx, search: Search, state: str) -> _Source:
    """With `also_ids`, those alone."""
    if search.also_ids:
        return "ids"
    if search.asked_id is not None:
        return "asked_or_claimed" if search.or_claimed else "asked"
    if search.entity_ids is not None and tx.scalar(_COUNT_SOME, entity_ids=search.entity_ids, state=state) < _FEW:
        return "few"
    return "all"


@cache
def _places(
    source: _Source, has_entities: bool, filters: tuple[str, ...], order: Order, is_continued: bool
) -> Select[*tuple[Any, ...]]:
    """A page runs a dozen of these, and building one takes longer than running it."""
    c = _candidates(source, has_entities).c
    query = select(c.state, c.status_at, c.id).where(*(c[name] == bindparam(name) for name in ("state", *filters)))
    keys = [c.id] if order == "newest" else [c.status_at, c.id]
    if is_continued:
        last = tuple_(*(bindparam(f"last_{key.name}", type_=key.type) for key in keys))
        query = query.where(tuple_(*keys) > last if order == "status" else tuple_(*keys) < last)
    return query.order_by(*(key if order == "status" else key.desc() for key in keys)).limit(bindparam("most"))


def _candidates(source: _Source, has_entities: bool) -> Any:
    listed = select(*_c["id", "state", "status_at", "type", "flag"]).where(IS_LISTED)
    of_entities = listed.where(one_of(unindexed(_c.entity_id), "entity_ids")) if has_entities else listed
    asked = select(_a.task_id).where(_a.user_id == bindparam("asked_id"), _a.is_asked)
    match source:
        case "ids":
            return _fetched_first(listed.where(one_of(_c.id, "also_ids")))
        case "asked":
            return _fetched_first(of_entities.where(_c.id.in_(asked)))
        case "asked_or_claimed":
            claimed = select(_c.id).where(_c.claimed_by == bindparam("asked_id"))
            return _fetched_first(of_entities.where(_c.id.in_(asked.union(claimed))))
        case "few":
            return _fetched_first(listed.where(_c.id.in_(_SOME)))
        case "all":
            return of_entities.subquery()


def _fetched_first(query: Select[*tuple[Any, ...]]) -> Any:
    """Keeps a planner from reading all of a state in order, in the hope of meeting these few."""
    return query.cte().prefix_with("MATERIALIZED")
