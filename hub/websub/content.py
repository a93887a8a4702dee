"""What a push holds: the entries that a subscriber has not had, and tombstones for those that it had."""

from dataclasses import dataclass
from itertools import islice

from feeds.document import Document
from feeds.entries import entries_for
from feeds.feed import Feed
from feeds.formats import render
from feeds.page import Page
from feeds.scan import retractions, scan
from hub_core.links import Links
from hub_core.outbound.urls import as_uri
from hub_core.signing import Signer

_MAX_ENTRIES = 100
# One deletion gives all its events the same position, so a cursor could not stop among them.
_MAX_TOMBSTONES = 5000
# Some subscribers refuse more.
_MAX_BYTES = 2**20


@dataclass(frozen=True)
class Content:
    body: bytes
    headers: dict[str, str]
    through: int
    is_relayed: bool = False


def content_after(
    feed: Feed, cursor: int, head: int, topic: str, format: str, links: Links, signer: Signer
) -> Content | None:
    if head <= cursor:
        # A push that cannot move the cursor would be sent over and over.
        return None
    found = list(islice(scan(feed, _MAX_ENTRIES, after=cursor, before=head + 1, oldest_first=True), _MAX_ENTRIES))
    # RSS has no way to take an entry back.
    retracted = retractions(feed, _MAX_TOMBSTONES, cursor) if cursor and format != "rss" else []
    if not (found or retracted):
        return None
    entries = entries_for(feed, found)
    through = entries[-1].seq if len(entries) == _MAX_ENTRIES else head
    while True:
        document = Document(feed.entity, Page(entries[::-1], retracted), signer, as_uri(topic), links.hub)
        body, headers = render(document, format)
        if len(body) <= _MAX_BYTES or len(entries) <= 1:
            return Content(body, headers, through)
        entries = entries[: len(entries) // 2]
        through = entries[-1].seq
