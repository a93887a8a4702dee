"""What users are called where others can see it."""

from collections.abc import Collection

from sqlalchemy import select

from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.tables import entities, users
from hub_core.fields import USER_PREFIX
from hub_core.text import without_addresses

_NAMES = (
    select(users.c.id, users.c.name, entities.c.key)
    .join_from(users, entities, entities.c.id == users.c.id)
    .where(one_of(users.c.id, "ids"))
)


def display_names(tx: Tx, user_ids: Collection[int]) -> dict[int, str]:
    rows = tx.rows(_NAMES, ids=user_ids) if user_ids else ()
    return {id: without_addresses(name or key.removeprefix(USER_PREFIX)) for id, name, key in rows}
