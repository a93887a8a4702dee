"""Keeps the events of a publish key within the entity that the key is limited to.

A refusal is the same for what lies outside and for what does not exist, and names only what the event named.
"""

from collections.abc import Callable, Collection, Iterable, Mapping

from sqlalchemy import bindparam, select

from hub.events.input import EventInput, KeyedEntity, keys_in
from hub_core.db.one_of import one_of, seek_each
from hub_core.entities.tables import entities, memberships
from hub_core.entities.tree import Entity, Tree
from hub_core.errors import Forbidden, within
from hub_core.fields import USER_PREFIX

_m, _e = memberships.c, entities.c
_direct = select(_m.user_id, _m.entity_id).where(one_of(_m.user_id, "users")).cte(recursive=True)
_upwards = _direct.union(
    select(_direct.c.user_id, _e.parent_id).join_from(_direct, entities, seek_each(_e.id, _direct.c.entity_id))
)
_MEMBERS_WITHIN = select(_upwards.c.user_id).where(_upwards.c.entity_id == bindparam("entity"))

Parents = Mapping[str, str | None]
"""The parents that one event gives, by the child's key."""


class KeyLimit:
    def __init__(
        self, tree: Tree, entity_id: int, events: Iterable[EventInput], is_guarded: Callable[[Entity], bool]
    ) -> None:
        """For one request. An entity that is not guarded is new, so the request may still give it a place."""
        self._tree, self._entity_id, self._is_guarded = tree, entity_id, is_guarded
        named = [user.id for key in keys_in(*events) if key.startswith(USER_PREFIX) and (user := tree.follow(key))]
        self._members: Collection[int] = (
            set(tree.tx.column(_MEMBERS_WITHIN, users=named, entity=entity_id)) if named else ()
        )

    def check(self, event: EventInput) -> None:
        """Before anything of the event is applied."""
        sender, receivers = event["sender"], event.get("receivers", ())
        parents = {party["key"]: party["parent"] for party in (sender, *receivers) if "parent" in party}
        with within("sender"):
            # A member's own feed, with its followers and its parents, is not part of the entity.
            self._require_inside(sender["key"], parents)
            self._check_party(sender, parents)
        for index, party in enumerate(receivers):
            with within(f"receivers[{index}]"):
                self._check_party(party, parents)
        if actor := event.get("actor"):
            self._require_named(USER_PREFIX + actor, parents, "actor")
        for index, user in enumerate(event.get("mentions", ())):
            self._require_named(USER_PREFIX + user, parents, f"mentions[{index}]")

    def _check_party(self, party: KeyedEntity, parents: Parents) -> None:
        self._require_named(party["key"], parents)
        if len(party) > 1 and party["key"].startswith(USER_PREFIX):
            raise Forbidden("a key that is limited to an entity cannot change a user")
        if "parent" in party:
            self._require_inside(party["parent"], parents, "parent")
            if party["parent"]:
                self._require_named(party["parent"], parents, "parent")
        if holder := party.get("holder"):
            self._require_named(holder, parents, "holder")

    def _require_named(self, key: str, parents: Parents, field: str | None = None) -> None:
        if not key.startswith(USER_PREFIX):
            self._require_inside(key, parents, field)
        elif not ((user := self._tree.follow(key)) and user.id in self._members):
            raise Forbidden(f"{key} is not a member of this key's entity, or of anything below it", field)

    def _require_inside(self, key: str | None, parents: Parents, field: str | None = None) -> None:
        if not self._will_be_inside(key, parents):
            raise Forbidden("must lie at or below this key's entity; give a new one a parent that does", field)

    def _will_be_inside(self, key: str | None, parents: Parents) -> bool:
        passed = set()
        while key and key not in passed:
            passed.add(key)
            if entity := self._tree.follow(key):
                if any(each.id == self._entity_id for each in self._tree.lineage(entity.id)):
                    return True
                if self._is_guarded(entity):
                    return False
            key = parents.get(key)
        return False
