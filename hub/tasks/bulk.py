"""One action on several tasks at the console."""

from collections.abc import Sequence
from contextlib import suppress

from hub.managers import Manager
from hub.tasks.actions import Action
from hub.tasks.console import act_at_console, mark_read
from hub_core.db.database import Database
from hub_core.errors import Conflict, Forbidden, NotFound
from hub_core.scheduler.task_type import TaskTypes


async def act_on_each(
    database: Database, types: TaskTypes, who: Manager, ids: Sequence[int], action: Action | None
) -> int:
    """None marks them read. Answers how many allowed it."""
    done = 0
    for id in ids:
        # Each is a write of its own, so one that refuses stops no other.
        with suppress(Conflict, Forbidden, NotFound):
            if action:
                await database.write(act_at_console, types, who, id, action, {})
            else:
                await database.write(mark_read, who, id)
            done += 1
    return done
