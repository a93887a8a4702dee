"""Users, loaded in bulk with all that it takes to decide on their mail."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

from sqlalchemy import exists, func, select

from hub_core.addresses import comparable
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.members import memberships_among
from hub_core.entities.tables import users
from mail_dispatch.suppression import suppressed_among, suppressions
from subscriptions.follows import Follow, follows_among
from subscriptions.preferences import in_effect
from subscriptions.tables import preferences

_PEOPLE = (
    select(users.c.id, users.c.name, users.c.email, preferences.c.app, preferences.c.own)
    .outerjoin_from(users, preferences, preferences.c.user_id == users.c.id)
    .where(one_of(users.c.id, "ids"))
)
_FREQUENCY = func.coalesce(*(preferences.c[author]["email_frequency"].as_string() for author in ("own", "app")))
_IS_SUPPRESSED = exists().where(suppressions.c.address == users.c.folded_email).label("is_suppressed")
# The addresses come as lines of one text, since a row for each would cost more than all the rest.
_WILLING = (
    _PEOPLE.with_only_columns(_IS_SUPPRESSED, func.aggregate_strings(users.c.email, "\n"))
    .where(users.c.email.is_not(None), _FREQUENCY.is_distinct_from("off"))
    .group_by("is_suppressed")
)
_COUNTED_AT_ONCE = 10_000


@dataclass(slots=True)
class Person:
    id: int
    name: str | None
    email: str | None
    preferences: Mapping[str, Any]
    follows: Mapping[int, Follow]
    member_of: Set[int]


def load_people(
    tx: Tx, ids: Collection[int], *, followed: Collection[int] = (), member_of: Collection[int] = ()
) -> dict[int, Person]:
    """Those of the ids that are users, with their follows and memberships among the given entities only."""
    follows = follows_among(tx, ids, followed)
    memberships = memberships_among(tx, ids, member_of)
    return {
        id: Person(id, name, email, in_effect(app, own), follows[id], memberships[id])
        for id, name, email, app, own in tx.rows(_PEOPLE, ids=ids)
    }


def count_reachable(tx: Tx, ids: Sequence[int]) -> int:
    """How many of them have a working address, and have not switched mail off."""
    count, foreign = 0, list[str]()
    for start in range(0, len(ids), _COUNTED_AT_ONCE):
        for is_suppressed, lines in tx.rows(_WILLING, ids=ids[start : start + _COUNTED_AT_ONCE]):
            addresses = lines.split("\n")
            # The database can bring only an ASCII address into the form that suppressions have.
            count += 0 if is_suppressed else sum(map(str.isascii, addresses))
            foreign += [address for address in addresses if not address.isascii()]
    dead = suppressed_among(tx, foreign)
    return count + sum(comparable(address) not in dead for address in foreign)
