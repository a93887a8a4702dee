"""Users, loaded in bulk with all that it takes to decide what they are sent."""

from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import IS_ANY_MARKED, going_among
from hub_core.entities.members import memberships_among
from hub_core.entities.tables import users
from hub_core.i18n.language import Language
from hub_core.i18n.registry import language_for
from subscriptions.destinations import Destination, destinations
from subscriptions.follows.store import Follow, follows_among
from subscriptions.preferences.store import in_effect
from subscriptions.preferences.tables import preferences

_PEOPLE = (
    select(users.c.id, users.c.name, users.c.email, users.c.address_generation, preferences.c.app, preferences.c.own)
    .add_columns(*destinations.c["address", "channel", "id", "label", "service"], users.c.token_generation)
    .add_columns(IS_ANY_MARKED)
    .outerjoin_from(users, preferences, preferences.c.user_id == users.c.id)
    .outerjoin(destinations, destinations.c.user_id == users.c.id)
    .where(one_of(users.c.id, "ids"))
)


@dataclass(slots=True)
class Person:
    id: int
    name: str | None
    email: str | None
    preferences: Mapping[str, Any]
    follows: Mapping[int, Follow]
    member_of: Set[int]
    address_generation: int = 0
    elsewhere: tuple[Destination, ...] = ()
    """Their destinations on other channels than mail."""
    token_generation: int = 0

    @property
    def mail(self) -> Destination:
        return Destination(self.email)

    @property
    def destinations(self) -> tuple[Destination, ...]:
        return Destination(self.email), *self.elsewhere

    def destination(self, id: int) -> Destination:
        """One that has been removed has no address."""
        return next((each for each in self.elsewhere if each.id == id), Destination(None, "", id)) if id else self.mail

    @property
    def language(self) -> Language:
        return language_for(self.preferences["locale"])


def zone_of(person: Person) -> str:
    return person.preferences["timezone"] or "UTC"


def load_people(
    tx: Tx, ids: Collection[int], *, followed: Collection[int] = (), member_of: Collection[int] = ()
) -> dict[int, Person]:
    """Those of the ids that are users, with their follows and memberships among the given entities only.

    One who is being deleted has no addresses, and so is sent nothing.
    """
    follows = follows_among(tx, ids, followed)
    memberships = memberships_among(tx, ids, member_of)
    people: dict[int, Person] = {}
    rows = tx.rows(_PEOPLE, ids=ids)
    for id, name, email, generation, app, own, address, channel, destination_id, label, service, tokens, _ in rows:
        if id not in people:
            people[id] = Person(
                id, name, email, in_effect(app, own), follows[id], memberships[id], generation, (), tokens
            )
        if destination_id:
            people[id].elsewhere += (Destination(address, channel, destination_id, label, service),)
    for id in going_among(tx, rows):
        people[id].email, people[id].elsewhere = None, ()
    return people
