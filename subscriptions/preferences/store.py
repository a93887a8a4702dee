"""A user's settings as the app and they themselves have stored them, and which are in effect."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from sqlalchemy import bindparam, literal, select

from hub_core.db.counters import advance
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.changed_entities import note_changed
from hub_core.entities.tables import users
from hub_core.i18n.language import Language
from hub_core.i18n.registry import language_for
from subscriptions.preferences.fields import DEFAULTS, Frequency
from subscriptions.preferences.stale import note_settings_changed
from subscriptions.preferences.tables import preferences

Author = Literal["app", "own"]
# Where each frequency is kept while it is switched off.
TO_RESUME = {"email_frequency": "resume_frequency", "mention_frequency": "resume_mention_frequency"}
_STORED = select(preferences.c.app, preferences.c.own).filter_by(user_id=bindparam("user"))
_OF_MANY = select(*preferences.c["user_id", "app", "own"]).where(one_of(preferences.c.user_id, "users"))


def in_effect(app: Mapping[str, Any] | None, own: Mapping[str, Any] | None) -> Mapping[str, Any]:
    if not (app or own):
        return DEFAULTS
    settings = {**DEFAULTS, **(app or {}), **(own or {})}
    if app and own and (by_app := app.get("by_type")) and (by_reader := own.get("by_type")):
        # The reader's choice wins cell by cell.
        settings["by_type"] = {type: by_app.get(type, {}) | by_reader.get(type, {}) for type in by_app | by_reader}
    return settings


def with_changes(choices: Mapping[str, Any] | None, changes: Mapping[str, Any]) -> dict[str, Any] | None:
    """A null takes a choice back."""
    outdated = {kept: None for setting, kept in TO_RESUME.items() if changes.get(setting, "off") != "off"}
    merged = {**(choices or {}), **outdated, **changes}
    return {name: value for name, value in merged.items() if value is not None} or None


def with_own_changes(choices: Mapping[str, Any] | None, changes: Mapping[str, Any]) -> dict[str, Any] | None:
    """The same for a reader, whose off keeps the frequency that it replaces."""
    off = [setting for setting in TO_RESUME if changes.get(setting) == "off"]
    return with_changes(
        choices, {**{TO_RESUME[setting]: frequency_when_on(choices, setting) for setting in off}, **changes}
    )


def frequency_when_on(choices: Mapping[str, Any] | None, setting: str = "email_frequency") -> Frequency | None:
    """The frequency that is chosen, or that was until mail was switched off."""
    choices = choices or {}
    return choices.get(TO_RESUME[setting] if choices.get(setting) == "off" else setting)


def switched(is_on: bool, frequency: str | None, setting: str = "email_frequency") -> dict[str, Any]:
    """The changes that switch mail on or off. Off keeps the frequency, so that undoing it loses no choice."""
    return {setting: frequency if is_on else "off", TO_RESUME[setting]: None if is_on else frequency}


def change_preferences(tx: Tx, author: Author, changes: Mapping[int, Mapping[str, Any]]) -> None:
    if not changes:
        return
    query = select(preferences.c.user_id, preferences.c[author]).where(one_of(preferences.c.user_id, changes))
    stored = {row[0]: row[1] for row in tx.rows(query)}
    merge = with_own_changes if author == "own" else with_changes
    chosen = {id: merge(stored.get(id), change) for id, change in changes.items()}
    if changed := {id: choices for id, choices in chosen.items() if choices != stored.get(id)}:
        _store(tx, author, changed)
        note_settings_changed(tx, changed)
        advance(tx, "audience")
        if ids := [id for id in changed if (changed[id] or {}).get("locale") != (stored.get(id) or {}).get("locale")]:
            # Their feeds are cached in the language that they had.
            note_changed(tx, ids)


def stored_preferences(tx: Tx, user_id: int) -> tuple[Mapping[str, Any] | None, Mapping[str, Any] | None]:
    """What the app wrote, and what the reader chose."""
    row = tx.row(_STORED, user=user_id)
    return (row.app, row.own) if row else (None, None)


def language_of(tx: Tx, user_id: int) -> Language:
    return languages_of(tx, [user_id])[user_id]


def languages_of(tx: Tx, user_ids: Collection[int]) -> dict[int, Language]:
    stored = {id: in_effect(app, own) for id, app, own in tx.rows(_OF_MANY, users=user_ids)} if user_ids else {}
    return {id: language_for(stored.get(id, DEFAULTS)["locale"]) for id in user_ids}


def note_follows_changed(tx: Tx, user_ids: Collection[int]) -> None:
    stamps = select(users.c.id, literal(tx.now)).where(one_of(users.c.id, user_ids))
    insert = tx.upsert(preferences).from_select(["user_id", "follows_changed_at"], stamps)
    tx.send(insert.on_conflict_do_update(index_elements=["user_id"], set_={"follows_changed_at": tx.now}))
    note_settings_changed(tx, user_ids)


def follows_changed_at(tx: Tx, user_id: int) -> float:
    return float(tx.scalar(select(preferences.c.follows_changed_at).filter_by(user_id=user_id)) or 0)


def _store(tx: Tx, column: Author, values: Mapping[int, Any]) -> None:
    insert = tx.upsert(preferences)
    upsert = insert.on_conflict_do_update(index_elements=["user_id"], set_={column: insert.excluded[column]})
    tx.execute_many(upsert, [{"user_id": id, column: value} for id, value in values.items()])
