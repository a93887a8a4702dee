"""One page of a feed: its entries, and the tombstones that lie among them."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from feeds.entries import Entry, entries_for
from feeds.events import Event
from feeds.feed import Feed
from feeds.scan import Sighting, retractions, scan
from hub_core.db.schema import MAX_ID

PAGE_SIZE = 20
MAX_TOMBSTONES = 200


class Page(NamedTuple):
    entries: Sequence[Entry]
    """Newest first."""
    retracted: Sequence[Event]
    older: int | None = None
    """The position before which the next page starts."""


def read_sightings(feed: Feed, size: int, before: int, after: int = 0) -> tuple[list[Sighting], int | None]:
    """The newest between two positions, and the position before which the next page starts."""
    found = list(islice(scan(feed, size + 1, after=after, before=before), size + 1))
    return found[:size], found[size - 1].event.seq if len(found) > size else None


def read_page(feed: Feed, before: int | None = None) -> Page:
    before = before or MAX_ID
    found, older = read_sightings(feed, PAGE_SIZE, before)
    retracted = retractions(feed, MAX_TOMBSTONES, after=older or 0, before=before)
    return Page(entries_for(feed, found), retracted, older)
