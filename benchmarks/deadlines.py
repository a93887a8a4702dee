"""Deadlines and records among many waiting rows, and a reminder to a big course."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from statistics import median
from typing import Any

from benchmarks.rig import Rig
from hub_core.clock import DAY, HOUR, rfc3339
from hub_core.settings import Settings

FEW, MANY, STUDENTS = 1000, 1_000_000, 50_000
ESSAY = "assignment/essay"
_NUMBERS = "WITH RECURSIVE n(i) AS (SELECT :first UNION ALL SELECT i + 1 FROM n WHERE i < :last)"
_ON_ESSAY = f"FROM n, entities WHERE key = '{ESSAY}'"
_TASKS = f"""{_NUMBERS}
INSERT INTO tasks (lane, state, type, entity_id, priority, subject, run_at, due_at, created_at, updated_at)
SELECT '1:deadline_reminder', 'scheduled', 'deadline_reminder', id, 1, 'other:' || i, :later + i, :later + i, 0, 0
{_ON_ESSAY}"""
_RECORDS = f"""{_NUMBERS}
INSERT INTO records (name, user_id, entity_id, type, started, state, created_at, next_at, history)
SELECT 'seeded-' || i, 1000 + i, id, 'vote', 0, 'pending', :later - {DAY}, :later, '[]' {_ON_ESSAY}"""


def _seed(rig: Rig, statement: str, first: int, last: int) -> None:
    with closing(sqlite3.connect(Settings(data_dir=rig.data_dir).sqlite_file, timeout=30)) as database:
        database.execute("PRAGMA cache_size = -200000")
        database.execute(statement, {"first": first, "last": last, "later": time.time() + DAY})
        database.commit()
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def _milliseconds(call: Awaitable[Any]) -> float:
    start = time.perf_counter()
    await call
    return 1000 * (time.perf_counter() - start)


async def _among_few_and_many(rig: Rig, statement: str, call: Callable[[int], Awaitable[Any]]) -> str:
    costs = []
    for first, last in ((1, FEW), (FEW + 1, MANY)):
        await asyncio.to_thread(_seed, rig, statement, first, last)
        costs.append(median([await _milliseconds(call(first + n)) for n in range(100)]))
    return f"{costs[0]:.1f} ms among {FEW:,}, {costs[1]:.1f} ms among {MANY:,}: {costs[1] / costs[0]:.2f} times"


async def move_deadline(rig: Rig) -> str:
    def move(minutes: int) -> Awaitable[Any]:
        deadline = {"due_at": rfc3339(time.time() + 9 * DAY + 60 * minutes), "remind_before": ["P1D", "PT1H"]}
        return rig.api("PUT", f"/deadlines/review/{ESSAY}", deadline | {"actions": ["drop_outstanding_reviews"]})

    await move(0)
    return await _among_few_and_many(rig, _TASKS, move)


async def waiting_records(rig: Rig) -> str:
    """Adding a record under a rule."""
    await rig.api("PUT", f"/reminders/vote/{ESSAY}", {"after": ["P1D"]})
    record = {"user": "ann", "entity": ESSAY, "type": "vote"}
    return await _among_few_and_many(rig, _RECORDS, lambda n: rig.api("PUT", f"/records/{n}", record))


async def course_reminder(rig: Rig) -> str:
    """Also what the reminder costs an event that is posted meanwhile."""
    for first in range(0, STUDENTS, 1000):
        students = [{"id": f"s{n}", "email": f"s{n}@example.org"} for n in range(first, first + 1000)]
        await rig.api("POST", "/users", [each | {"memberships": [ESSAY]} for each in students])
    rig.mails.expect(STUDENTS)
    start = time.perf_counter() + 1
    deadline = {"due_at": rfc3339(time.time() + HOUR + 1), "remind_before": ["PT1H"]}
    await rig.api("PUT", f"/deadlines/submission/{ESSAY}", deadline)
    done, waits = asyncio.create_task(rig.mails.complete()), []
    while not done.done():
        waits.append(await _milliseconds(rig.api("POST", "/events", {"sender": "project/other"})))
        await asyncio.sleep(0.05)
    await done
    rate, first_mail = STUDENTS / (rig.mails.last - start), 1000 * (rig.mails.first - start)
    return (
        f"{STUDENTS:,} at {rate:,.0f}/s, the first after {first_mail:.0f} ms; slowest other write {max(waits):.0f} ms"
    )


ALL = [move_deadline, waiting_records, course_reminder]
