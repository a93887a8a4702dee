"""An inbox grouped by sender, with one item for each."""

from collections.abc import Iterable, Sequence

from hub_core.db.schema import MAX_ID
from hub_core.entities.names import actor_names
from hub_core.paging import Listing, Window
from subscriptions.inbox.by_state import Selection
from subscriptions.inbox.event_items import Item
from subscriptions.inbox.item_fields import InboxItem, describe_items, marks_on
from subscriptions.inbox.search import BatchBefore
from subscriptions.inbox.task_reading import AnyItem

_ACTORS = 3


def list_groups(selection: Selection, batch_before: BatchBefore, window: Window) -> Listing[InboxItem]:
    """Each item is in one group of one page. The newest batch is grouped as a whole, and what follows page by page."""
    batch, rest = batch_before(MAX_ID)
    if rest is None or window.before > rest:
        groups = [group for group in _by_sender(selection, batch) if group[0].place < window.before]
        if len(groups) > window.size:
            rest = groups[window.size - 1][0].place
    else:
        batch, rest = batch_before(window.before)
        groups = _by_sender(selection, batch)
        if len(groups) > window.size:
            end = groups[window.size][0].place
            groups = [[item for item in group if item.place > end] for group in groups[: window.size]]
            rest = min(group[-1].place for group in groups)
    return Listing(_describe_groups(selection, groups[: window.size]), rest)


def _by_sender(selection: Selection, items: Iterable[AnyItem]) -> list[list[AnyItem]]:
    """An item whose sender the user is not told stands alone: a group would show which came from the same one."""
    groups: dict[int, list[AnyItem]] = {}
    for item in items:
        groups.setdefault(selection.known_sender(item) or -item.position, []).append(item)
    return list(groups.values())


def _describe_groups(selection: Selection, groups: Sequence[Sequence[AnyItem]]) -> list[InboxItem]:
    marks = marks_on(selection, [item for group in groups for item in group])
    actors = [_latest_actors(selection, group) for group in groups]
    names = actor_names(selection.tx, {id for ids in actors for id in ids})
    described = describe_items(selection, [group[0] for group in groups])
    for newest, group, actor_ids in zip(described, groups, actors, strict=True):
        newest["read"] = all(marks[item.position].is_read for item in group)
        newest["count"] = len(group)
        newest["actors"] = [names[id] for id in actor_ids if id in names]
        newest["events"] = [item.event.id if isinstance(item, Item) else item.id for item in group]
    return described


def _latest_actors(selection: Selection, group: Sequence[AnyItem]) -> list[int]:
    ids = (each.event.shown_actor_id if isinstance(each, Item) else selection.wording[each].author_id for each in group)
    return list(dict.fromkeys(filter(None, ids)))[:_ACTORS]
