"""Deadlines and records among many waiting rows, and a reminder to a big course."""

import time
from collections.abc import Awaitable, Callable
from statistics import median
from typing import Any

from benchmarks.rig import Rig
from benchmarks.samples import readers
from benchmarks.seeding import NUMBERS, entity_id, fill
from benchmarks.timing import meanwhile, milliseconds, times
from hub_core.clock import DAY, HOUR, rfc3339

_FEW = 1000
_ESSAY = "assignment/essay"
_TASKS = f"""{NUMBERS}
INSERT INTO tasks (lane, state, type, entity_id, priority, subject, run_at, due_at, created_at, updated_at)
SELECT '1:deadline_reminder', 'scheduled', 'deadline_reminder', :essay, 1, 'other:' || i, :later + i, :later + i, 0, 0
FROM n"""
_RECORDS = f"""{NUMBERS}
INSERT INTO records (name, user_id, entity_id, type, started, state, created_at, next_at, history)
SELECT 'seeded-' || i, 1000 + i, :essay, 'vote', false, 'pending', :later - {DAY}, :later, '[]' FROM n"""


async def _among_few_and_many(rig: Rig, statement: str, count: int, call: Callable[[int], Awaitable[Any]]) -> str:
    costs, many, essay = [], max(count, 2 * _FEW), await entity_id(rig, _ESSAY)
    for after, more in ((0, _FEW), (_FEW, many - _FEW)):
        await fill(rig, [statement], after, more, essay=essay, later=time.time() + DAY)
        costs.append(median([await milliseconds(call(after + n + 1)) for n in range(100)]))
    return times(f"among {_FEW:,} and {many:,}:", *costs)


async def move_deadline(rig: Rig, count: int = 1_000_000) -> str:
    def move(minutes: int) -> Awaitable[Any]:
        deadline = {"due_at": rfc3339(time.time() + 9 * DAY + 60 * minutes), "remind_before": ["P1D", "PT1H"]}
        return rig.api("PUT", f"/deadlines/review/{_ESSAY}", deadline | {"actions": ["drop_outstanding_reviews"]})

    await move(0)
    return await _among_few_and_many(rig, _TASKS, count, move)


async def waiting_records(rig: Rig, count: int = 1_000_000) -> str:
    """Adding a record under a rule."""
    await rig.api("PUT", f"/reminders/vote/{_ESSAY}", {"after": ["P1D"]})
    record = {"user": "ann", "entity": _ESSAY, "type": "vote"}
    return await _among_few_and_many(rig, _RECORDS, count, lambda n: rig.api("PUT", f"/records/{n}", record))


async def course_reminder(rig: Rig, count: int = 50_000) -> str:
    """Also what the reminder costs an event that is posted meanwhile."""
    await rig.post_all("/users", readers(_ESSAY, count, "memberships"))
    rig.mails.expect(count)
    start = time.perf_counter() + 1
    deadline = {"due_at": rfc3339(time.time() + HOUR + 1), "remind_before": ["PT1H"]}
    await rig.api("PUT", f"/deadlines/submission/{_ESSAY}", deadline)
    async with meanwhile(lambda: rig.api("POST", "/events", {"sender": "project/other"}), 0.05) as waits:
        await rig.mails.complete()
    rate, first_mail = count / (rig.mails.last - start), 1000 * (rig.mails.first - start)
    return f"{count:,} at {rate:,.0f}/s, the first after {first_mail:.0f} ms; slowest other write {max(waits):.0f} ms"


ALL = (move_deadline, waiting_records, course_reminder)
