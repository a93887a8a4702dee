"""Events that wait for their time or for an approval. Each is kept as it was posted, so nothing of it applies yet."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Index,
    LargeBinary,
    Table,
    Text,
    bindparam,
    exists,
    false,
    literal,
    or_,
    select,
)

from feeds.tables import feed_items, spent_event_ids
from hub.events.held_titles import task_title
from hub.events.input import EventInput, fingerprint, keys_in
from hub_core.audit import keys_ever_of
from hub_core.db.deletion import Going, delete_rows, deletion_hook
from hub_core.db.one_of import one_of
from hub_core.db.ownership import deleted_with, outlives
from hub_core.db.schema import Id, Instant, metadata
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tables import entities, memberships
from hub_core.entities.tree import Entity, Tree
from hub_core.fields import USER_PREFIX
from hub_core.scheduler.planning import NewTask

PUBLICATION = "publication"
_SUBJECT = "event:"

held_events = Table(
    "held_events",
    metadata,
    Column("id", Text, primary_key=True),
    Column("fingerprint", LargeBinary),
    Column("may_change_access", Boolean, nullable=False),
    # The entity that its key is limited to. Once that is deleted, the event cannot be published.
    Column("limited_to", Id, info=outlives("entities")),
    Column("retracted_at", Instant),
    Column("body", JSON, nullable=False),
    # What the sender is to lie below: "" for nothing, and null if the event leaves its parent as it is.
    Column("parent_key", Text, info=outlives("entities", hook="erase_from_held")),
    # Whether that entity's managers stand in, because the sender has no parent yet and will be theirs to read.
    Column("is_shown_to_parent", Boolean, nullable=False, server_default=false()),
    Index("held_events_by_parent", "parent_key", "is_shown_to_parent"),
)
HELD_SUBJECT = literal(_SUBJECT) + held_events.c.id

# The keys that each held event names, so that deleting an entity can take it out.
held_keys = Table(
    "held_keys",
    metadata,
    Column("event_id", Text, primary_key=True, info=deleted_with("held_events")),
    Column("key", Text, primary_key=True, info=outlives("entities", hook="erase_from_held")),
    Column("is_placeholder", Boolean, nullable=False),
    Index("held_keys_by_key", "key", "is_placeholder"),
    sqlite_with_rowid=False,
)
_IS_USED = or_(
    *(
        exists().where(column == bindparam("id"))
        for column in (feed_items.c.receiver_id, memberships.c.entity_id, entities.c.parent_id)
    )
)
_NEEDS_SENDER = (
    exists()
    .where(held_keys.c.key == bindparam("key"), held_keys.c.is_placeholder, held_events.c.id == held_keys.c.event_id)
    .where(held_events.c.limited_to.is_not_distinct_from(bindparam("limited_to")))
)
_IS_PLACEHOLDER = select(_NEEDS_SENDER & ~_IS_USED)


class Held(NamedTuple):
    id: str
    event: EventInput
    fingerprint: bytes | None
    may_change_access: bool
    has_new_sender: bool
    limited_to: int | None


def hold(tx: Tx, held: Sequence[Held]) -> None:
    """Their ids count as spent from now on, which is all that ingest needs to know of them."""
    tree = Tree(tx)
    tree.load_keys(keys_in(*[h.event for h in held if "parent" in h.event["sender"]]))
    rows = [
        {"id": h.id, "fingerprint": h.fingerprint, "may_change_access": h.may_change_access, "body": h.event}
        | {"limited_to": h.limited_to}
        | _placement(tree, h.event)
        for h in held
    ]
    keys = [
        {"event_id": h.id, "key": key, "is_placeholder": key == _placeholder_of(h)}
        for h in held
        for key in keys_in(h.event)
    ]
    tx.insert(held_events, rows)
    tx.insert(held_keys, keys)
    tx.insert(spent_event_ids, [{"id": h.id, "fingerprint": h.fingerprint or fingerprint(h.event)} for h in held])


def is_placeholder(tx: Tx, entity: Entity, limited_to: int | None) -> bool:
    """Whether it exists only as the sender of a publish key's held event. A key with that limit may still set it up."""
    fields = (entity.title, entity.url, entity.parent_id, entity.visibility, entity.exposure, entity.holder_id)
    if any(fields) or entity.is_user:
        return False
    return bool(tx.scalar(_IS_PLACEHOLDER, key=entity.key, id=entity.id, limited_to=limited_to))


def subject_of(event_id: str) -> str:
    return _SUBJECT + event_id


def event_id_in(subject: str | None) -> str | None:
    return subject.removeprefix(_SUBJECT) if subject and subject.startswith(_SUBJECT) else None


def publication_task(tree: Tree, id: str, event: EventInput) -> NewTask:
    sender = tree.require(event["sender"]["key"])
    return NewTask(PUBLICATION, sender.id, event["publish_at"], task_title(tree, event), subject_of(id))


def load_held(tx: Tx, ids: Collection[str | None]) -> dict[str | None, Row]:
    return {row.id: row for row in tx.rows(select(held_events).where(one_of(held_events.c.id, filter(None, ids))))}


@deletion_hook
def erase_from_held(tx: Tx, going: Going) -> None:
    """Publishing must not bring a deleted entity back, or reach a later one of that name."""
    keys = set(keys_ever_of(tx, going[entities]))
    naming = held_keys.delete().where(one_of(held_keys.c.key, keys)).returning(held_keys.c.event_id)
    held = load_held(tx, set(tx.column(naming))).values()
    delete_rows(tx, held_events, [row.id for row in held if row.body["sender"]["key"] in keys])
    rewrite = held_events.update().where(held_events.c.id == bindparam("event"))
    tx.execute(held_events.update().where(one_of(held_events.c.parent_key, keys)).values(parent_key=""))
    tree = Tree(tx)
    tree.load_keys(row.body["sender"]["key"] for row in held)
    tx.execute_many(rewrite, [{"event": row.id, "body": _without(tree, row.body, keys)} for row in held])


def _placement(tree: Tree, event: EventInput) -> dict[str, Any]:
    sender = event["sender"]
    if "parent" not in sender:
        return {"parent_key": None, "is_shown_to_parent": False}
    key, is_private = sender["parent"], sender.get("visibility") == "private"
    described = {party["key"]: party for party in event.get("receivers", ())}
    # The event may also make the parent, or close it. One that it makes has no members, so its own parent counts.
    while key and (party := described.pop(key, None)):
        parent = tree.find(key)
        is_private |= party.get("visibility") == "private" and not (parent and parent.visibility == "private")
        if parent is None:
            key = party.get("parent") or key
    is_new = tree.require(sender["key"]).parent_id is None
    return {"parent_key": key or "", "is_shown_to_parent": is_new and not is_private}


def _placeholder_of(held: Held) -> str | None:
    return held.event["sender"]["key"] if held.has_new_sender and not held.may_change_access else None


def _without(tree: Tree, event: dict[str, Any], keys: set[str]) -> dict[str, Any]:
    def cleared(party: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in party.items() if not (name in ("parent", "holder") and value in keys)}

    sender, stored = cleared(event["sender"]), tree.follow(event["sender"]["key"])
    if event["sender"].get("parent") in keys and not sender.get("visibility", stored and stored.visibility):
        # It was to inherit its readers from that parent, and must not fall back on a wider circle.
        sender["visibility"] = "private"
    return event | {
        "sender": sender,
        "receivers": [cleared(party) for party in event.get("receivers", ()) if party["key"] not in keys],
        "mentions": [user for user in event.get("mentions", ()) if USER_PREFIX + user not in keys],
        "actor": None if USER_PREFIX + (event.get("actor") or "") in keys else event.get("actor"),
    }
