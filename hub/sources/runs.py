"""The record of a source's runs, be they polls or things posted to it."""

from sqlalchemy import bindparam

from hub.event_input import EventInput
from hub.publish import publish_own
from hub.sources.tables import sources
from hub_core.db.transaction import Tx

_c = sources.c
_RAN = sources.update().where(_c.id == bindparam("source")).values(runs=_c.runs + 1)
_WORKED = _RAN.values(failures=0, events=_c.events + bindparam("count"))
_FAILED = _RAN.values(failures=_c.failures + 1, errors=_c.errors + 1)


def record_success(
    tx: Tx, source_id: int, events: list[EventInput], problem: str | None = None, **more: object
) -> None:
    """Publish the events. `more` are other columns to set."""
    if events:
        publish_own(tx, events)
    error = {"last_error": problem, "last_error_at": tx.now if problem else None}
    tx.execute(_WORKED, source=source_id, count=len(events), last_run_at=tx.now, **error, **more)


def record_events(tx: Tx, source_id: int, events: list[EventInput]) -> None:
    """Publish events that came between polls, and so say nothing of how the polls are going."""
    if events:
        publish_own(tx, events)
        tx.execute(sources.update().filter_by(id=source_id).values(events=_c.events + len(events)))


def record_failure(tx: Tx, source_id: int, cause: str) -> None:
    tx.execute(_FAILED, source=source_id, last_run_at=tx.now, last_error=cause, last_error_at=tx.now)
