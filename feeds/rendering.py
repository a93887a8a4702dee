"""Answers requests for feeds from the database, many at a time."""

import hashlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import Column

from feeds.document import Document
from feeds.feed import Feed
from feeds.formats import has_tombstones, render
from feeds.freshness import packed
from feeds.page import Page, PageRequest, read_pages
from feeds.recent import Recent
from hub_core.auth.signing import Signer
from hub_core.db.counters import Counters
from hub_core.db.transaction import Tx
from hub_core.entities.tree import RecordingTree, Tree
from hub_core.links import Links


class FeedRequest(NamedTuple):
    key: str
    format: str = "atom"
    token: str | None = None
    before: int | None = None
    deleted: int | None = None


OpenFeeds = Callable[[Signer, Sequence[tuple[Tree, str, str | None]]], list[Feed | None]]


class Rendered(NamedTuple):
    entity_id: int
    is_personal: bool
    sources: tuple[Column[int], ...]
    as_of: Counters
    made_from: Sequence[int]
    """The reader, and every entity that was judged or shown."""
    actors: Sequence[int] = ()
    body: bytes = b""
    etag: str = ""
    header_lines: bytes = b""
    moved_to: str | None = None


class Renderer:
    def __init__(self, links: Links, signer: Signer, open_feeds: OpenFeeds) -> None:
        self._links = links
        self._signer = signer
        self._open_feeds = open_feeds
        self._recent: Recent | None = None

    def render(self, tx: Tx, requests: Sequence[FeedRequest], now: Counters) -> dict[FeedRequest, Rendered]:
        """Leaves out the feeds that do not exist, and those that their reader may not see."""
        if not requests:
            return {}
        shared = Tree(tx)
        shared.load_keys(request.key for request in requests)
        trees = {request: RecordingTree(shared) for request in requests}
        feeds = self._open_feeds(self._signer, [(tree, each.key, each.token) for each, tree in trees.items()])
        found, wanted = {}, {}
        for request, feed in zip(trees, feeds, strict=True):
            if feed and feed.entity.key != request.key:
                moved_to = self._url(feed, request, request.before, request.deleted)
                found[request] = _without_text(feed, trees[request], now)._replace(moved_to=moved_to)
            elif feed:
                wanted[request] = PageRequest(feed, request.before, request.deleted, has_tombstones(request.format))
        if not wanted:
            return found
        # Another thread may replace it meanwhile, for another snapshot.
        if not ((recent := self._recent) and recent.access == now.access):
            recent = self._recent = Recent(tx, now.access)
        for (request, each), page in zip(wanted.items(), read_pages(tx, list(wanted.values()), recent), strict=True):
            body, etag, header_lines = self._write(each.feed, request, page)
            recent.count_written(page.entries, request.format, len(body))
            found[request] = _without_text(each.feed, trees[request], now)._replace(
                actors=packed(page.entries.actors), body=body, etag=etag, header_lines=header_lines
            )
        if recent.is_full:
            self._recent = None
        return found

    def _url(self, feed: Feed, request: FeedRequest, before: int | None, deleted: int | None) -> str:
        key, format, token = feed.entity.key, request.format, request.token
        return self._links.feed(key, format=format, token=token, before=before, deleted=deleted)

    def _write(self, feed: Feed, request: FeedRequest, page: Page) -> tuple[bytes, str, bytes]:
        self_url = self._url(feed, request, request.before, request.deleted)
        next_url = self._url(feed, request, page.older, page.more_deleted) if page.older else None
        document = Document(feed.entity, page, self._signer, self_url, self._links.hub, feed.language, next_url)
        body, headers = render(document, request.format)
        etag = f'"{hashlib.sha256(body).hexdigest()[:24]}"'
        headers["ETag"] = etag
        headers["Cache-Control"] = "private, no-cache" if request.token else "no-cache"
        headers["X-Content-Type-Options"] = "nosniff"
        if not request.token:
            headers["Access-Control-Allow-Origin"] = "*"
        lines = "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
        return body, etag, lines.encode()


def _without_text(feed: Feed, tree: RecordingTree, now: Counters) -> Rendered:
    made_from = tree.asked | {feed.viewer.user_id} if feed.viewer.user_id else tree.asked
    return Rendered(feed.entity.id, feed.is_personal, feed.sources, now, packed(made_from))
