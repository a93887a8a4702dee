"""A reader's own settings for all their mail, and for their feeds."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from hub_core.db.transaction import Tx
from hub_core.fields import USER_PREFIX
from hub_core.links import Links
from hub_core.signing import Signer
from hub_core.user_tokens import feed_token
from mail_dispatch.suppression import suppressed_among
from subscriptions.preferences import change_preferences, in_effect, stored_preferences
from subscriptions.readers import Reader

_NO_QUIET_HOURS = {"from": "00:00", "to": "00:00"}


class Profile(NamedTuple):
    personal_feed_url: str
    calendar_url: str
    is_bouncing: bool


def personal_feed_url(tx: Tx, signer: Signer, links: Links, reader: Reader) -> str:
    return links.feed(USER_PREFIX + reader.user, token=feed_token(tx, signer, reader.id, reader.id))


def read_profile(tx: Tx, signer: Signer, links: Links, reader: Reader) -> Profile:
    is_bouncing = bool(reader.email and suppressed_among(tx, [reader.email]))
    calendar_url = links.calendar(USER_PREFIX + reader.user, feed_token(tx, signer, reader.id, reader.id))
    return Profile(personal_feed_url(tx, signer, links, reader), calendar_url, is_bouncing)


def quiet_hours_in(preferences: Mapping[str, Any]) -> Mapping[str, str] | None:
    hours: Mapping[str, str] | None = preferences["quiet_hours"]
    return hours if hours and hours["from"] != hours["to"] else None


def save_own_preferences(tx: Tx, user_id: int, wanted: Mapping[str, Any]) -> None:
    """Only what differs becomes the reader's own choice, so the app can still keep the rest up to date."""
    current = in_effect(*stored_preferences(tx, user_id))
    current = {**current, "quiet_hours": quiet_hours_in(current)}
    changes = {name: value for name, value in wanted.items() if value != current[name]}
    if "quiet_hours" in changes:
        changes["quiet_hours"] = changes["quiet_hours"] or _NO_QUIET_HOURS
    change_preferences(tx, "own", {user_id: changes} if changes else {})
