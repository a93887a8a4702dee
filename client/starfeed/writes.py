"""The changes that a client makes at once, and an outbox after the commit. Each is harmless to repeat."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from datetime import tzinfo
from typing import Any, Unpack

from starfeed.encoding import MAX_LISTED, as_json, batches, path_of, with_query
from starfeed.shapes import (
    DeadlineFields,
    Entity,
    EntityFields,
    EventTexts,
    Member,
    MemberFields,
    StarFields,
    User,
    UserFields,
)


class Writes(ABC):
    @abstractmethod
    def _write(self, method: str, target: str, body: bytes | None = None) -> object: ...

    @abstractmethod
    def _post_batches(self, target: str, batches: Iterable[list[bytes]]) -> object: ...

    def _zone(self) -> tzinfo | None:
        """That of naive times. Unless a framework says, they may be local or UTC, so the hub refuses them."""
        return None

    def correct(self, event_id: str, **fields: Unpack[EventTexts]) -> None:
        """Change an event's text. No one is told again."""
        self._put(path_of("events", event_id), fields)

    def retract(self, event_id: str) -> None:
        self._write("DELETE", path_of("events", event_id))

    def put_entity(self, key: str, **fields: Unpack[EntityFields]) -> None:
        self._put(path_of("entities", key), fields)

    def put_entities(self, entities: Iterable[Entity]) -> None:
        """Any number, in as few requests as the limits allow. Each request is all or nothing."""
        self._post_batches("/entities", batches(entities))

    def delete_entity(self, key: str, *, recursive: bool = False, keep_events: bool = False) -> None:
        self._write("DELETE", with_query(path_of("entities", key), recursive=recursive, keep_events=keep_events))

    def put_user(self, user: str, **fields: Unpack[UserFields]) -> None:
        self._put(path_of("users", user), fields)

    def put_users(self, users: Iterable[User], *, replace: bool = False) -> None:
        """In requests like `put_entities`. With `replace`, each given `stars` or `memberships` is the whole list."""
        # The hub also counts what a replacement removes.
        most_listed = MAX_LISTED // 2 if replace else MAX_LISTED
        self._post_batches(with_query("/users", replace=replace), batches(users, most_listed))

    def delete_user(self, user: str, *, recursive: bool = False) -> None:
        self._write("DELETE", with_query(path_of("users", user), recursive=recursive))

    def add_member(self, key: str, user: str, **fields: Unpack[MemberFields]) -> None:
        self._put(path_of("users", user, "memberships", key), fields)

    def set_members(self, key: str, members: Iterable[str | Member]) -> object:
        """Whoever is not listed leaves."""
        if isinstance(members, str):
            raise TypeError(f"members must be a list, not the string {members!r}")
        listed = [{"user": each} if isinstance(each, str) else each for each in members]
        return self._write("PUT", path_of("members", key), as_json(listed))

    def remove_member(self, key: str, user: str) -> None:
        self._write("DELETE", path_of("users", user, "memberships", key))

    def star(self, key: str, user: str, **fields: Unpack[StarFields]) -> None:
        self._put(path_of("users", user, "stars", key), fields)

    def unstar(self, key: str, user: str) -> None:
        self._write("DELETE", path_of("users", user, "stars", key))

    def put_deadline(self, key: str, name: str, **fields: Unpack[DeadlineFields]) -> None:
        self._put(path_of("deadlines", name, key), fields)

    def delete_deadline(self, key: str, name: str) -> None:
        self._write("DELETE", path_of("deadlines", name, key))

    def revoke_links(self, user: str) -> None:
        """End the user's widget tokens, feed tokens and sign-ins."""
        self._write("DELETE", path_of("users", user, "links"))

    def _put(self, path: str, body: Any) -> None:
        self._write("PUT", path, as_json(body, self._zone()))
