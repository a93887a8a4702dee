"""A user's settings for all their mail."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from pydantic import with_config
from sqlalchemy import select
from typing_extensions import TypedDict

from hub_core.db.counters import advance
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.fields import EXACT, TimeZone
from subscriptions.tables import preferences

Frequency = Literal["instant", "off"]
Author = Literal["app", "own"]
DEFAULTS: Mapping[str, Any] = {"email_frequency": "instant", "timezone": "UTC"}


@with_config(EXACT)
class PreferenceFields(TypedDict, total=False):
    email_frequency: Frequency | None
    timezone: TimeZone | None


def in_effect(app: Mapping[str, Any] | None, own: Mapping[str, Any] | None) -> Mapping[str, Any]:
    return {**DEFAULTS, **(app or {}), **(own or {})} if app or own else DEFAULTS


def with_changes(choices: Mapping[str, Any] | None, changes: Mapping[str, Any]) -> dict[str, Any] | None:
    """A null takes a choice back."""
    return {name: value for name, value in {**(choices or {}), **changes}.items() if value is not None} or None


def change_preferences(tx: Tx, author: Author, changes: Mapping[int, Mapping[str, Any]]) -> None:
    if not changes:
        return
    query = select(preferences.c.user_id, preferences.c[author]).where(one_of(preferences.c.user_id, changes))
    stored = {row[0]: row[1] for row in tx.rows(query)}
    _upsert(tx, author, {id: with_changes(stored.get(id), change) for id, change in changes.items()})
    advance(tx, "audience")


def stored_preferences(tx: Tx, user_id: int) -> tuple[Mapping[str, Any] | None, Mapping[str, Any] | None]:
    """What the app wrote, and what the reader chose."""
    row = tx.row(select(preferences).filter_by(user_id=user_id))
    return (row.app, row.own) if row else (None, None)


def note_follows_changed(tx: Tx, user_ids: Collection[int]) -> None:
    _upsert(tx, "follows_changed_at", dict.fromkeys(user_ids, tx.now))


def follows_changed_at(tx: Tx, user_id: int) -> float:
    return float(tx.scalar(select(preferences.c.follows_changed_at).filter_by(user_id=user_id)) or 0)


def _upsert(tx: Tx, column: str, values: Mapping[int, Any]) -> None:
    insert = tx.upsert(preferences)
    upsert = insert.on_conflict_do_update(index_elements=["user_id"], set_={column: insert.excluded[column]})
    tx.execute_many(upsert, [{"user_id": id, column: value} for id, value in values.items()])
