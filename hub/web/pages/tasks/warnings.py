"""What a step at the task console would do that its button does not show. Any of it makes the console ask first."""

from collections.abc import Iterator, Sequence

from aiohttp import web

from hub.app import Hub
from hub.approvals.claims import refresh_claims
from hub.deadlines.actions import count_drops
from hub.deadlines.timers import ACTION_TASK
from hub.events.held import PUBLICATION
from hub.managers import Manager
from hub.tasks.actions import Action, ActionRequest
from hub.tasks.console import ShownTask, visible_tasks
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.forms.time_fields import clock_of
from hub.web.pages.rendering.clock import ReaderClock
from hub.web.pages.rendering.language import read_in_language
from hub.web.pages.tasks.words import TaskWords
from hub_core.db.transaction import Tx
from hub_core.i18n.language import translatable
from hub_core.scheduler.task_type import TaskTypes

_QUESTIONS: dict[Action, str] = {
    "approve": translatable("Approve anyway?"),
    "reject": translatable("Reject anyway?"),
    "resolve": translatable("Mark done anyway?"),
    "fail": translatable("Mark failed anyway?"),
    "release": translatable("Release someone else's claim?"),
    "reschedule": translatable("Move it to a time in the past?"),
    "retry": translatable("Go ahead at once?"),
    "cancel": translatable("Cancel anyway?"),
}


async def ask_if_risky(
    request: web.Request, hub: Hub, who: Manager, ids: list[int], action: Action, wanted: ActionRequest
) -> None:
    await refresh_claims(hub.database)
    clock = clock_of(request)
    language = clock.language
    if warnings := await read_in_language(request, _warnings, hub.task_types, who, ids, action, wanted, clock):
        ask_first(request, language.gettext(_QUESTIONS[action]), *warnings, button=language.gettext("Yes, go ahead"))


def _warnings(
    tx: Tx,
    types: TaskTypes,
    who: Manager,
    ids: Sequence[int],
    action: Action,
    wanted: ActionRequest,
    clock: ReaderClock,
) -> list[str]:
    """Those that will refuse the action have none."""
    warnings, language = [], clock.language
    if (run_at := wanted.get("run_at")) and run_at <= tx.now:
        warnings.append(language.gettext("The time that you entered, %(time)s, has passed.", time=clock.exact(run_at)))
    allowing = [task for task in visible_tasks(tx, types, who, ids) if action in task["actions"]]
    for task in allowing:
        if task["claimant"]:
            claim = language.gettext(
                "%(name)s has claimed “%(title)s”.", name=task["claimant"], title=TaskWords(clock).title(task)
            )
            warnings.append(claim)
        if action == "approve":
            warnings += _of_approving(task, len(ids) > 1, clock)
        elif action in ("reschedule", "retry") and _runs_at_once(tx, types, task, run_at):
            warnings.append(_of_running(tx, task, clock))
    return warnings if allowing else []


def _of_approving(task: ShownTask, is_among_others: bool, clock: ReaderClock) -> Iterator[str]:
    """An open task says beside the button that approving publishes. A list does not."""
    language, title, at = clock.language, TaskWords(clock).title(task), task["publish_at"]
    if at and at <= clock.now:
        yield language.gettext(
            "“%(title)s” was meant for %(time)s, which has passed. It will be published at once.",
            title=title,
            time=clock.exact(at),
        )
    elif is_among_others and not at:
        yield language.gettext("“%(title)s” will be published at once. That cannot be undone.", title=title)


def _runs_at_once(tx: Tx, types: TaskTypes, task: ShownTask, run_at: float | None) -> bool:
    if task["type"] not in types or types[task["type"]].handler is None:
        return False
    if run_at:
        return run_at <= tx.now
    # Running a failed job again is just what its button says.
    is_expected = task["last_error"] and task["type"] not in (PUBLICATION, ACTION_TASK)
    return not is_expected and task["retry_at"] is not None and task["retry_at"] <= tx.now


def _of_running(tx: Tx, task: ShownTask, clock: ReaderClock) -> str:
    language, title = clock.language, TaskWords(clock).title(task)
    if task["type"] == PUBLICATION:
        return language.gettext("“%(title)s” will be published at once. That cannot be undone.", title=title)
    if task["type"] == ACTION_TASK:
        return language.ngettext(
            "“%(title)s” will run at once, and drop %(count)s review or topic. That cannot be undone.",
            "“%(title)s” will run at once, and drop %(count)s reviews or topics. That cannot be undone.",
            count_drops(tx, int(task["id"])),
            title=title,
        )
    return language.gettext("“%(title)s” will run at once. That cannot be undone.", title=title)
