"""One page of a feed: its entries, and the tombstones that lie among them."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from feeds.entries import Entry, entries_for
from feeds.events import Event
from feeds.feed import Feed
from feeds.scan import Sighting, scan
from hub_core.db.schema import MAX_ID

PAGE_SIZE = 20
_MAX_TOMBSTONES = 200
# More, because many may be hidden from the viewer.
_MOST_RETRACTED = 10 * _MAX_TOMBSTONES


class Page(NamedTuple):
    entries: Sequence[Entry]
    """Newest first."""
    retracted: Sequence[Event]
    older: int | None = None
    """The position before which the next page starts."""


def read_sightings(feed: Feed, size: int, before: int, after: int = 0) -> tuple[list[Sighting], int | None]:
    """The newest between two positions, and the position before which the next page starts."""
    return _cut(list(islice(scan(feed, size + 1, after=after, before=before), size + 1)), size)


def read_page(feed: Feed, before: int | None = None) -> Page:
    standing, retracted = [], []
    for seen in scan(feed, PAGE_SIZE + 1, before=before or MAX_ID, retracted=_MOST_RETRACTED):
        if seen.event.retracted_at is not None:
            retracted.append(seen.event)
            continue
        standing.append(seen)
        if len(standing) > PAGE_SIZE:
            break
    found, older = _cut(standing, PAGE_SIZE)
    among = [event for event in retracted[:_MAX_TOMBSTONES] if event.seq > (older or 0)]
    return Page(entries_for(feed, found), among, older)


def _cut(found: list[Sighting], size: int) -> tuple[list[Sighting], int | None]:
    return found[:size], found[size - 1].event.seq if len(found) > size else None
