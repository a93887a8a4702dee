"""Rendered feeds, kept in memory for as long as the database says that they are right."""

from collections import OrderedDict
from collections.abc import Collection

from sqlalchemy import Column

from feeds.batch_scan import newest_positions
from feeds.freshness import is_untouched
from feeds.rendering import FeedRequest, Rendered, Renderer
from feeds.tables import feed_items
from hub_core.db.counters import Counters, read_counters
from hub_core.db.database import Database
from hub_core.db.shared_reads import SharedReads
from hub_core.db.transaction import Tx
from hub_core.db.watch import Watch

_MAX_BYTES = 24 * 2**20
_BYTES_BESIDE_BODY = 1500


class FeedCache:
    def __init__(self, database: Database, watch: Watch, renderer: Renderer) -> None:
        self._database = database
        self._watch = watch
        self._renderer = renderer
        self._kept: OrderedDict[FeedRequest, Rendered] = OrderedDict()
        self._bytes = 0
        # Threads that share the interpreter lock only slow each other, unless they wait for a server.
        self._renewals = SharedReads(self._renew, 1 if database.engine.dialect.name == "sqlite" else 2)

    def __contains__(self, request: FeedRequest) -> bool:
        return request in self._kept

    async def get(self, request: FeedRequest) -> Rendered | None:
        """None for a feed that does not exist, and for one that this reader may not see."""
        if request in self._kept:
            now = await self._watch.current()
            kept = self._kept.get(request)
            if kept and _is_current(kept, now):
                self._kept.move_to_end(request)
                return kept
        return await self._renewals.ask(request)

    async def _renew(self, requests: list[FeedRequest]) -> list[Rendered | None]:
        renewed = await self._database.read(self._read, {request: self._kept.get(request) for request in requests})
        for request, rendered in zip(requests, renewed, strict=True):
            self._forget(request)
            if rendered:
                self._kept[request] = rendered
                self._bytes += _size(rendered)
        while self._bytes > _MAX_BYTES:
            self._forget(next(iter(self._kept)))
        return renewed

    def _forget(self, request: FeedRequest) -> None:
        if rendered := self._kept.pop(request, None):
            self._bytes -= _size(rendered)

    def _read(self, tx: Tx, wanted: dict[FeedRequest, Rendered | None]) -> list[Rendered | None]:
        now = read_counters(tx)
        kept = {request: rendered for request, rendered in wanted.items() if rendered}
        newest = _newest_items(tx, kept.values())
        found = {request: each._replace(as_of=now) for request, each in kept.items() if _holds(tx, each, newest, now)}
        found |= self._renderer.render(tx, [request for request in wanted if request not in found], now)
        return [found.get(request) for request in wanted]


def _size(rendered: Rendered) -> int:
    return len(rendered.body) + 8 * (len(rendered.made_from) + len(rendered.actors)) + _BYTES_BESIDE_BODY


def _is_current(kept: Rendered, now: Counters) -> bool:
    then = kept.as_of
    return (
        then.sequence >= now.sequence
        and then.access >= now.access
        and not (kept.is_personal and then.inbox < now.inbox)
    )


_NewestItems = dict[Column[int], dict[int, list[int]]]


def _newest_items(tx: Tx, feeds: Collection[Rendered]) -> _NewestItems:
    return {
        source: newest_positions(tx, source, [feed.entity_id for feed in feeds], 1)
        for source in {source for feed in feeds for source in feed.sources}
    }


def _holds(tx: Tx, kept: Rendered, newest: _NewestItems, now: Counters) -> bool:
    if _is_current(kept, now):
        return True
    id, then = kept.entity_id, kept.as_of
    for source in kept.sources:
        # An event is in its receivers' feeds at once, and in inboxes when fan-out has got to it.
        complete_through = then.sequence if source is feed_items.c.receiver_id else then.fanout_finished
        if max(newest[source].get(id, ()), default=0) > complete_through:
            return False
    return is_untouched(tx, id, kept.sources, kept.made_from, then, now, actors=kept.actors)
