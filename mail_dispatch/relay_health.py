"""Pauses all mail while the relay keeps failing, so that it is probed and not hammered."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Column, Integer, Table, Text, select

from hub_core.db.schema import Id, Instant, metadata
from hub_core.db.transaction import Tx
from hub_core.outbox.outcome import Outcome, Retry

_FAILURES_BEFORE_PAUSE = 10
# Short enough that mail moves soon after the relay, or its setting, is mended.
_LONGEST_PAUSE = 25

relay_trouble = Table(
    "relay_trouble",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("failures", Integer, nullable=False),
    Column("pauses", Integer, nullable=False),
    Column("paused_until", Instant, nullable=False),
    Column("reply", Text),
)


class Trouble(NamedTuple):
    failures: int = 0
    """In a row, with no mail accepted between."""
    pauses: int = 0
    paused_until: float = 0
    reply: str | None = None


_READ = select(*(relay_trouble.c[name] for name in Trouble._fields))


def current_trouble(tx: Tx) -> Trouble:
    return Trouble(*tx.row(_READ) or ())


def note_outcomes(tx: Tx, outcomes: Iterable[Outcome], schedule: Sequence[float]) -> None:
    before = trouble = current_trouble(tx)
    healthy = Trouble()
    for outcome in outcomes:
        if outcome.retry is Retry.ENDLESS:
            trouble = trouble._replace(failures=trouble.failures + 1, reply=outcome.response)
        elif outcome.response is not None:
            trouble = healthy
    if trouble == before:
        return
    if trouble.failures >= _FAILURES_BEFORE_PAUSE and trouble.paused_until <= tx.now:
        pause = min(schedule[min(trouble.pauses, len(schedule) - 1)], _LONGEST_PAUSE)
        trouble = trouble._replace(pauses=trouble.pauses + 1, paused_until=tx.now + pause)
    tx.execute(relay_trouble.delete())
    tx.insert(relay_trouble, [{"id": 1, **trouble._asdict()}])
