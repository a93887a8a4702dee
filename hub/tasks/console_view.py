"""All that the task console's first page shows, from one snapshot."""

from collections.abc import Sequence
from typing import NamedTuple

from hub.managers import Manager
from hub.tasks.console import Page, TaskDetails, browse, details
from hub.tasks.managed import Managed, own_places
from hub.tasks.search import Order, Place
from hub_core.db.transaction import Tx
from hub_core.scheduler.task_type import TaskTypes

_MOST_OWN = 6


class Chosen(NamedTuple):
    states: Sequence[str]
    entity: str | None
    order: Order
    after: Place | None


class ConsoleView(NamedTuple):
    page: Page
    opened: TaskDetails | None
    own: Managed | None
    """What they manage, on a manager's first page."""


def view_list(tx: Tx, types: TaskTypes, who: Manager, chosen: Chosen, open_id: int | None) -> ConsoleView:
    page = browse(tx, types, who, *chosen)
    is_first_page = page.is_manager and not (chosen.entity or chosen.after)
    opened = details(tx, types, who, open_id) if open_id else None
    return ConsoleView(page, opened, own_places(tx, who, _MOST_OWN) if is_first_page else None)


def view_task(tx: Tx, types: TaskTypes, who: Manager, id: int) -> ConsoleView:
    opened = details(tx, types, who, id)
    return ConsoleView(Page([opened], None, False), opened, None)
