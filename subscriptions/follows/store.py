"""How one user follows one entity: the app's star, a followed membership, and the reader's own choices."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from hub_core.db.counters import advance, read_counters
from hub_core.db.transaction import Tx
from hub_core.entities.changed_entities import note_changed
from hub_core.entities.pair_lookup import PairLookup, delete_pairs
from subscriptions.follows.tables import follows
from subscriptions.inbox_states import note_inboxes_changed
from subscriptions.preferences.store import note_follows_changed

Choices = dict[str, Any]
# Among the reader's own choices: that they have lifted the app's mute; what their star chose before they removed it;
# and the positions between which they followed until then.
UNMUTED, PUT_AWAY, FOLLOWED_BETWEEN = "unmuted", "put_away", "followed_between"


@dataclass(slots=True)
class Follow:
    starred: bool = False
    as_member: bool | None = None
    app: Choices | None = None
    own: Choices | None = None
    since_seq: int | None = None

    def copy(self) -> "Follow":
        return Follow(self.starred, self.as_member, self.app, self.own, self.since_seq)

    @property
    def is_starred(self) -> bool:
        return bool(self.own["starred"] if self.own and "starred" in self.own else self.starred)

    @property
    def is_unstarred(self) -> bool:
        """By the reader."""
        return (self.own or {}).get("starred") is False

    @property
    def is_followed(self) -> bool:
        return self.is_starred or bool(self.as_member)

    @property
    def is_muted(self) -> bool:
        """By this star itself. Whether mail comes also depends on others, which only the decision weighs."""
        return bool(self.choice("email_frequency") == "off")

    def followed_at(self, seq: int) -> bool:
        """Whether it is followed now, and was when the event at this position was posted."""
        if self.since_seq is None:
            return False
        if self.since_seq < seq:
            return True
        since, until = (self.own or {}).get(FOLLOWED_BETWEEN, (0, 0))
        return bool(since < seq <= until)

    def covers(self, update_type: str) -> bool:
        wanted = self.choice("update_types")
        return not wanted or update_type in wanted

    def choice(self, name: str) -> Any:
        if self.own and name in self.own:
            return self.own[name]
        return self.app_choice(name)

    def app_choice(self, name: str) -> Any:
        """A mute that the reader has lifted is none."""
        by_app = self.app.get(name) if self.app else None
        return None if by_app == "off" and name == "email_frequency" and self.own and UNMUTED in self.own else by_app


_FOLLOWS = PairLookup(select(follows))


def follows_among(
    tx: Tx, user_ids: Collection[int], entity_ids: Collection[int]
) -> defaultdict[int, dict[int, Follow]]:
    found: defaultdict[int, dict[int, Follow]] = defaultdict(dict)
    for user_id, entity_id, *fields in _FOLLOWS.among(tx, user_ids, entity_ids):
        found[user_id][entity_id] = Follow(*fields)
    return found


def follow_of(tx: Tx, user_id: int, entity_id: int) -> Follow:
    return follows_among(tx, [user_id], [entity_id])[user_id].get(entity_id, Follow())


@contextmanager
def editing_follows(tx: Tx, pairs: Collection[tuple[int, int]]) -> Iterator[dict[tuple[int, int], Follow]]:
    """Yield a Follow for each (user, entity), and store those that were changed. Replace choices; don't mutate them."""
    found = _FOLLOWS.among(tx, {user for user, _ in pairs}, {entity for _, entity in pairs})
    stored, nothing = {(user, entity): Follow(*fields) for user, entity, *fields in found}, Follow()
    drafts = {pair: stored.get(pair, nothing).copy() for pair in pairs}
    yield drafts
    changed = {pair: draft for pair, draft in drafts.items() if draft != stored.get(pair, nothing)}
    if not changed:
        return
    position = read_counters(tx).sequence
    delete_pairs(tx, follows, changed.keys() & stored.keys())
    rows = [
        {
            "user_id": user,
            "entity_id": entity,
            "starred": draft.starred,
            "as_member": draft.as_member,
            "app": draft.app or None,
            "own": draft.own or None,
            "since_seq": (position if draft.since_seq is None else draft.since_seq) if draft.is_followed else None,
        }
        for (user, entity), draft in changed.items()
        if draft.starred or draft.app or draft.own or draft.as_member is not None
    ]
    tx.insert(follows, rows)
    note_follows_changed(tx, {user for user, _ in changed})
    advance(tx, "audience")
    before_and_after = ((pair[0], stored.get(pair, nothing), new) for pair, new in changed.items())
    tuned = [(user, old, new) for user, old, new in before_and_after if old.app or old.own or new.app or new.own]
    if recounted := {user for user, old, new in tuned if new.choice("inbox") != old.choice("inbox")}:
        # Unread counts are cached.
        note_changed(tx, recounted)
        note_inboxes_changed(tx, recounted)


@contextmanager
def editing_follow(tx: Tx, user_id: int, entity_id: int) -> Iterator[Follow]:
    with editing_follows(tx, [(user_id, entity_id)]) as drafts:
        yield drafts[user_id, entity_id]
