"""What users are called where others can see it."""

from collections.abc import Collection, Iterable

from sqlalchemy import select

from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import IS_ANY_MARKED, staying_rows
from hub_core.entities.tables import entities, users
from hub_core.entities.tree import Entity, Tree
from hub_core.fields import USER_PREFIX
from hub_core.text import without_addresses

_NAMES = (
    select(users.c.id, users.c.name, entities.c.key)
    .join_from(users, entities, entities.c.id == users.c.id)
    .where(one_of(users.c.id, "ids"))
)
_ACTORS = _NAMES.add_columns(IS_ANY_MARKED)


def display_name(name: str | None, key: str) -> str:
    return without_addresses(name or key.removeprefix(USER_PREFIX))


def display_names(tx: Tx, user_ids: Collection[int]) -> dict[int, str]:
    rows = tx.rows(_NAMES, ids=user_ids) if user_ids else ()
    return {id: display_name(name, key) for id, name, key in rows}


def actor_names(tx: Tx, user_ids: Collection[int]) -> dict[int, str]:
    """For readers, to whom a user is gone as soon as their deletion begins."""
    rows = staying_rows(tx, tx.rows(_ACTORS, ids=user_ids)) if user_ids else ()
    return {id: display_name(name, key) for id, name, key, _ in rows}


def labels_of(tx: Tx, named: Iterable[Entity]) -> dict[int, str]:
    """Their public labels, but a user who has a name and no title goes by the name."""
    by_id = {entity.id: entity for entity in named}
    untitled = [id for id, entity in by_id.items() if entity.is_user and not entity.title]
    rows = tx.rows(_NAMES, ids=untitled) if untitled else ()
    names = {id: without_addresses(name) for id, name, _ in rows if name}
    return {id: names.get(id) or entity.public_label for id, entity in by_id.items()}


def names_by_key(tree: Tree, keys: Collection[str]) -> dict[str, str]:
    """Of those of the texts that are, or once were, a user's key."""
    wanted = [key for key in keys if key.startswith(USER_PREFIX)]
    tree.load_keys(wanted)
    ids = {key: user.id for key in wanted if (user := tree.follow(key))}
    names = display_names(tree.tx, ids.values())
    return {key: names[id] for key, id in ids.items()}
