"""Makes an entity's members those of the app's list. It compares without a lock, and writes only what differs."""

import asyncio
import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, NamedTuple, Required
from weakref import WeakValueDictionary

from pydantic import with_config
from sqlalchemy import Text, bindparam, cast, select
from typing_extensions import TypedDict

from hub_core.db.database import Database
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import refuse_being_deleted
from hub_core.entities.editor import Editor
from hub_core.entities.tables import entities, former_keys, memberships
from hub_core.entities.tree import Tree
from hub_core.errors import Invalid, Renamed, in_row, within
from hub_core.fields import EXACT, USER_PREFIX, Shown, UserId
from subscriptions.follows.tables import follows
from subscriptions.users.memberships import MembershipFields, change_memberships, with_defaults

MAX_MEMBERS = 200_000
MAX_MEMBERS_BYTES = 16 * 2**20
CHANGES_IN_A_COMMIT = 2000
_MOST_ROUNDS = 3

_m = memberships.c
_STORED = (
    # Roles are read as text, since few lists differ and each need be parsed only once.
    select(entities.c.key, cast(_m.roles, Text), follows.c.as_member)
    .join_from(memberships, entities, entities.c.id == _m.user_id)
    .outerjoin(follows, (follows.c.user_id == _m.user_id) & (follows.c.entity_id == _m.entity_id))
    .where(_m.entity_id == bindparam("entity"))
)
_FORMER_USERS = select(former_keys.c.key).where(former_keys.c.key.startswith(USER_PREFIX))
# Two syncs of one entity would undo each other's steps.
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


@with_config(EXACT)
class ListedMember(MembershipFields, total=False):
    user: Required[UserId]


class MemberChanges(TypedDict):
    added: int
    changed: Annotated[int, Shown(description="Members whose `roles` or `follow` were different.")]
    removed: int


class Terms(NamedTuple):
    roles: tuple[str, ...]
    follow: bool


Wanted = Mapping[str, Terms]
"""By the user's key, in the order of the request."""


class _Difference(NamedTuple):
    is_new_entity: bool
    added: list[str]
    changed: list[str]
    removed: list[str]


def wanted_members(listed: Iterable[ListedMember]) -> Wanted:
    """Members with the same terms share them, which keeps a long list small."""
    wanted: dict[str, Terms] = {}
    shared: dict[Terms, Terms] = {}
    for index, member in enumerate(listed):
        if (key := USER_PREFIX + member["user"]) in wanted:
            raise Invalid(f"{member['user']} is listed twice", "user", index)
        fields = with_defaults(member)
        terms = Terms(tuple(dict.fromkeys(fields["roles"])), fields["follow"])
        wanted[key] = shared.setdefault(terms, terms)
    return wanted


async def sync_members(database: Database, key: str, wanted: Wanted) -> MemberChanges:
    """Whatever can be refused is found by the first comparison, before any write."""
    async with _turns.setdefault(key, asyncio.Lock()):
        first = difference = await database.read(_compare, key, wanted)
        # A rename that came meanwhile is too late to refuse the sync.
        with suppress(Renamed):
            for _ in range(_MOST_ROUNDS):
                if not any(difference):
                    break
                # Those who leave go first, so a sync that is cut short has let in no one beside them.
                user_keys = [*difference.removed, *difference.changed, *difference.added]
                for start in range(0, len(user_keys) or 1, CHANGES_IN_A_COMMIT):
                    await database.write(_apply, key, user_keys[start : start + CHANGES_IN_A_COMMIT], wanted)
                # Another process may have written since the comparison.
                difference = await database.read(_compare, key, wanted)
    return {"added": len(first.added), "changed": len(first.changed), "removed": len(first.removed)}


def _compare(tx: Tx, key: str, wanted: Wanted) -> _Difference:
    tree = Tree(tx)
    refuse_being_deleted(tree, [key])
    entity = tree.find(key)
    _refuse_former_ids(tree, wanted)
    added, changed, removed = dict(wanted), [], []
    parsed = cache(lambda roles: tuple(json.loads(roles)))
    for some in tx.execute(_STORED, entity=entity.id).partitions(CHANGES_IN_A_COMMIT) if entity else ():
        for user_key, roles, follow in some:
            if (terms := added.pop(user_key, None)) is None:
                removed.append(user_key)
            elif terms != (parsed(roles), follow):
                changed.append(user_key)
    return _Difference(entity is None, list(added), changed, removed)


def _refuse_former_ids(tree: Tree, wanted: Wanted) -> None:
    if former := wanted.keys() & tree.tx.column(_FORMER_USERS):
        index, key = next((index, key) for index, key in enumerate(wanted) if key in former)
        with in_row(index), within("user"):
            tree.find(key)


def _apply(tx: Tx, key: str, user_keys: Sequence[str], wanted: Wanted) -> None:
    editor = Editor(tx, [key, *user_keys])
    refuse_being_deleted(editor.tree, [key, *(each for each in user_keys if each in wanted)])
    entity = editor.follow_or_create(key)
    given: dict[tuple[int, int], MembershipFields] = {}
    ended = []
    for user_key in user_keys:
        if terms := wanted.get(user_key):
            given[editor.follow_or_create(user_key).id, entity.id] = {"roles": [*terms.roles], "follow": terms.follow}
        elif user := editor.tree.follow(user_key):
            ended.append((user.id, entity.id))
    editor.save()
    change_memberships(tx, given, ended)
