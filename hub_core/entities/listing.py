"""The list of entities, newest first, and what they are called."""

from collections.abc import Collection

from sqlalchemy import func, select
from typing_extensions import TypedDict

from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.db.word_search import has_words
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.catalog import EntityJson, entity_json
from hub_core.entities.tables import entities, users
from hub_core.entities.tree import Tree
from hub_core.fields import USER_PREFIX, Key, SearchText
from hub_core.paging import Listing, Window, fetch_page

_e = entities.c
_NAMES = (
    select(_e.key, func.coalesce(users.c.name, _e.title))
    .outerjoin_from(entities, users, users.c.id == _e.id)
    .where(one_of(_e.key, "keys"))
)


class EntityFilter(TypedDict, total=False):
    parent: Key
    q: SearchText


def list_entities(tx: Tx, wanted: EntityFilter, window: Window) -> Listing[EntityJson]:
    """Users have a list of their own, and are in this one only as the children of a parent."""
    tree = Tree(tx)
    query = select(_e.id).where(_e.key.is_not(None), has_words(wanted.get("q", ""), _e.key, _e.title))
    query = query.where(is_staying(tx, _e.id))
    if "parent" in wanted:
        query = query.where(_e.parent_id == tree.require(wanted["parent"]).id)
    else:
        query = query.where(func.substr(_e.key, 1, len(USER_PREFIX)) != USER_PREFIX)
    rows, cursor = fetch_page(tx, query, _e.id, window)
    return Listing([entity_json(tree, each) for each in tree.existing([row.id for row in rows])], cursor)


def names_of(tx: Tx, keys: Collection[str]) -> dict[str, str]:
    """The names of these users and the titles of these other entities, where they have one. For operators alone."""
    return {key: name for key, name in tx.rows(_NAMES, keys=keys) if name} if keys else {}
