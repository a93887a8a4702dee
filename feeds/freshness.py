"""Whether something that was made from a feed, such as its text or its unread count, still holds."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache

from sqlalchemy import Column, ColumnElement, Select, bindparam, or_, select

from feeds.tables import events
from hub_core.db.counters import Counters
from hub_core.db.transaction import Tx
from hub_core.entities.changed_entities import ANY_CHANGED


def packed(ids: Iterable[int]) -> Sequence[int]:
    """For keeping: 8 bytes each."""
    return array("q", ids)


def is_untouched(
    tx: Tx, feed_id: int, sources: tuple[Column[int], ...], made_from: Sequence[int], as_of: Counters, now: Counters
) -> bool:
    """By anything but new items. `made_from` has the viewer, and every entity that was judged or shown."""
    if as_of.access == now.access:
        return True
    if as_of.access > now.access or as_of.unscoped != now.unscoped:
        return False
    return not tx.scalar(_touched(sources), feed=feed_id, entities=made_from, access=as_of.access, since=as_of.sequence)


@cache
def _touched(sources: tuple[Column[int], ...]) -> Select[bool]:
    return select(or_(ANY_CHANGED, *map(_has_rewritten_event, sources)))


def _has_rewritten_event(source: Column[int]) -> ColumnElement[bool]:
    retracted, corrected = (
        select(events.c.seq).where(position > bindparam("since"))
        for position in (events.c.retracted_seq, events.c.corrected_seq)
    )
    is_rewritten = source.table.c.event_seq.in_(retracted.union_all(corrected))
    return select(source).where(source == bindparam("feed"), is_rewritten).exists()
