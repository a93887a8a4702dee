"""What users are called where others can see it."""

from collections.abc import Collection

from sqlalchemy import select

from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.tables import entities, users
from hub_core.fields import USER_PREFIX

_NAMES = (
    select(users.c.id, users.c.name, entities.c.key)
    .join_from(users, entities, entities.c.id == users.c.id)
    .where(one_of(users.c.id, "ids"))
)


def display_names(tx: Tx, user_ids: Collection[int]) -> dict[int, str]:
    rows = tx.rows(_NAMES, ids=user_ids) if user_ids else ()
    # Many apps use the mail address as the id, and no feed may carry an address.
    return {id: (name or key.removeprefix(USER_PREFIX)).partition("@")[0] for id, name, key in rows}
