"""Rendered feeds, kept in memory for as long as the database says that they are right."""

import asyncio
import hashlib
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import bindparam, select

from feeds.document import Document
from feeds.feed import Feed
from feeds.formats import render
from feeds.page import read_page
from feeds.tables import feed_items
from hub_core.db.counters import Counters, read_counters
from hub_core.db.database import Database
from hub_core.db.transaction import Tx
from hub_core.db.watch import Watch
from hub_core.links import Links
from hub_core.signing import Signer

OpenFeed = Callable[[Tx, Signer, str, str | None], Feed | None]

_MAX_BYTES = 24 * 2**20
_BYTES_BESIDE_BODY = 1500
_ITEM_SINCE = (
    select(feed_items.c.event_seq)
    .where(feed_items.c.receiver_id == bindparam("feed"), feed_items.c.event_seq > bindparam("since"))
    .limit(1)
)


class FeedRequest(NamedTuple):
    key: str
    format: str = "atom"
    token: str | None = None
    before: int | None = None


@dataclass(frozen=True, slots=True)
class Rendered:
    entity_id: int
    is_personal: bool
    as_of: Counters
    body: bytes
    etag: str
    headers: dict[str, str]
    moved_to: str | None = None

    def shows_all_but_new_events(self, now: Counters) -> bool:
        return self.as_of.access >= now.access and not (self.is_personal and self.as_of.inbox < now.inbox)

    def is_current(self, now: Counters) -> bool:
        return self.as_of.sequence >= now.sequence and self.shows_all_but_new_events(now)


class FeedCache:
    def __init__(self, database: Database, watch: Watch, links: Links, signer: Signer, open_feed: OpenFeed) -> None:
        self._database = database
        self._watch = watch
        self._links = links
        self._signer = signer
        self._open_feed = open_feed
        self._kept: OrderedDict[FeedRequest, Rendered] = OrderedDict()
        self._bytes = 0
        # Threads that share the interpreter lock only slow each other, unless they wait for a server.
        self._rendering = asyncio.Semaphore(1 if database.engine.dialect.name == "sqlite" else 3)
        self._renewing: dict[FeedRequest, asyncio.Task[tuple[Counters, Rendered | None]]] = {}

    def __contains__(self, request: FeedRequest) -> bool:
        return request in self._kept

    async def get(self, request: FeedRequest) -> Rendered | None:
        """None for a feed that does not exist, and for one that this reader may not see."""
        now = await self._watch.current()
        kept = self._kept.get(request)
        if kept and kept.is_current(now):
            self._kept.move_to_end(request)
            return kept
        while True:
            if request not in self._renewing:
                self._renewing[request] = asyncio.create_task(self._renew(request))
            as_of, rendered = await asyncio.shield(self._renewing[request])
            # A renewal that was already under way may have started from an older snapshot.
            if all(then >= wanted for then, wanted in zip(as_of, now, strict=True)):
                return rendered

    async def _renew(self, request: FeedRequest) -> tuple[Counters, Rendered | None]:
        try:
            async with self._rendering:
                as_of, rendered = await self._database.read(self._read, request, self._kept.get(request))
        finally:
            del self._renewing[request]
        self._forget(request)
        if rendered:
            self._kept[request] = rendered
            self._bytes += len(rendered.body) + _BYTES_BESIDE_BODY
            while self._bytes > _MAX_BYTES:
                self._forget(next(iter(self._kept)))
        return as_of, rendered

    def _forget(self, request: FeedRequest) -> None:
        if rendered := self._kept.pop(request, None):
            self._bytes -= len(rendered.body) + _BYTES_BESIDE_BODY

    def _read(self, tx: Tx, request: FeedRequest, kept: Rendered | None) -> tuple[Counters, Rendered | None]:
        now = read_counters(tx)
        if (
            kept
            and kept.shows_all_but_new_events(now)
            and not tx.scalar(_ITEM_SINCE, feed=kept.entity_id, since=kept.as_of.sequence)
        ):
            return now, replace(kept, as_of=now)
        feed = self._open_feed(tx, self._signer, request.key, request.token)
        return now, self._render(feed, request, now) if feed else None

    def _render(self, feed: Feed, request: FeedRequest, now: Counters) -> Rendered:
        def url(before: int | None) -> str:
            return self._links.feed(feed.entity.key, format=request.format, token=request.token, before=before)

        if feed.entity.key != request.key:
            return Rendered(feed.entity.id, False, now, b"", "", {}, moved_to=url(request.before))
        page = read_page(feed, request.before)
        next_url = url(page.older) if page.older else None
        document = Document(feed.entity, page, self._signer, url(request.before), self._links.hub, next_url)
        body, headers = render(document, request.format)
        etag = f'"{hashlib.sha256(body).hexdigest()[:24]}"'
        headers |= {"ETag": etag, "Cache-Control": "private, no-cache" if request.token else "no-cache"}
        headers |= {"X-Content-Type-Options": "nosniff"}
        if not request.token:
            headers["Access-Control-Allow-Origin"] = "*"
        return Rendered(feed.entity.id, feed.is_personal, now, body, etag, headers)
