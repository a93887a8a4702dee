"""Who a session's cookie or a widget token stands for, and whether it still does."""

from collections.abc import Collection
from typing import NamedTuple

from hub_core.auth.signing import Signer
from hub_core.auth.user_tokens import generations_of
from hub_core.db.transaction import Tx
from subscriptions.auth.sessions import find_session, open_among


class Identity(NamedTuple):
    user_id: int
    expires_at: float
    session_id: int | None = None
    generation: int | None = None
    """Of a widget token."""


def session_identity(tx: Tx, secret: str) -> Identity | None:
    session = find_session(tx, secret)
    return Identity(session.user_id, session.expires_at, session.id) if session else None


def widget_identity(tx: Tx, signer: Signer, token: str) -> Identity | None:
    if not (claim := signer.verify("widget", token)):
        return None
    user_id, generation, expires_at = claim
    identity = Identity(user_id, expires_at, generation=generation)
    return identity if still_valid(tx, [identity]) else None


def still_valid(tx: Tx, identities: Collection[Identity]) -> set[Identity]:
    """Those that are neither expired nor revoked, in two queries. Every revocation advances the `access` counter."""
    generations = generations_of(tx, {each.user_id for each in identities})
    sessions = open_among(tx, {each.session_id for each in identities if each.session_id is not None})
    return {
        each
        for each in identities
        if each.expires_at > tx.now
        and each.user_id in generations
        and (each.session_id in sessions or each.generation == generations[each.user_id])
    }
