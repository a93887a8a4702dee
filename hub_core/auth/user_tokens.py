"""Tokens that stand for a user. None is stored: revoking moves the user on to a new generation."""

from collections.abc import Collection, Iterable

from sqlalchemy import bindparam, select

from hub_core.auth.signing import Signer
from hub_core.clock import HOUR
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import IS_ANY_MARKED, staying_rows
from hub_core.entities.changed_entities import note_changed
from hub_core.entities.tables import users

_GENERATION = select(users.c.token_generation).where(users.c.id == bindparam("user"))
_GENERATIONS = select(users.c.id, users.c.token_generation, IS_ANY_MARKED).where(one_of(users.c.id, "users"))
_ADDRESS_GENERATION = select(users.c.address_generation).where(users.c.id == bindparam("user"))
_ANY_FEED = 0
WIDGET_TOKEN_LIFE = HOUR


def generation_of(tx: Tx, user_id: int) -> int:
    generation: int = tx.scalar(_GENERATION, user=user_id)
    return generation


def generations_of(tx: Tx, user_ids: Collection[int]) -> dict[int, int]:
    """Users who are deleted, or being deleted, are left out."""
    rows = staying_rows(tx, tx.rows(_GENERATIONS, users=user_ids)) if user_ids else ()
    return {id: generation for id, generation, _ in rows}


def user_exists(tx: Tx, user_id: int) -> bool:
    return user_id in generations_of(tx, [user_id])


def has_same_address(tx: Tx, user_id: int, address_generation: int) -> bool:
    """Whether the user exists, and has kept the address to which a link with this number was mailed."""
    return tx.scalar(_ADDRESS_GENERATION, user=user_id) == address_generation and user_exists(tx, user_id)


def widget_token(tx: Tx, signer: Signer, user_id: int) -> str:
    return signer.sign("widget", user_id, generation_of(tx, user_id), int(tx.now) + WIDGET_TOKEN_LIFE)


def feed_token(tx: Tx, signer: Signer, user_id: int, entity_id: int | None = None) -> str:
    return feed_tokens(tx, signer, user_id, [entity_id or _ANY_FEED])[0]


def feed_tokens(tx: Tx, signer: Signer, user_id: int, entity_ids: Collection[int]) -> list[str]:
    generation = generation_of(tx, user_id)
    return [signer.sign("feed", user_id, generation, entity_id) for entity_id in entity_ids]


def feed_token_user(tx: Tx, signer: Signer, token: str, entity_id: int) -> int | None:
    """The user whose token this is, if it still stands and covers that entity's feed."""
    return feed_token_users(tx, signer, [(token, entity_id)]).get((token, entity_id))


def feed_token_users(tx: Tx, signer: Signer, uses: Iterable[tuple[str, int]]) -> dict[tuple[str, int], int]:
    """The same for many, each a token and an entity. Those that fail are left out."""
    claims = {(token, entity_id): claim for token, entity_id in uses if (claim := signer.verify("feed", token))}
    generations = generations_of(tx, {user_id for user_id, _, _ in claims.values()})
    return {
        (token, entity_id): user_id
        for (token, entity_id), (user_id, generation, scope) in claims.items()
        if scope in (_ANY_FEED, entity_id) and generations.get(user_id) == generation
    }


def revoke_tokens(tx: Tx, user_id: int) -> None:
    tx.execute(users.update().filter_by(id=user_id).values(token_generation=users.c.token_generation + 1))
    note_changed(tx, [user_id])
