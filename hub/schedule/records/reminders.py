"""The built-in kind of reminder: one mail a person, about their open records."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, bindparam, func, select

from hub.schedule.records.tables import IS_OPEN, noted, records
from hub.schedule.records.timing import FIRST_HAS_PASSED, Intervals
from hub.schedule.reminders.kind import RECORDS, ReminderKind, Round, Scope
from hub.schedule.reminders.message import Message
from hub.schedule.reminders.steps import STEP_SIZE, count_of
from hub_core.clock import MINUTE
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Record, Tx
from hub_core.times import iso_duration
from subscriptions.people import Person

# How long a reminder waits for the same person's other records to fall due.
_LONGEST_GATHERING = 5 * MINUTE
_c = records.c
_UPDATE = records.update().where(_c.id == bindparam("record"))


def _generate(tx: Tx, scope: Scope, memory: Any) -> Round:
    """The memory holds the intervals that the records were planned for, and the user at which that has to go on."""
    after = scope.settings.after
    replan_from = memory["replan_from"] if memory and memory["after"] == after else 0
    if replan_from is not None:
        return Round(next_at=tx.now, memory={"after": after, "replan_from": _replan(tx, scope, replan_from)})
    due = select(_c.user_id).where(_within(scope), _c.next_at <= tx.now).order_by(_c.next_at).limit(STEP_SIZE)
    reminded, changes = [], list[dict[str, Any]]()
    for user_id, own in _by_user(tx, scope, IS_OPEN, set(tx.column(due))).items():
        planned = {row.id: scope.settings.next_reminder(row.created_at, row.reminded_at) for row in own}
        send_at = _gathered(scope.settings, [at for at in planned.values() if at])
        changes += _changes(tx, scope.settings, own, planned, send_at)
        if send_at and send_at <= tx.now:
            reminded.append(user_id)
    tx.execute_many(_UPDATE, changes)
    next_at = tx.scalar(select(func.min(_c.next_at)).where(_within(scope), _c.next_at.is_not(None)))
    return Round(reminded, next_at, memory)


def _gathered(intervals: Intervals, times: Sequence[float]) -> float | None:
    """The first of the times, put off to the last of those that closely follow it."""
    if not times:
        return None
    limit = min(times) + min(intervals.after[0] / 2, _LONGEST_GATHERING)
    return max(at for at in times if at <= limit)


def _changes(
    tx: Tx, intervals: Intervals, own: Sequence[Record], planned: dict[int, float | None], send_at: float | None
) -> Iterator[dict[str, Any]]:
    for row in own:
        state, history, reminded_at, next_at = row.state, row.history, row.reminded_at, planned[row.id]
        passed = intervals.last_passed(row.created_at, tx.now)
        if state == "pending" and passed is not None:
            state, history = "active", noted(history, tx.now, "active", FIRST_HAS_PASSED)
        is_due = next_at is not None and next_at <= tx.now
        if send_at and send_at > tx.now:
            next_at = send_at if is_due else next_at
        elif is_due:
            history = noted(history, tx.now, "reminded", f"Still open {iso_duration(passed or 0)} after its creation")
            reminded_at, next_at = tx.now, intervals.next_reminder(row.created_at, tx.now)
        elif send_at and state == "active":
            history = noted(history, tx.now, "reminded", "Listed with another record that fell due")
        yield {"record": row.id, "state": state, "history": history, "reminded_at": reminded_at, "next_at": next_at}


def _replan(tx: Tx, scope: Scope, after: int) -> int | None:
    ids = _users(tx, scope, IS_OPEN, after)
    rows = select(_c.id, _c.created_at, _c.reminded_at).where(_within(scope), IS_OPEN, one_of(_c.user_id, ids))
    plans = [{"record": id, "next_at": scope.settings.next_reminder(*times)} for id, *times in tx.rows(rows)]
    tx.execute_many(_UPDATE, plans)
    return ids[-1] if len(ids) == STEP_SIZE else None


def _audience(tx: Tx, scope: Scope, after: int) -> Sequence[int]:
    return _users(tx, scope, _listed(scope), after)


def _note_reminded_now(tx: Tx, scope: Scope, user_ids: Sequence[int]) -> None:
    rows = [row for own in _by_user(tx, scope, _listed(scope), user_ids).values() for row in own]
    why = "A manager or the app asked for it"
    tx.execute_many(
        _UPDATE, [{"record": row.id, "history": noted(row.history, tx.now, "reminded", why)} for row in rows]
    )


def _messages(tx: Tx, scope: Scope, people: Sequence[Person]) -> list[Message | None]:
    listed, where = _by_user(tx, scope, _listed(scope), [person.id for person in people]), scope.entity.label

    def message(own: Sequence[Record]) -> Message:
        return Message(
            subject=f"Reminder: {count_of(len(own), 'open item')} in {where}",
            text=f"You have not yet finished {'this' if len(own) == 1 else 'these'} in {where}:",
            because=f"you have something open in {where}",
            items=[(row.title or row.type, row.url) for row in own],
            url=scope.entity.url,
        )

    return [message(listed[person.id]) if person.id in listed else None for person in people]


def _within(scope: Scope) -> ColumnElement[bool]:
    return (_c.entity_id == scope.entity.id) & (_c.type == scope.type)


def _listed(scope: Scope) -> ColumnElement[bool]:
    return _c.state == "active" if scope.settings else IS_OPEN


def _users(tx: Tx, scope: Scope, which: ColumnElement[bool], after: int) -> Sequence[int]:
    users = select(_c.user_id).distinct().where(_within(scope), which, _c.user_id > after)
    return tx.column(users.order_by(_c.user_id).limit(STEP_SIZE))


def _by_user(tx: Tx, scope: Scope, which: ColumnElement[bool], user_ids: Collection[int]) -> dict[int, list[Record]]:
    found = defaultdict(list)
    rows = tx.rows(select(records).where(_within(scope), which, one_of(_c.user_id, user_ids)))
    # Sorted here, since an ORDER BY could tempt the planner to walk all the entity's records.
    for row in sorted(rows, key=lambda row: row.id):
        found[row.user_id].append(row)
    return found


OPEN_RECORDS = ReminderKind(
    name=RECORDS,
    label="Open records",
    settings=Intervals,
    generator=_generate,
    audience=_audience,
    messages=_messages,
    on_reminded_now=_note_reminded_now,
)
