"""What readers see and set of their own account. An entity that they may not read looks as if it did not exist."""

from typing import Annotated, cast

from typing_extensions import TypedDict

from hub_core.access import Viewer
from hub_core.db.transaction import Tx
from hub_core.entities.names import labels_of
from hub_core.entities.tree import Entity, Tree
from hub_core.errors import NotFound
from hub_core.fields import Name, Shown
from hub_core.i18n.registry import name_of, offered_languages
from hub_core.paging import Listing, Window
from subscriptions.follows.listing import list_follows
from subscriptions.follows.own_stars import put_own_star, tune_follow
from subscriptions.follows.stars import Star, StarChoices, StarFields, describe_star, list_stars
from subscriptions.follows.store import Follow, follow_of
from subscriptions.preferences.by_type import TypeChanges, TypeRow, change_own_cells, type_rows
from subscriptions.preferences.fields import PreferenceFields, digest_weekday
from subscriptions.preferences.store import change_preferences
from subscriptions.users.accounts import User, describe_user
from subscriptions.users.people import load_people


class TitledStar(Star):
    title: str


class OwnStar(TitledStar):
    as_member: bool
    set_by_app: StarChoices
    set_by_you: StarChoices


class OwnSettings(User):
    has_destinations: bool
    types: list[TypeRow]
    digest_day: Annotated[str, Shown(description="The name of the day on which weekly digests come.")]
    languages: Annotated[dict[str, str], Shown(description="The locales to choose from, each with its own name.")]


class FollowFilter(TypedDict, total=False):
    q: Name


def describe_self(tx: Tx, user_id: int) -> User:
    return describe_user(tx, Tree(tx)[user_id].name)


def save_self(tx: Tx, user_id: int, fields: PreferenceFields) -> User:
    change_preferences(tx, "own", {user_id: fields})
    return describe_self(tx, user_id)


def describe_settings(tx: Tx, user_id: int) -> OwnSettings:
    person = load_people(tx, [user_id])[user_id]
    locale = person.preferences["locale"]
    return {
        **describe_self(tx, user_id),
        "has_destinations": bool(person.elsewhere),
        "types": type_rows(tx, user_id),
        "digest_day": person.language.weekday(digest_weekday(person.preferences)),
        "languages": offered_languages() | ({locale: name_of(locale)} if locale else {}),
    }


def save_type_choices(tx: Tx, user_id: int, update_type: str, changes: TypeChanges) -> User:
    change_own_cells(tx, user_id, {update_type: changes})
    return describe_self(tx, user_id)


def list_readable_stars(tx: Tx, user_id: int, window: Window, starred: bool) -> Listing[TitledStar]:
    tree, items = Tree(tx), list[TitledStar]()
    viewer, step = Viewer(tree, user_id), window._replace(size=window.size + 1)
    while True:
        stars = list_stars(tx, tree[user_id].name, step, starred)
        tree.load_keys(star["entity"] for star in stars.items)
        for star in stars.items:
            if viewer.may_read_entity((entity := tree.require(star["entity"])).id):
                if len(items) == window.size:
                    return Listing(items, tree.require(items[-1]["entity"]).id)
                items.append({**star, "title": entity.public_label})
        if not stars.next:
            return Listing(items, None)
        step = Window(min(2 * step.size, 1000), stars.next)


def describe_readable_star(tx: Tx, user_id: int, key: str) -> OwnStar:
    entity = readable(tx, user_id, key)
    return _own_star(entity.key, labels_of(tx, [entity])[entity.id], follow_of(tx, user_id, entity.id))


def list_readable_follows(tx: Tx, user_id: int, window: Window, search: str) -> Listing[OwnStar]:
    found = list_follows(tx, user_id, window, search, only_readable=True)
    return Listing([_own_star(key, label, follow) for _, key, label, follow in found.items if key], found.next)


def star_readable(tx: Tx, user_id: int, key: str, fields: StarFields) -> OwnStar:
    readable(tx, user_id, key)
    put_own_star(tx, user_id, key, fields)
    return describe_readable_star(tx, user_id, key)


def tune_readable(tx: Tx, user_id: int, key: str, choices: StarChoices) -> OwnStar:
    readable(tx, user_id, key)
    tune_follow(tx, user_id, key, choices)
    return describe_readable_star(tx, user_id, key)


def _own_star(key: str, title: str, follow: Follow) -> OwnStar:
    by_app = {name: value for name, value in (follow.app or {}).items() if follow.app_choice(name) is not None}
    app, own = (
        cast(StarChoices, {name: value for name, value in (layer or {}).items() if name in StarChoices.__annotations__})
        for layer in (by_app, follow.own)
    )
    star = describe_star(key, follow)
    return {**star, "title": title, "as_member": bool(follow.as_member), "set_by_app": app, "set_by_you": own}


def readable(tx: Tx, user_id: int, key: str) -> Entity:
    tree = Tree(tx)
    if (entity := tree.follow(key)) and Viewer(tree, user_id).may_read_entity(entity.id):
        return entity.unless_renamed(key)
    raise NotFound(f"there is no {key}")
