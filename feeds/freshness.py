"""Whether something that was made from a feed, such as its text or its unread count, still holds."""

from array import array
from collections.abc import Collection, Sequence, Set
from functools import cache

from sqlalchemy import Column, ColumnElement, Select, bindparam, or_, select

from feeds.tables import events
from hub_core.db.counters import Counters
from hub_core.db.transaction import Tx
from hub_core.entities.changed_entities import any_changed


def packed(ids: Set[int]) -> Sequence[int]:
    """For keeping: 8 bytes each."""
    return array("q", ids)


def is_untouched(
    tx: Tx,
    feed_id: int,
    sources: tuple[Column[int], ...],
    made_from: Sequence[int],
    as_of: Counters,
    now: Counters,
    *,
    actors: Collection[int] = (),
    narrowed_to: int | None = None,
) -> bool:
    """By anything but new items.

    `made_from` has the viewer, and every entity that was judged or shown. `actors` are those whose names were shown,
    and `narrowed_to` is another feed, in which the items had to be too.
    """
    if as_of.access == now.access:
        return True
    if as_of.access > now.access or as_of.unscoped != now.unscoped:
        return False
    ids = {"entities": made_from, "actors": actors, "feeds": {feed_id, narrowed_to or feed_id}}
    counts = {f"{name}_count": len(each) for name, each in ids.items()}
    return not tx.scalar(_touched(sources), feed=feed_id, access=as_of.access, since=as_of.sequence, **ids, **counts)


@cache
def _touched(sources: tuple[Column[int], ...]) -> Select[bool]:
    changes = [any_changed("entity", "entities"), any_changed("name", "actors"), any_changed("items", "feeds")]
    return select(or_(*changes, *map(_has_rewritten_event, sources)))


def _has_rewritten_event(source: Column[int]) -> ColumnElement[bool]:
    retracted, corrected = (
        select(events.c.seq).where(position > bindparam("since"))
        for position in (events.c.retracted_seq, events.c.corrected_seq)
    )
    is_rewritten = source.table.c.event_seq.in_(retracted.union_all(corrected))
    return select(source).where(source == bindparam("feed"), is_rewritten).exists()
