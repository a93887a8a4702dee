"""Each poll is a run of the source's recurring task."""

import asyncio
import logging
import time
import traceback
from collections.abc import Sequence
from functools import partial

from hub.sources.credentials import without_secrets
from hub.sources.runs import Success, record_failure, record_successes
from hub.sources.source import Source, find_source, find_sources
from hub.sources.source_type import Findings, PollFailed, SourceGone, SourceType, SourceTypes
from hub.sources.tables import sources
from hub_core.clock import HOUR
from hub_core.db.transaction import Row, Tx
from hub_core.errors import Refusal, Unavailable
from hub_core.outbox.outcome import reply_text
from hub_core.scheduler.planning import cancel_tasks, move_task
from hub_core.scheduler.tables import ERROR, tasks
from hub_core.scheduler.task_run import TaskRun
from hub_core.scheduler.task_type import TaskType

log = logging.getLogger("starfeed.sources")

TaskKey = tuple[int, float]

# With more than a few polls under way, they wait for the same moment, and so share a commit.
_FEW = 10
_GATHER_SECONDS = 0.25
_LONGEST_BACKOFF = 6 * HOUR
_MOST_DOUBLINGS = 6


def poll_task_name(source_type: str) -> str:
    return f"poll_{source_type}"


def poll_task_types(types: SourceTypes) -> list[TaskType]:
    # No actions: a task that was cancelled by hand would leave its source looking alive.
    return [
        TaskType(poll_task_name(kind.name), f"Poll: {kind.label}", _Polls(kind).run, actions={})
        for kind in types.values()
        if kind.poll
    ]


def backoff(every: float, failures: int, retry_after: float) -> float:
    doubled = min(every * (1 << min(failures, _MOST_DOUBLINGS)), _LONGEST_BACKOFF)
    return max(every, doubled, retry_after)


class _Polls:
    """The polls of one type. Those that end together share their statements."""

    def __init__(self, kind: SourceType) -> None:
        self._kind = kind
        self._under_way = 0
        self._found: dict[TaskKey, Findings] = {}

    async def run(self, run: TaskRun) -> None:
        source = await run.database.read(find_source, run.task.data["source"])
        if source is None or self._kind.poll is None:
            return
        clean = partial(without_secrets, secrets=list(self._kind.secrets(source.settings)))
        self._under_way += 1
        try:
            findings = await self._kind.poll(source)
            problem = findings.problem and reply_text(clean(findings.problem))
            self._found[_key(run.task)] = findings._replace(problem=problem)
            if self._under_way > _FEW:
                await asyncio.sleep(-time.monotonic() % _GATHER_SECONDS)
            await run.commit(self._succeed)
        except Unavailable:
            raise
        except Exception as error:
            is_foreseen = isinstance(error, PollFailed | Refusal)
            cause = reply_text(clean(str(error) if is_foreseen else f"{type(error).__name__}: {error}"))
            log.warning("Source %d failed: %s", source.id, cause if is_foreseen else clean(traceback.format_exc()))
            if isinstance(error, SourceGone):
                await run.finish(lambda tx: self._pause(tx, run.task, source, f"{cause}, so the source was paused"))
            else:
                retry_after = error.retry_after if isinstance(error, PollFailed) else 0
                await run.finish(lambda tx: _fail(tx, run.task, source, cause, retry_after))
        finally:
            self._under_way -= 1
            self._found.pop(_key(run.task), None)

    def _pause(self, tx: Tx, task: Row, source: Source, cause: str) -> str:
        record_failure(tx, source.id, cause)
        self._kind.release(tx, source)
        tx.execute(sources.update().filter_by(id=source.id).values(paused=True))
        cancel_tasks(tx, tasks.c.id == task.id)
        return cause

    def _succeed(self, tx: Tx, polls: Sequence[Row]) -> list[str | None]:
        # Read again, for an entity may have been renamed.
        current = find_sources(tx, [task.data["source"] for task in polls])
        successes, notes = [], []
        for task in polls:
            source, findings = current[task.data["source"]], self._found[_key(task)]
            events = findings.store(tx, source) if findings.store else []
            successes.append(Success(source.id, events, findings.problem, findings.memory))
            notes.append(note := findings.problem or (f"{len(events)} new" if events else None))
            if findings.again_in is not None:
                move_task(tx, task.id, tx.now + findings.again_in, attempts=task.attempts + 1, last_response=note)
        record_successes(tx, successes)
        return notes


def _key(task: Row) -> TaskKey:
    """A task that is run now, while it runs already, has two polls under way."""
    return task.id, task.run_at


def _fail(tx: Tx, task: Row, source: Source, cause: str, retry_after: float) -> str:
    record_failure(tx, source.id, cause)
    again_at = tx.now + backoff(task.every, source.failures + 1, retry_after)
    move_task(tx, task.id, again_at, attempts=task.attempts + 1, reason=ERROR, last_response=cause)
    return cause
