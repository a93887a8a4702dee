"""Sign-in links. A link is signed and not stored, and is revoked by moving its user on to a new generation."""

import secrets
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import urlencode

from sqlalchemy import bindparam, select

from hub_core.auth.signing import Signer
from hub_core.auth.user_tokens import user_exists
from hub_core.clock import MINUTE
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.tables import users
from hub_core.links import Links

APP_LINK_LIFE = 10 * MINUTE
MAILED_LINK_LIFE = 30 * MINUTE


_GENERATIONS = select(users.c.token_generation, users.c.sign_in_generation).where(users.c.id == bindparam("user"))


class Link(NamedTuple):
    number: int
    user_id: int
    generation: int
    expires_at: int
    # Links that version 0.1 made lack these two.
    sign_in_generation: int = 0
    is_mailed: int = 1


def new_link(tx: Tx, user_id: int, *, is_mailed: bool) -> Link:
    generation, sign_in_generation = tx.execute(_GENERATIONS, user=user_id).one()
    expires_at = int(tx.now) + (MAILED_LINK_LIFE if is_mailed else APP_LINK_LIFE)
    return Link(secrets.randbits(63), user_id, generation, expires_at, sign_in_generation, int(is_mailed))


def is_revoked(tx: Tx, link: Link) -> bool:
    is_current = tx.row(_GENERATIONS, user=link.user_id) == (link.generation, link.sign_in_generation)
    return not (is_current and user_exists(tx, link.user_id))


def sign_in_url(links: Links, signer: Signer, link: Link, next: str | None = None) -> str:
    return f"{links.base}/login/{signer.sign('login', *link)}" + (f"?{urlencode({'next': next})}" if next else "")


def revoke_sign_in_links(tx: Tx, user_ids: Collection[int]) -> None:
    theirs = users.update().where(one_of(users.c.id, user_ids))
    tx.execute(theirs.values(sign_in_generation=users.c.sign_in_generation + 1))
