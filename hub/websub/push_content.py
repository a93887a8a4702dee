"""What a push holds: new and corrected entries, and tombstones for those that the subscriber had."""

from dataclasses import dataclass
from itertools import islice

from feeds.document import Document
from feeds.entries import Entries, Entry, entries_for
from feeds.feed import Feed
from feeds.formats import has_tombstones, render
from feeds.page import Page
from feeds.scan import Retraction, corrections, retractions, scan
from hub_core.auth.signing import Signer
from hub_core.db.schema import MAX_ID
from hub_core.links import Links
from hub_core.uris import as_sent

_MAX_ENTRIES = 100
_MAX_TOMBSTONES = 5000
# Some subscribers refuse more.
_MAX_BYTES = 2**20


@dataclass(frozen=True)
class Content:
    body: bytes
    headers: dict[str, str]
    through: int
    is_relayed: bool = False
    told: Retraction | None = None
    """Its last tombstone, if more follow."""


def content_after(
    feed: Feed,
    cursor: int,
    told: Retraction,
    head: int,
    topic: str,
    format: str,
    links: Links,
    signer: Signer,
    last_correction: int,
) -> Content | None:
    """`told` is the last tombstone of a push that could not hold them all."""
    if head <= cursor:
        # A push that cannot move the cursor would be sent over and over.
        return None

    def rendered(page: Page) -> tuple[bytes, dict[str, str]]:
        return render(Document(feed.entity, page, signer, as_sent(topic), links.hub, feed.language), format)

    since = max(told, Retraction(cursor, MAX_ID))
    gone = retractions(feed, _MAX_TOMBSTONES + 1, cursor, since) if cursor and has_tombstones(format) else {}
    retracted = list(gone.values())[:_MAX_TOMBSTONES][::-1]
    if len(gone) > _MAX_TOMBSTONES:
        # The cursor stays, and new entries wait, since it would pass the tombstones that are left.
        return Content(*rendered(Page(Entries(()), retracted)), cursor, told=list(gone)[_MAX_TOMBSTONES - 1])
    new = islice(scan(feed, _MAX_ENTRIES, after=cursor, before=head + 1, oldest_first=True), _MAX_ENTRIES)
    found = {visible.event.seq: visible for visible in new}
    if last_correction > cursor:
        found |= corrections(feed, _MAX_ENTRIES, cursor, head)
    if not (found or retracted):
        return None
    positions = sorted(found)[:_MAX_ENTRIES]
    entries: list[Entry] = entries_for(feed, [found[position] for position in positions])
    through = positions[-1] if len(entries) == _MAX_ENTRIES else head
    while True:
        body, headers = rendered(Page(Entries(reversed(entries)), retracted))
        if len(body) <= _MAX_BYTES or len(entries) <= 1:
            return Content(body, headers, through)
        entries = entries[: len(entries) // 2]
        through = positions[len(entries) - 1]
