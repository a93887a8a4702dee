"""Who belongs to what, and in which roles."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Boolean, ColumnElement, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from typing_extensions import TypedDict

from hub_core.db.counters import advance
from hub_core.db.transaction import Tx
from hub_core.entities.access_changes import note_access_changed, note_access_granted
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.changed_entities import note_changed
from hub_core.entities.pair_lookup import Pair, PairLookup, delete_pairs
from hub_core.entities.tables import entities, memberships
from hub_core.entities.tree import Tree
from hub_core.fields import USER_PREFIX
from hub_core.job_names import FIND_APPROVERS
from hub_core.paging import Listing, Window, fetch_page

DEFAULT_ROLES = ("member",)
_MEMBERSHIPS = PairLookup(select(memberships.c.user_id, memberships.c.entity_id))
_WITH_ROLES = PairLookup(select(memberships.c.user_id, memberships.c.entity_id, memberships.c.roles))


class _Holds(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True


class Member(TypedDict):
    user: str
    roles: list[str]


@compiles(_Holds)
def _compile_holds(element: _Holds, compiler: SQLCompiler, **options: Any) -> str:
    array, value = (compiler.process(clause, **options) for clause in element.clauses)
    items = "json_each" if compiler.dialect.name == "sqlite" else "json_array_elements_text"
    return f"(EXISTS (SELECT 1 FROM {items}({array}) AS item WHERE item.value = {value}))"


def has_role(role: str) -> ColumnElement[bool]:
    """A condition on a row of `memberships`."""
    return _Holds(memberships.c.roles, role)


def memberships_among(tx: Tx, user_ids: Collection[int], entity_ids: Collection[int]) -> defaultdict[int, set[int]]:
    """For each of the users, those of the entities that they are a member of."""
    found = defaultdict(set)
    for user_id, entity_id in _MEMBERSHIPS.among(tx, user_ids, entity_ids):
        found[user_id].add(entity_id)
    return found


def save_members(tx: Tx, given: Mapping[Pair, Sequence[str] | None]) -> set[int]:
    """None leaves a member's roles as they are. Writes only what differs, and answers the users who got other roles."""
    found = _WITH_ROLES.among(tx, {user for user, _ in given}, {entity for _, entity in given})
    stored = {(user, entity): roles for user, entity, roles in found}
    named = {pair: list(dict.fromkeys(roles)) for pair, roles in given.items() if roles is not None}
    changed = {pair: roles for pair, roles in named.items() if roles != stored.get(pair)}
    new = dict.fromkeys((pair for pair in given if pair not in stored), DEFAULT_ROLES)
    delete_pairs(tx, memberships, changed.keys() & stored.keys())
    rows = [{"entity_id": entity, "user_id": user, "roles": roles} for (user, entity), roles in (new | changed).items()]
    tx.insert(memberships, rows)
    if new:
        joined = {user for user, _ in new}
        note_changed(tx, joined)
        note_access_granted(tx, joined)
    if demoted := {pair[0] for pair, roles in changed.items() if set(stored.get(pair, ())) - set(roles)}:
        note_changed(tx, demoted)
        note_access_changed(tx, demoted)
    if changed:
        advance(tx, "audience")
        tx.wake(FIND_APPROVERS)
    return {user for user, _ in changed}


def remove_members(tx: Tx, pairs: Collection[Pair]) -> set[int]:
    """Answers the users who lost a membership."""
    had = memberships_among(tx, {user for user, _ in pairs}, {entity for _, entity in pairs})
    ended = [(user, entity) for user, entity in pairs if entity in had[user]]
    delete_pairs(tx, memberships, ended)
    if user_ids := {user for user, _ in ended}:
        note_changed(tx, user_ids)
        note_access_changed(tx, user_ids)
    return user_ids


def roles_of(tx: Tx, entity_id: int, user_id: int) -> list[str] | None:
    roles: list[str] | None = tx.scalar(select(memberships.c.roles).filter_by(entity_id=entity_id, user_id=user_id))
    return roles


def list_members(tx: Tx, key: str, window: Window) -> Listing[Member]:
    query = (
        select(entities.c.key, memberships.c.roles)
        .join_from(memberships, entities, entities.c.id == memberships.c.user_id)
        .where(memberships.c.entity_id == Tree(tx).require(key).id, is_staying(tx, memberships.c.user_id))
    )
    rows, cursor = fetch_page(tx, query, memberships.c.user_id, window)
    return Listing([{"user": row.key.removeprefix(USER_PREFIX), "roles": row.roles} for row in rows], cursor)
