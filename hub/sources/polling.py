"""Each poll is a run of the source's recurring task."""

import logging
import traceback
from functools import partial

from hub.sources.credentials import without_secrets
from hub.sources.registry import Findings, PollFailed, SourceType, SourceTypes
from hub.sources.runs import record_failure, record_success
from hub.sources.source import Source, find_source
from hub_core.clock import DAY, HOUR
from hub_core.db.transaction import Record, Tx
from hub_core.errors import Refusal, Unavailable
from hub_core.outbox.outcome import reply_text
from hub_core.tasks.planning import move_task
from hub_core.tasks.registry import TaskType
from hub_core.tasks.running import TaskRun

log = logging.getLogger("starfeed.sources")

_LONGEST_BACKOFF = 6 * HOUR
_MOST_DOUBLINGS = 6
_LONGEST_RETRY_AFTER = DAY


def poll_task_name(source_type: str) -> str:
    return f"poll_{source_type}"


def poll_task_types(types: SourceTypes) -> list[TaskType]:
    # No actions: a task that was cancelled by hand would leave its source looking alive.
    return [
        TaskType(poll_task_name(kind.name), f"Poll: {kind.label}", partial(_poll, kind), actions={})
        for kind in types.values()
        if kind.poll
    ]


def backoff(every: float, failures: int, retry_after: float) -> float:
    doubled = min(every * (1 << min(failures, _MOST_DOUBLINGS)), _LONGEST_BACKOFF)
    return max(every, doubled, min(retry_after, _LONGEST_RETRY_AFTER))


async def _poll(kind: SourceType, run: TaskRun) -> None:
    source = await run.database.read(find_source, run.task.data["source"])
    if source is None or kind.poll is None:
        return
    clean = partial(without_secrets, secrets=list(kind.secrets(source.settings)))
    try:
        findings = await kind.poll(source)
        problem = findings.problem and reply_text(clean(findings.problem))
        await run.finish(lambda tx: _succeed(tx, run.task, findings._replace(problem=problem)))
    except Unavailable:
        raise
    except Exception as error:
        is_foreseen = isinstance(error, PollFailed | Refusal)
        cause = reply_text(clean(str(error) if is_foreseen else f"{type(error).__name__}: {error}"))
        log.warning("Source %d failed: %s", source.id, cause if is_foreseen else clean(traceback.format_exc()))
        retry_after = error.retry_after if isinstance(error, PollFailed) else 0
        await run.finish(lambda tx: _fail(tx, run.task, source, cause, retry_after))


def _succeed(tx: Tx, task: Record, findings: Findings) -> str:
    id = task.data["source"]
    # Read again, for its entity may have been renamed.
    events = findings.store(tx, source) if findings.store and (source := find_source(tx, id)) else []
    memory = {} if findings.memory is None else {"memory": findings.memory}
    record_success(tx, id, events, findings.problem, **memory)
    note = findings.problem or f"{len(events)} new"
    if findings.again_in is not None:
        move_task(tx, task.id, tx.now + findings.again_in, attempts=task.attempts + 1, last_response=note)
    return note


def _fail(tx: Tx, task: Record, source: Source, cause: str, retry_after: float) -> str:
    record_failure(tx, source.id, cause)
    again_at = tx.now + backoff(task.every, source.failures + 1, retry_after)
    move_task(tx, task.id, again_at, attempts=task.attempts + 1, reason="error", last_response=cause)
    return cause
