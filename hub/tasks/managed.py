"""Lists what someone manages, and finds it by name."""

from typing import NamedTuple

from sqlalchemy import Select, bindparam, func, select

from hub.managers import Manager, managed_among, managed_directly, managed_entities
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.db.word_search import has_words
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.tables import entities
from hub_core.entities.tree import Entity, Tree
from hub_core.fields import USER_PREFIX

_e = entities.c
_IS_NO_USER = ~_e.key.startswith(USER_PREFIX)
_BY_LABEL = (func.lower(func.coalesce(_e.title, _e.key)), _e.id)
# Enough to fill a short list, even if most are closed to the manager.
_CHILDREN = select(_e.id).where(_e.parent_id == bindparam("parent"), _IS_NO_USER).order_by(*_BY_LABEL).limit(100)


class Place(NamedTuple):
    entity: Entity
    parent: Entity | None
    """Only if they manage that too."""


class Managed(NamedTuple):
    places: list[Place]
    has_more: bool


def own_places(tx: Tx, who: Manager, most: int) -> Managed:
    """Where they have the role themselves."""
    ids = managed_directly(tx, who.user_id) if who.user_id else set()
    return _by_name(tx, select(_e.id).where(one_of(_e.id, ids)), set(), most) if ids else Managed([], False)


def places_below(tx: Tx, who: Manager, parent: Entity, most: int) -> Managed:
    """The children of an entity that they manage."""
    tree, children = Tree(tx), tx.column(_CHILDREN, parent=parent.id)
    ids = managed_among(tree, who, children)
    return Managed([Place(entity, None) for entity in tree.existing(ids[:most])], len(ids) > most)


def find_managed(tx: Tx, who: Manager, words: str, most: int) -> Managed:
    query = select(_e.id).where(_IS_NO_USER, has_words(words, _e.key, _e.title))
    if who.user_id is None:
        return _by_name(tx, query, None, most)
    managed = managed_entities(tx, who.user_id)
    return _by_name(tx, query.where(one_of(_e.id, managed)), managed, most)


def _by_name(tx: Tx, query: Select[int], may_name: set[int] | None, most: int) -> Managed:
    tree = Tree(tx)
    ids = tx.column(query.where(is_staying(tx, _e.id)).order_by(*_BY_LABEL).limit(most + 1))

    def parent_of(entity: Entity) -> Entity | None:
        id = entity.parent_id
        return tree[id] if id and tree[id].key and (may_name is None or id in may_name) else None

    return Managed([Place(entity, parent_of(entity)) for entity in tree.existing(ids[:most])], len(ids) > most)
