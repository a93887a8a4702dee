"""One page of a feed: its entries, and the tombstones that lie among them."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from feeds.batch_scan import Start, newest_visible, with_retractions
from feeds.entries import Entries, entries_for_each
from feeds.events import Event
from feeds.feed import Feed
from feeds.recent import Recent
from feeds.scan import VisibleEvent, scan
from hub_core.db.schema import MAX_ID
from hub_core.db.transaction import Tx

PAGE_SIZE = 20
_MAX_TOMBSTONES = 1000


class Page(NamedTuple):
    entries: Entries
    """Newest first."""
    retracted: Sequence[Event]
    older: int | None = None
    """The position before which the next page starts."""
    more_deleted: int | None = None
    """If tombstones did not fit: the position before which they go on."""


class PageRequest(NamedTuple):
    feed: Feed
    before: int | None
    deleted: int | None
    """The last page's `more_deleted`."""
    has_tombstones: bool


def read_visible(feed: Feed, size: int, before: int) -> tuple[list[VisibleEvent], int | None]:
    """The newest before a position, and the position before which the next page starts."""
    return _cut(list(islice(scan(feed, size + 1, before=before), size + 1)), size)


def read_pages(tx: Tx, wanted: Sequence[PageRequest], recent: Recent) -> list[Page]:
    starts = [Start(each.feed, each.before or MAX_ID) for each in wanted]
    found = [_cut(visible, PAGE_SIZE) for visible in newest_visible(tx, starts, PAGE_SIZE + 1, recent)]
    seen = [(each.feed, visible) for each, (visible, _) in zip(wanted, found, strict=True)]
    entries = entries_for_each(tx, seen, recent.entries)
    pages = [(each, Page(shown, (), older)) for each, shown, (_, older) in zip(wanted, entries, found, strict=True)]
    ends = [(each.feed, page.older or 0) for each, page in pages if each.has_tombstones]
    holders = with_retractions(tx, [(feed, end) for feed, end in ends if end < recent.last_retraction])
    return [
        _with_tombstones(page, each) if each.has_tombstones and each.feed.entity.id in holders else page
        for each, page in pages
    ]


def _with_tombstones(page: Page, wanted: PageRequest) -> Page:
    end = page.older or 0
    # Most readers fetch only the first page, so it also tells of older entries that were retracted in its time.
    after, before = end if wanted.before else 0, wanted.deleted or wanted.before or MAX_ID
    gone = scan(wanted.feed, _MAX_TOMBSTONES + 1, after=after, before=before, retracted_since=end)
    tombstones, more = _cut(list(islice(gone, _MAX_TOMBSTONES + 1)), _MAX_TOMBSTONES)
    page = page._replace(retracted=[seen.event for seen in tombstones])
    # If the entries have run out, the next page starts before them all.
    return page._replace(older=page.older or 1, more_deleted=more) if more and more > end else page


def _cut(found: list[VisibleEvent], size: int) -> tuple[list[VisibleEvent], int | None]:
    return found[:size], found[size - 1].event.seq if len(found) > size else None
