"""Records as the app writes and reads them."""

from typing import Any, NotRequired

from pydantic import with_config
from sqlalchemy import bindparam, select
from typing_extensions import TypedDict

from hub.reminders.kind import RECORDS
from hub.reminders.records.history import noted
from hub.reminders.records.tables import OPEN_STATES, RecordState, records
from hub.reminders.records.timing import FIRST_HAS_PASSED, Intervals
from hub.reminders.rules import nearest_rule, run_rule_by
from hub.reminders.sending import REMINDER_MAIL
from hub_core.clock import rfc3339
from hub_core.db.counters import advance
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.editor import Editor
from hub_core.entities.tree import Tree
from hub_core.errors import Invalid, NotFound
from hub_core.fields import EXACT, USER_PREFIX, EntityKey, Identifier, Key, Moment, Title, Url
from hub_core.outbox.deliveries import deliveries
from hub_core.outbox.outcome import State
from hub_core.paging import Listing, Window, fetch_page
from subscriptions.inbox.task_items import refresh_open_inboxes, task_items

_BY_NAME = select(records).filter_by(name=bindparam("name"))
_UPDATE = records.update().where(records.c.id == bindparam("record"))
_BY_APP = "Set by the app"
_d = deliveries.c
_REMINDERS = select(_d.id, _d.created_at, _d.state, _d.reason, _d.data).where(
    _d.user_id == bindparam("user"),
    _d.kind == REMINDER_MAIL,
    _d.destination_id == 0,
    one_of(_d.via_id, "entities"),
    one_of(_d.created_at, "times"),
)


@with_config(EXACT)
class RecordFields(TypedDict, total=False):
    user: Identifier
    entity: Key
    type: Identifier
    title: Title | None
    url: Url | None
    started: bool
    state: RecordState


class RecordFilter(TypedDict, total=False):
    user: Identifier
    entity: Key
    type: Identifier
    state: RecordState


class Record(TypedDict):
    id: str
    user: str
    entity: EntityKey
    type: str
    title: str | None
    url: str | None
    started: bool
    state: RecordState
    created: Moment


class RecordMail(TypedDict):
    id: str
    state: State
    reason: str | None


class RecordStep(TypedDict):
    at: Moment
    event: str
    why: str | None
    delivery: NotRequired[RecordMail | None]


class RecordWithHistory(Record):
    history: list[RecordStep]


def save_record(tx: Tx, name: str, fields: RecordFields) -> Record:
    old = tx.row(_BY_NAME, name=name)
    if old is None and (missing := [each for each in ("user", "entity", "type") if each not in fields]):
        raise Invalid("is required for a new record", missing[0])
    row = old._asdict() if old else _blank(name, tx.now)
    keys = {"user_id": USER_PREFIX + fields["user"] if "user" in fields else None, "entity_id": fields.get("entity")}
    editor = Editor(tx, filter(None, keys.values()))
    row |= {column: editor.ensure(key).id for column, key in keys.items() if key}
    row |= {column: value for column, value in fields.items() if column in records.c}
    editor.save()
    if old is None:
        tx.insert(records, [_settled(editor.tree, row, None)])
    elif row != old._asdict() and _settled(editor.tree, row, old) != old._asdict():
        tx.execute(_UPDATE, record=row.pop("id"), **row)
        advance(tx, "audience")
    if old and row["state"] != old.state:
        refresh_open_inboxes(tx, task_items.c.user_id == row["user_id"])
    return _described(editor.tree, row)


def describe_record(tx: Tx, name: str) -> RecordWithHistory:
    row = tx.row(_BY_NAME, name=name)
    if row is None:
        raise NotFound(f"there is no record {name}")
    times = [at for at, event, _ in row.history if event == "reminded"]
    tree = Tree(tx)
    above = [entity.id for entity in tree.lineage(row.entity_id)]
    sent = tx.rows(_REMINDERS, user=row.user_id, entities=above, times=times) if times else ()
    # Of two that were queued at once, the one from the nearer entity comes last, and stays.
    by_time: dict[float, RecordMail] = {
        at: {"id": str(id), "state": state, "reason": reason}
        for id, at, state, reason, data in sorted(sent, key=lambda mail: -above.index(mail.data["entity"]))
        if data["type"] == row.type
    }
    history: list[RecordStep] = []
    for at, event, why in row.history:
        history.append({"at": rfc3339(at), "event": event, "why": why})
        if event == "reminded":
            history[-1]["delivery"] = by_time.get(at)
    return {**_described(tree, row._asdict()), "history": history}


def list_records(tx: Tx, wanted: RecordFilter, window: Window) -> Listing[Record]:
    tree = Tree(tx)
    query = select(records).filter_by(**{name: value for name, value in wanted.items() if name in records.c})
    if "user" in wanted:
        query = query.filter_by(user_id=tree.require(USER_PREFIX + wanted["user"]).id)
    if "entity" in wanted:
        query = query.filter_by(entity_id=tree.require(wanted["entity"]).id)
    query = query.where(is_staying(tx, records.c.entity_id), is_staying(tx, records.c.user_id))
    rows, cursor = fetch_page(tx, query, records.c.id, window)
    tree.load(id for row in rows for id in (row.user_id, row.entity_id))
    return Listing([_described(tree, row._asdict()) for row in rows], cursor)


def _blank(name: str, now: float) -> dict[str, Any]:
    unset = dict.fromkeys(("title", "url", "reminded_at", "next_at"))
    return {"name": name, "started": False, "state": "pending", "created_at": now, "history": [], **unset}


def _settled(tree: Tree, row: dict[str, Any], old: Row | None) -> dict[str, Any]:
    """Bring the row's state, next reminder and history into line with its rule."""
    tx, why, row["next_at"] = tree.tx, _BY_APP, None
    if row["state"] in OPEN_STATES and (rule := nearest_rule(tree, RECORDS, row["entity_id"], row["type"])):
        intervals = Intervals.model_validate(rule.settings)
        if row["state"] == "pending" and intervals.last_passed(row["created_at"], tx.now) is not None:
            row["state"], why = "active", FIRST_HAS_PASSED
        if next_at := intervals.next_reminder(row["created_at"], row["reminded_at"]):
            row["next_at"] = next_at
            run_rule_by(tx, rule, next_at)
    if old is None or old.state != row["state"]:
        row["history"] = noted(row["history"], tx.now, row["state"], why)
    if row["started"] and not (old and old.started):
        row["history"] = noted(row["history"], tx.now, "started", _BY_APP)
    return row


def _described(tree: Tree, row: dict[str, Any]) -> Record:
    return {
        "id": row["name"],
        "user": tree[row["user_id"]].name,
        "entity": tree[row["entity_id"]].key,
        "type": row["type"],
        "title": row["title"],
        "url": row["url"],
        "started": row["started"],
        "state": row["state"],
        "created": rfc3339(row["created_at"]),
    }
