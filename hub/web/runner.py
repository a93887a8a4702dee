"""Runs the application. The busiest addresses are routed only once, since routing is much of their cost."""

from collections.abc import Awaitable
from functools import partial
from typing import Any

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from hub.web.prewritten import Prewritten

_MOST_ADDRESSES = 1024


class Runner(web.AppRunner):
    async def setup(self) -> None:
        await super().setup()
        assert self.server
        self._routed: dict[tuple[str, str], tuple[web.UrlMappingMatchInfo, Handler]] = {}
        self._route: Handler = self.server.request_handler
        self.server.request_handler = self._handle

    def _handle(self, request: Any) -> Awaitable[web.StreamResponse]:
        address = request.method, request.rel_url.raw_path
        if (known := self._routed.get(address)) is None or hdrs.EXPECT in request.headers:
            return self._route_and_remember(request, address)
        request._match_info, handler = known
        return handler(request)

    async def _route_and_remember(self, request: web.Request, address: tuple[str, str]) -> web.StreamResponse:
        response = await self._route(request)
        if type(response) is Prewritten:
            handler: Any = request.match_info.handler
            for middleware in reversed(self.app.middlewares):
                handler = partial(middleware, handler=handler)
            if len(self._routed) == _MOST_ADDRESSES:
                self._routed.clear()
            self._routed[address] = request.match_info, handler
        return response
