"""Puts an approval in the inbox of those who are asked, and of whoever comes to hold an asked role later."""

import asyncio
from collections.abc import Collection

from sqlalchemy import select

from hub.approvals.assignees import asked_of
from hub.approvals.decisions import APPROVAL
from hub.events.held import event_id_in, load_held
from hub.events.held_titles import hides_sender
from hub.managers import TASK_MAIL, mail_about
from hub_core.collector import BATCH
from hub_core.db.counters import read_counters
from hub_core.db.database import Database
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.run import Run
from hub_core.scheduler.planning import IS_OPEN
from hub_core.scheduler.tables import IS_LISTED, tasks
from subscriptions.inbox.task_items import NewTaskItem, add_task_items, task_items

_WAITING = select(tasks.c.id).where(IS_LISTED, IS_OPEN, tasks.c.type == APPROVAL)
_HOLDERS = select(task_items.c.task_id, task_items.c.user_id).where(one_of(task_items.c.task_id, "tasks"))
_APPROVALS_A_STEP = BATCH // 5
_GATHER_SECONDS = 1


def ask_for_approval(tx: Tx, task: Row, notice: str, user_ids: Collection[int]) -> None:
    mail_about(tx, task, notice, user_ids)
    _add_items(tx, task, notice, user_ids)


class NewApprovers:
    """The job that finds them. Much can change whom a role means, so it looks after every change of access or roles."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._done_at_revision = -1

    def has_work(self, tx: Tx) -> bool:
        return read_counters(tx).revision != self._done_at_revision and bool(tx.scalar(_WAITING.limit(1)))

    async def run(self, run: Run) -> None:
        while True:
            run.woken.clear()
            await self._look(run)
            if run.may_end():
                return
            # Roles keep changing, as in an import, and one look covers many.
            await asyncio.sleep(_GATHER_SECONDS)

    async def _look(self, run: Run) -> None:
        database = self._database
        revision = (await database.read(read_counters)).revision
        ids = await database.read(Tx.column, _WAITING.order_by(tasks.c.id))
        for first in range(0, len(ids), _APPROVALS_A_STEP):
            if run.stopping:
                return
            if lacking := await database.read(_lacking_items, ids[first : first + _APPROVALS_A_STEP]):
                await database.write(_add_lacking, lacking.keys())
        self._done_at_revision = revision


def _lacking_items(tx: Tx, task_ids: Collection[int]) -> dict[int, set[int]]:
    asked = asked_of(tx, task_ids)
    for task_id, user_id in tx.rows(_HOLDERS, tasks=task_ids):
        asked[task_id].discard(user_id)
    return {task_id: user_ids for task_id, user_ids in asked.items() if user_ids}


def _add_lacking(tx: Tx, task_ids: Collection[int]) -> None:
    lacking = _lacking_items(tx, task_ids)
    for task in tx.rows(select(tasks).where(one_of(tasks.c.id, lacking), IS_OPEN).order_by(tasks.c.id)):
        _add_items(tx, task, "asked", lacking[task.id])


def _add_items(tx: Tx, task: Row, notice: str, user_ids: Collection[int]) -> None:
    [held] = load_held(tx, [event_id_in(task.subject)]).values()
    sender_id = None if hides_sender(held.body) else task.entity_id
    topic, data = f"{APPROVAL}:{task.id}", {"notice": notice}
    item = NewTaskItem(topic, TASK_MAIL, "approval_requested", task.id, sender_id, data, ages=False)
    add_task_items(tx, item, user_ids)
