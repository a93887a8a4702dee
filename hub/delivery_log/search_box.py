"""What the console finds for typed text: people, events, entities and suppressed addresses."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, select

from feeds.tables import events
from hub.delivery_log.missed_mail import Suppression, with_missed
from hub.delivery_log.search import DeliveryFilter
from hub.events.held import load_held
from hub_core.addresses import check_address, comparable
from hub_core.db.counters import read_counters
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.db.word_search import has_words
from hub_core.entities.listing import list_entities, names_of
from hub_core.entities.tables import entities, users
from hub_core.entities.tree import Entity, Tree
from hub_core.errors import Invalid
from hub_core.fields import USER_PREFIX
from hub_core.paging import Window
from mail_dispatch.suppression import describe_suppression, suppressions
from subscriptions.users.listing import list_users

MOST_OF_A_KIND = 20
_MOST_SHARING_AN_ADDRESS = 50
_EVENTS_SEARCHED = 10_000
_KEYS_COMPARED = 500
_SUPPRESSIONS = select(suppressions).where(one_of(suppressions.c.address, "addresses"))
_EVENT = select(events.c.seq).where(events.c.id == bindparam("id"))


class Match(NamedTuple):
    kind: Literal["user", "event", "entity", "suppression"]
    id: str
    label: str | None = None


def look_up(tx: Tx, text: str) -> list[Match]:
    """What has this id, key or address, or else what has these words in its name."""
    exact = _exact_matches(tx, text) if text else []
    return exact or (_matches_by_name(tx, text) if _may_be_a_name(text) else [])


def find_people(tx: Tx, typed: str) -> list[str]:
    """Their ids. By id, key or address, or else by name."""
    if not (text := typed.strip()):
        return []
    exact = _people_known_as(tx, typed) or _people_known_as(tx, text)
    if exact or not _may_be_a_name(text):
        return [each.name for each in exact]
    return [match.id for match in _people_called(tx, text)]


def event_id_of(tx: Tx, typed: str) -> str:
    """Of the event with this id, or of the only recent one with these words in its title."""
    for id in dict.fromkeys([typed, typed.strip()]):
        if _is_event(tx, id):
            return id
    titled = _events_called(tx, typed)
    return titled[0].id if len(titled) == 1 else typed.strip()


def entity_key_of(tx: Tx, typed: str) -> str:
    """Of the entity with this key or title. Anything else is refused, with what may have been meant."""
    tree, text = Tree(tx), typed.strip()
    if entity := tree.follow(typed) or tree.follow(text):
        return entity.key
    found = list_entities(tx, {"q": text}, Window(MOST_OF_A_KIND)).items
    titled = [each["key"] for each in found if (each["title"] or "").casefold() == text.casefold()]
    if len(titled) == 1:
        return titled[0]
    problem = f"Several entities are called “{text}”." if titled else f"There is no entity “{text}”."
    likely = titled or [each["key"] for each in found] or _keys_like(tx, text)
    raise Invalid(f"{problem} Did you mean {' or '.join(likely[:3])}?" if likely else problem, "entity")


def resolve_filter(tx: Tx, typed: DeliveryFilter) -> tuple[DeliveryFilter, list[str]]:
    """With the people that its `user` may mean. If that is just one, the filter has their id."""
    wanted, people = typed.copy(), find_people(tx, typed.get("user", ""))
    if len(people) == 1:
        wanted["user"] = people[0]
    if "event" in typed:
        wanted["event"] = event_id_of(tx, typed["event"])
    return wanted, people


def find_suppressions(tx: Tx, typed: Iterable[str]) -> list[Suppression]:
    rows = tx.rows(_SUPPRESSIONS, addresses=[_as_address(each) for each in typed])
    return with_missed(tx, [describe_suppression(row) for row in rows]) if rows else []


def _exact_matches(tx: Tx, text: str) -> list[Match]:
    people = _people_known_as(tx, text)
    names = names_of(tx, [each.key for each in people])
    matches = [Match("user", each.name, names.get(each.key)) for each in people]
    if not matches and find_suppressions(tx, [text]):
        matches.append(Match("suppression", text))
    tree = Tree(tx)
    if (entity := tree.follow(text)) and not (entity.is_user or tree.deletion_of(entity.id)):
        matches.append(Match("entity", entity.key, entity.title))
    if _is_event(tx, text):
        matches.append(Match("event", text))
    return matches


def _matches_by_name(tx: Tx, text: str) -> list[Match]:
    found = list_entities(tx, {"q": text}, Window(MOST_OF_A_KIND)).items
    return [
        *_people_called(tx, text),
        *(Match("entity", each["key"], each["title"]) for each in found),
        *_events_called(tx, text),
    ]


def _people_known_as(tx: Tx, text: str) -> list[Entity]:
    tree = Tree(tx)
    named = [each.id for key in (USER_PREFIX + text, text) if (each := tree.follow(key)) and each.is_user]
    having = select(users.c.id).where(users.c.comparable_email == _as_address(text))
    return tree.existing(dict.fromkeys([*named, *tx.column(having.limit(_MOST_SHARING_AN_ADDRESS))]))


def _may_be_a_name(text: str) -> bool:
    """Part of an address is a fair search, but a whole one that no one has must not lead to someone else's."""
    return bool(text) and not _as_address(text)


def _people_called(tx: Tx, text: str) -> list[Match]:
    found = list_users(tx, {"q": text}, Window(MOST_OF_A_KIND)).items
    return [Match("user", each["id"], each["name"]) for each in found]


def _events_called(tx: Tx, text: str) -> list[Match]:
    is_recent = events.c.seq > read_counters(tx).sequence - _EVENTS_SEARCHED
    titled = select(events.c.id, events.c.title).where(is_recent, has_words(text, events.c.title))
    return [Match("event", *row) for row in tx.rows(titled.order_by(events.c.seq.desc()).limit(MOST_OF_A_KIND))]


def _is_event(tx: Tx, id: str) -> bool:
    return bool(tx.row(_EVENT, id=id) or load_held(tx, [id]))


def _keys_like(tx: Tx, text: str) -> list[str]:
    """Among its neighbours in the index of keys."""
    key, keys = entities.c.key, select(entities.c.key).limit(_KEYS_COMPARED)
    before, after = keys.where(key < text).order_by(key.desc()), keys.where(key > text).order_by(key)
    return get_close_matches(text, [*tx.column(before), *tx.column(after)], cutoff=0.85)


def _as_address(text: str) -> str:
    """Empty, which matches nothing, if the text is no address."""
    try:
        return comparable(check_address(text))
    except ValueError:
        return ""
