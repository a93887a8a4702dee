"""Deadlines as the app and managers write and read them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field, with_config
from sqlalchemy import bindparam, select
from typing_extensions import TypedDict

from hub.deadlines.tables import Action, deadlines, extensions
from hub.deadlines.timers import replan, triggers_of
from hub_core.audit import EXTENSION_CHANGED, SYSTEM, Entry, audit, audit_all
from hub_core.clock import rfc3339
from hub_core.db.deletion import Going, deletion_hook
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.editor import ensure_entities
from hub_core.entities.tables import users
from hub_core.entities.tree import Entity, Tree
from hub_core.errors import Invalid, NotFound
from hub_core.fields import EXACT, MAX_BATCH, USER_PREFIX, EntityKey, Identifier, Moment, Span
from hub_core.paging import Listing, Window, fetch_page
from hub_core.phrases.phrase import phrase
from hub_core.times import Duration, Time, iso_duration, parse_time

MAX_REMINDERS = 10
_NAMED = select(deadlines).filter_by(entity_id=bindparam("entity"), name=bindparam("name"))
_EXTENSIONS = select(extensions).where(one_of(extensions.c.deadline_id, "deadlines"))

# Cut to what an answer shows, so that saving an answer again moves nothing.
_Due = Annotated[Time, AfterValidator(lambda instant: parse_time(rfc3339(instant)))]


@with_config(EXACT)
class DeadlineFields(TypedDict, total=False):
    due_at: _Due
    remind_before: Annotated[list[Duration], Field(max_length=MAX_REMINDERS)]
    extensions: Annotated[dict[Identifier, _Due], Field(max_length=MAX_BATCH)]
    actions: Annotated[list[Action], Field(max_length=MAX_BATCH)]


class Deadline(TypedDict):
    name: str
    entity: EntityKey
    due_at: Moment
    remind_before: list[Span]
    extensions: dict[str, Moment]
    actions: list[Action]


def find_deadline(tx: Tx, entity_id: int, name: str) -> Row | None:
    return tx.row(_NAMED, entity=entity_id, name=name)


def require_deadline(tree: Tree, name: str, key: str) -> Row:
    if deadline := find_deadline(tree.tx, tree.require(key).id, name):
        return deadline
    raise NotFound(f"{key} has no deadline {name}")


def describe_deadline(tx: Tx, name: str, key: str) -> Deadline:
    tree = Tree(tx)
    return _described(tree, [require_deadline(tree, name, key)])[0]


def list_deadlines(tx: Tx, key: str, window: Window) -> Listing[Deadline]:
    tree = Tree(tx)
    rows, cursor = fetch_page(tx, select(deadlines).filter_by(entity_id=tree.require(key).id), deadlines.c.id, window)
    return Listing(_described(tree, rows), cursor)


def save_deadline(tx: Tx, by: str, name: str, key: str, fields: DeadlineFields) -> Deadline:
    given = fields.get("extensions", {})
    entity, *users = ensure_entities(tx, key, *(USER_PREFIX + user for user in given))
    old = find_deadline(tx, entity.id, name)
    if old is None and "due_at" not in fields:
        raise Invalid("is required for a new deadline", "due_at")
    had = _extensions_of(tx, [old.id])[old.id] if old else {}
    has = {user.id: at for user, at in zip(users, given.values(), strict=True)} if "extensions" in fields else had
    merged: dict[str, Any] = {**(old._asdict() if old else {"remind_before": [], "actions": []}), **fields}
    values = {
        "due_at": merged["due_at"],
        "remind_before": sorted(set(merged["remind_before"]), reverse=True),
        "actions": list(dict.fromkeys(merged["actions"])),
    }
    if old is None or has != had or any(getattr(old, column) != value for column, value in values.items()):
        if old:
            write: Any = deadlines.update().filter_by(id=old.id).values(revision=old.revision + 1)
        else:
            write = deadlines.insert().values(entity_id=entity.id, name=name, revision=0)
        new = tx.execute(write.values(updated_at=tx.now, **values).returning(deadlines)).one()
        _apply(tx, by, entity, old, new, had, has)
    return describe_deadline(tx, name, key)


def delete_deadline(tx: Tx, by: str, name: str, key: str) -> None:
    tree = Tree(tx)
    old = require_deadline(tree, name, key)
    tx.execute(deadlines.delete().filter_by(id=old.id))
    _apply(tx, by, tree[old.entity_id], old, None, _extensions_of(tx, [old.id])[old.id], {})


@deletion_hook
def cancel_tasks_of_extensions(tx: Tx, going: Going) -> None:
    """A task that served only the deleted users goes too."""
    theirs = select(extensions.c.deadline_id).where(one_of(extensions.c.user_id, going[users]))
    found = tx.rows(select(deadlines).where(deadlines.c.id.in_(theirs), ~one_of(deadlines.c.id, going[deadlines])))
    had = _extensions_of(tx, [deadline.id for deadline in found])
    for deadline in found:
        times = had[deadline.id]
        left = [at for id, at in times.items() if id not in going[users]]
        replan(
            tx, SYSTEM, deadline, triggers_of(deadline, times.values()), triggers_of(deadline, left), deadline.due_at
        )


def _apply(
    tx: Tx,
    by: str,
    entity: Entity,
    old: Row | None,
    new: Row | None,
    had: Mapping[int, float],
    has: Mapping[int, float],
) -> None:
    """Store the extensions, audit the change and have the tasks follow it."""
    deadline = new or old
    assert deadline
    before, after = (_terms(each) if each else None for each in (old, new))
    if before != after:
        action = "changed" if old and new else "created" if new else "deleted"
        audit(tx, by, action, phrase("deadline", name=deadline.name), entity.id, before=before, after=after)
    if changed := sorted(id for id in had.keys() | has.keys() if had.get(id) != has.get(id)):
        tx.execute(extensions.delete().filter_by(deadline_id=deadline.id).where(one_of(extensions.c.user_id, changed)))
        rows = [{"deadline_id": deadline.id, "user_id": id, "due_at": has[id]} for id in changed if id in has]
        tx.insert(extensions, rows)
    entries = []
    for user in Tree(tx).existing(changed):
        before, after = (
            {"deadline": deadline.name, "due_at": rfc3339(times[user.id])} if user.id in times else None
            for times in (had, has)
        )
        entries.append(Entry(EXTENSION_CHANGED, user.key, entity.id, None, before, after))
    audit_all(tx, by, entries)
    planned = triggers_of(old, had.values()) if old else set()
    replan(tx, by, deadline, planned, triggers_of(new, has.values()) if new else set(), old.due_at if old else None)


def _extensions_of(tx: Tx, deadline_ids: Collection[int]) -> defaultdict[int, dict[int, float]]:
    found: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for row in tx.rows(_EXTENSIONS, deadlines=deadline_ids):
        found[row.deadline_id][row.user_id] = row.due_at
    return found


def _terms(deadline: Row) -> dict[str, Any]:
    return {
        "due_at": rfc3339(deadline.due_at),
        "remind_before": [iso_duration(each) for each in deadline.remind_before],
        "actions": deadline.actions,
    }


def _described(tree: Tree, rows: Collection[Row]) -> list[Deadline]:
    extended = _extensions_of(tree.tx, [row.id for row in rows])
    tree.load(id for times in extended.values() for id in times)
    return [
        {
            "name": row.name,
            "entity": tree[row.entity_id].key,
            "due_at": rfc3339(row.due_at),
            "remind_before": [iso_duration(each) for each in row.remind_before],
            "actions": row.actions,
            "extensions": {tree[id].name: rfc3339(at) for id, at in extended[row.id].items()},
        }
        for row in rows
    ]
