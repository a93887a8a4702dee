"""Lists of users and of their memberships, newest first."""

from sqlalchemy import Text, func, select
from typing_extensions import TypedDict

from hub_core.db.transaction import Tx
from hub_core.db.word_search import has_words
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.tables import entities, memberships, users
from hub_core.entities.tree import id_of_user
from hub_core.fields import USER_PREFIX, SearchText
from hub_core.paging import Listing, Window, fetch_page
from subscriptions.follows.tables import follows
from subscriptions.users.accounts import User, user_json
from subscriptions.users.memberships import Membership
from subscriptions.users.people import load_people

_ID = func.substr(entities.c.key, len(USER_PREFIX) + 1, type_=Text)
_IDS = select(_ID.label("id")).join_from(users, entities, entities.c.id == users.c.id)
_m = memberships.c
_MEMBERSHIPS = (
    select(entities.c.key, _m.roles, follows.c.as_member)
    .join_from(memberships, entities, entities.c.id == _m.entity_id)
    .outerjoin(follows, (follows.c.user_id == _m.user_id) & (follows.c.entity_id == _m.entity_id))
)


class UserFilter(TypedDict, total=False):
    q: SearchText


def list_users(tx: Tx, wanted: UserFilter, window: Window) -> Listing[User]:
    query = _IDS.where(has_words(wanted.get("q", ""), _ID, users.c.name, users.c.email), is_staying(tx, users.c.id))
    rows, cursor = fetch_page(tx, query, users.c.id, window)
    people = load_people(tx, [row.position for row in rows])
    return Listing([user_json(row.id, people[row.position]) for row in rows], cursor)


def list_memberships(tx: Tx, user: str, window: Window) -> Listing[Membership]:
    query = _MEMBERSHIPS.where(_m.user_id == id_of_user(tx, user), is_staying(tx, _m.entity_id))
    rows, cursor = fetch_page(tx, query, _m.entity_id, window)
    return Listing(
        [{"user": user, "entity": row.key, "roles": row.roles, "follow": bool(row.as_member)} for row in rows], cursor
    )
