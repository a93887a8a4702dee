"""The sessions that sign-in links open. A session takes its link's number as its id, so each link works once."""

import hashlib
import secrets
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Boolean, Column, ColumnElement, Index, LargeBinary, Table, bindparam, select, true

from hub_core.auth.signing import Signer
from hub_core.clock import DAY
from hub_core.db.one_of import one_of
from hub_core.db.ownership import deleted_with
from hub_core.db.schema import Id, Instant, metadata
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import IS_ANY_MARKED, going_among
from hub_core.entities.changed_entities import note_changed
from subscriptions.auth.sign_in_links import MAILED_LINK_LIFE, Link, is_revoked, revoke_sign_in_links
from subscriptions.destinations import remove_added_by_reader

SESSION_LIFE = 30 * DAY

sessions = Table(
    "sessions",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("user_id", Id, nullable=False, info=deleted_with("users")),
    # Of the cookie. Null after signing out: the row then stays until its link has expired.
    Column("digest", LargeBinary, unique=True),
    Column("created_at", Instant, nullable=False),
    Column("expires_at", Instant, nullable=False),
    Column("is_from_mail", Boolean, nullable=False, server_default=true()),
    Index("sessions_by_user", "user_id"),
    Index("sessions_by_expiry", "expires_at"),
)
_BY_COOKIE = select(*sessions.c["user_id", "id", "expires_at"], IS_ANY_MARKED).where(
    sessions.c.digest == bindparam("digest"), sessions.c.expires_at > bindparam("now")
)
_OPEN = select(sessions.c.id).where(one_of(sessions.c.id, "ids"), sessions.c.digest.is_not(None))


class Session(NamedTuple):
    id: int
    user_id: int
    expires_at: float


def usable_link(tx: Tx, signer: Signer, token: str) -> Link | None:
    """None if the link is altered, expired, revoked or used."""
    if not (claim := signer.verify("login", token)):
        return None
    link = Link(*claim)
    is_used = tx.scalar(select(sessions.c.id).filter_by(id=link.number)) is not None
    return None if is_used or link.expires_at <= tx.now or is_revoked(tx, link) else link


def open_session(tx: Tx, signer: Signer, token: str) -> str | None:
    """Use the link up, and give the secret for the cookie."""
    if not (link := usable_link(tx, signer, token)):
        return None
    secret = secrets.token_urlsafe(32)
    row = {"id": link.number, "user_id": link.user_id, "digest": _digest(secret), "created_at": tx.now}
    tx.execute(sessions.insert().values(**row, is_from_mail=bool(link.is_mailed), expires_at=tx.now + SESSION_LIFE))
    return secret


def find_session(tx: Tx, secret: str) -> Session | None:
    row = tx.row(_BY_COOKIE, digest=_digest(secret), now=tx.now)
    return Session(row.id, row.user_id, row.expires_at) if row and not going_among(tx, [row]) else None


def open_among(tx: Tx, session_ids: Collection[int]) -> set[int]:
    return set(tx.column(_OPEN, ids=session_ids)) if session_ids else set()


def end_sessions(tx: Tx, user_id: int, only: int | None = None) -> None:
    """One session, or else all of them, the links that would open more, and the destinations that they added."""
    if only is None:
        revoke_sign_in_links(tx, [user_id])
        remove_added_by_reader(tx, user_id)
        _end(tx, sessions.c.user_id == user_id)
    else:
        _end(tx, sessions.c.user_id == user_id, sessions.c.id == only)


def end_sign_ins_by_mail(tx: Tx, user_ids: Collection[int]) -> None:
    """The app vouched for the other sessions, so they stay. Its links go too, since it may have mailed them."""
    revoke_sign_in_links(tx, user_ids)
    _end(tx, one_of(sessions.c.user_id, user_ids), sessions.c.is_from_mail)


def _end(tx: Tx, *which: ColumnElement[bool]) -> None:
    tx.execute(sessions.update().where(*which).values(digest=None, expires_at=tx.now + MAILED_LINK_LIFE))
    # Open streams look at their readers again after any change.
    note_changed(tx)


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()
