"""Refuses requests that could only wait, so that overload takes bounded memory and the rest is still served.

Whoever sends or reads slowly holds a connection, but no place in a queue.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from feeds.rendering import FeedRequest
from hub.web.aiohttp_internals import Connection, bytes_received, bytes_sent, connection_of, transport_of
from hub.web.api.monitoring import health
from hub.web.app_keys import HUB
from hub.web.body_budget import BODY_BUDGET, BodyBudget
from hub.web.identity import SAFE_METHODS
from hub.web.pages.routing import unrouted_as_page
from hub.web.problems import as_problems, problem
from hub.web.public.feeds import FEED_ADDRESSES, PATHS, feed_request, get_feed, serve_feed
from hub_core.errors import Refusal

MOST_WAITING = 1000
MOST_IDLE_CONNECTIONS = 4000
_RECOUNT_SECONDS = 0.02
_IDLE_CHECK_SECONDS = 0.5
# A request that has sent less, and is not yet whole, counts as idle.
_LEAST_ACTIVE_BYTES = 2**20
_Requests = dict[Connection, web.Request]


class LoadShedder:
    def __init__(self) -> None:
        # Apart, so that a crowd of readers does not keep events out.
        self._reads: _Requests = {}
        self._writes: _Requests = {}
        self._at_own_pace: _Requests = {}
        self._budget = BodyBudget()
        self._recount_at = 0.0

    def guard(self, runner: web.AppRunner) -> None:
        async def closing_idle(_app: web.Application) -> AsyncIterator[None]:
            task = asyncio.create_task(self._close_idle_connections(runner))
            yield
            task.cancel()

        runner.app[BODY_BUDGET] = self._budget
        runner.app.middlewares.append(self._admit)
        runner.app.cleanup_ctx.append(closing_idle)

    def past_the_router(self, app: web.Application, route: Handler) -> Handler:
        """Serves a cached feed at once, with no place in a queue, and leaves any other request to `route`."""
        cache, addresses = app[HUB].feeds, app[FEED_ADDRESSES].known

        async def serve_cached(request: web.Request, wanted: FeedRequest) -> web.StreamResponse:
            self._at_own_pace[connection := connection_of(request)] = request
            try:
                return await as_problems(request, partial(serve_feed, cache, wanted), PATHS[0])
            finally:
                del self._at_own_pace[connection]

        def handle(request: web.Request) -> Awaitable[web.StreamResponse]:
            if request.method == "GET" and (wanted := addresses.get(request.raw_path)) and wanted in cache:
                return serve_cached(request, wanted)
            return route(request)

        return handle

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """The only middleware, because each one adds to the cost of every request."""
        queue = self._reads if request.method in SAFE_METHODS else self._writes
        connection = connection_of(request)
        if len(queue) >= MOST_WAITING and self._is_full(queue):
            if not _is_served_from_memory(request):
                return problem(503, "overloaded", "too many requests are waiting; try again shortly")
            queue = self._at_own_pace
        queue[connection] = request
        try:
            response = await as_problems(request, handler)
            return await unrouted_as_page(request, response) if request.match_info.http_exception else response
        finally:
            if queue.pop(connection, None) is None:
                del self._at_own_pace[connection]
            if self._budget.bodies:
                self._budget.release(connection)

    def _is_full(self, queue: _Requests) -> bool:
        """Streams, downloads and bodies on their way are sorted out only here, so other times pay nothing for it."""
        if (now := time.monotonic()) >= self._recount_at:
            self._recount_at = now + _RECOUNT_SECONDS
            for each in (self._reads, self._writes):
                for connection in [connection for connection, request in each.items() if _waits_for_client(request)]:
                    self._at_own_pace[connection] = each.pop(connection)
        return len(queue) >= MOST_WAITING

    async def _close_idle_connections(self, runner: web.AppRunner) -> None:
        """Closes the oldest of too many silent connections, before they use up the process's open files."""
        while True:
            await asyncio.sleep(_IDLE_CHECK_SECONDS)
            if runner.server and len(connections := runner.server.connections) > MOST_IDLE_CONNECTIONS:
                requests = self._reads | self._writes | self._at_own_pace
                idle = [transport_of(each) for each in connections if _is_idle(requests.get(each))]
                for transport in list(filter(None, idle))[:-MOST_IDLE_CONNECTIONS]:
                    transport.abort()


def _waits_for_client(request: web.Request) -> bool:
    return bytes_sent(request) > 0 or not request.content.is_eof()


def _is_idle(request: web.Request | None) -> bool:
    return request is None or (not request.content.is_eof() and bytes_received(request) < _LEAST_ACTIVE_BYTES)


def _is_served_from_memory(request: web.Request) -> bool:
    if (handler := request.match_info.handler) is get_feed:
        with suppress(Refusal):
            return feed_request(request) in request.app[HUB].feeds
    return handler is health
