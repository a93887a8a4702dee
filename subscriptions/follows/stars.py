"""Stars, as the app sets them. own_stars.py has what readers set themselves."""

from typing import Annotated

from pydantic import Field, with_config
from sqlalchemy import func, or_, select
from typing_extensions import TypedDict

from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.editor import ensure_entities
from hub_core.entities.tables import entities
from hub_core.entities.tree import Tree, id_of_user
from hub_core.fields import EXACT, USER_PREFIX, EntityKey, Word
from hub_core.paging import Listing, Window, fetch_page
from subscriptions.follows.store import Follow, editing_follow
from subscriptions.follows.tables import follows
from subscriptions.preferences.fields import Frequency, Push
from subscriptions.preferences.store import with_changes


@with_config(EXACT)
class StarChoices(TypedDict, total=False):
    email_frequency: Frequency | None
    update_types: Annotated[list[Word], Field(max_length=100)] | None
    push: Push | None
    inbox: bool | None


@with_config(EXACT)
class StarFields(StarChoices, total=False):
    starred: bool


class StarFilter(TypedDict, total=False):
    starred: bool


class Star(TypedDict):
    entity: EntityKey
    starred: bool
    email_frequency: Frequency | None
    update_types: list[str] | None
    push: Push | None
    inbox: bool | None


HAS_CHOICE = or_(
    *(
        layer[name].as_string().is_not(None)
        for layer in (follows.c.own, follows.c.app)
        for name in StarChoices.__annotations__
    )
)


def describe_star(key: str, follow: Follow) -> Star:
    return {
        "entity": key,
        "starred": follow.is_starred,
        "email_frequency": follow.choice("email_frequency"),
        "update_types": follow.choice("update_types"),
        "push": follow.choice("push"),
        "inbox": follow.choice("inbox"),
    }


def put_star(tx: Tx, user: str, key: str, fields: StarFields) -> Star:
    person, entity = ensure_entities(tx, USER_PREFIX + user, key)
    with editing_follow(tx, person.id, entity.id) as follow:
        follow.starred, follow.app = fields.get("starred", True), with_changes(follow.app, {**fields, "starred": None})
    return describe_star(entity.key, follow)


def delete_star(tx: Tx, user: str, key: str) -> None:
    tree = Tree(tx)
    person = tree.require(USER_PREFIX + user)
    if entity := tree.find(key):
        with editing_follow(tx, person.id, entity.id) as follow:
            follow.starred, follow.app = False, None


def list_stars(tx: Tx, user: str, window: Window, starred: bool = True) -> Listing[Star]:
    """The stars, or else the choices that were made without one."""
    c = follows.c
    is_starred = func.coalesce(c.own["starred"].as_boolean(), c.starred)
    query = (
        select(entities.c.key, c.starred, c.as_member, c.app, c.own)
        .join_from(follows, entities, entities.c.id == c.entity_id)
        .where(c.user_id == id_of_user(tx, user), is_starred if starred else ~is_starred & HAS_CHOICE)
    )
    rows, cursor = fetch_page(tx, query.where(is_staying(tx, c.entity_id)), c.entity_id, window)
    return Listing([describe_star(row.key, Follow(*row[1:5])) for row in rows], cursor)
