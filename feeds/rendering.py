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
from feeds.scan import last_retraction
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
    actors: Sequence[int]
    body: bytes = b""
    etag: str = ""
    header_lines: bytes = b""
    moved_to: str | None = None


class Renderer:
    def __init__(self, links: Links, signer: Signer, open_feeds: OpenFeeds) -> None:
        self._links = links
        self._signer = signer
        self._open_feeds = open_feeds
        self._last_retraction = (-1, 0)

    def render(self, tx: Tx, requests: Sequence[FeedRequest], now: Counters) -> dict[FeedRequest, Rendered]:
        """Leaves out the feeds that do not exist, and those that their reader may not see."""
        if not requests:
            return {}
        shared = Tree(tx)
        shared.load_keys(request.key for request in requests)
        trees = {request: RecordingTree(shared) for request in requests}
        feeds = self._open_feeds(self._signer, [(tree, each.key, each.token) for each, tree in trees.items()])
        wanted = {
            request: PageRequest(feed, request.before, request.deleted, has_tombstones(request.format))
            for request, feed in zip(trees, feeds, strict=True)
            if feed
        }
        if not wanted:
            return {}
        pages = read_pages(tx, list(wanted.values()), self._find_last_retraction(tx, now))
        return {
            request: self._render(request, each.feed, page, trees[request].asked, now)
            for (request, each), page in zip(wanted.items(), pages, strict=True)
        }

    def _find_last_retraction(self, tx: Tx, now: Counters) -> int:
        """Each retraction advances the `access` counter, so this seldom costs a query."""
        access, position = self._last_retraction
        if access != now.access:
            position = last_retraction(tx)
            self._last_retraction = (now.access, position)
        return position

    def _render(self, request: FeedRequest, feed: Feed, page: Page, judged: set[int], now: Counters) -> Rendered:
        def url(before: int | None, deleted: int | None) -> str:
            key, format, token = feed.entity.key, request.format, request.token
            return self._links.feed(key, format=format, token=token, before=before, deleted=deleted)

        made_from = packed(judged | {feed.viewer.user_id} if feed.viewer.user_id else judged)
        origin = (feed.entity.id, feed.is_personal, feed.sources, now, made_from, packed(page.entries.actors))
        self_url = url(request.before, request.deleted)
        if feed.entity.key != request.key:
            return Rendered(*origin, moved_to=self_url)
        next_url = url(page.older, page.more_deleted) if page.older else None
        document = Document(feed.entity, page, self._signer, self_url, self._links.hub, feed.language, next_url)
        body, headers = render(document, request.format)
        etag = f'"{hashlib.sha256(body).hexdigest()[:24]}"'
        headers["ETag"] = etag
        headers["Cache-Control"] = "private, no-cache" if request.token else "no-cache"
        headers["X-Content-Type-Options"] = "nosniff"
        if not request.token:
            headers["Access-Control-Allow-Origin"] = "*"
        lines = "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
        return Rendered(*origin, body, etag, lines.encode())
