"""What all API routes share: the key check, and JSON answers."""

from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web
from pydantic_core import to_json

from hub.app import Hub
from hub.web.state import HUB, KEYRING
from hub_core.api_keys import Scope
from hub_core.errors import Forbidden, Unauthorized
from hub_core.paging import Listing

PREFIX = "/api/v1"
_USES = {"publish": "post events", "metrics": "read /metrics"}
AdminHandler = Callable[[web.Request, Hub], Awaitable[Any]]


async def scope_of(request: web.Request, lesser: Scope | None = "publish") -> Scope:
    """The request needs an admin key, or one with the lesser scope."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and (key := key.strip()) and (scope := await request.app[KEYRING].scope_of(key)):
        if scope not in ("admin", lesser):
            raise Forbidden(f"a {scope} key can only {_USES[scope]}", "Authorization")
        return scope
    raise Unauthorized("needs a valid key, as in Bearer KEY", "Authorization")


def page_fields(listing: Listing) -> dict[str, Any]:
    return {"items": listing.items, "next": listing.next and str(listing.next)}


def answer(result: Any, status: int = 200) -> web.Response:
    if result is None:
        return web.Response(status=204)
    body = to_json(page_fields(result) if isinstance(result, Listing) else result)
    return web.Response(body=body, status=status, content_type="application/json")


class AdminRoutes(list[web.RouteDef]):
    """Routes that need an admin key. A handler returns what to answer with, or None for a 204."""

    def __call__(self, method: str, path: str, status: int = 200) -> Callable[[AdminHandler], AdminHandler]:
        def add(handler: AdminHandler) -> AdminHandler:
            async def guarded(request: web.Request) -> web.StreamResponse:
                await scope_of(request, None)
                result = await handler(request, request.app[HUB])
                return result if isinstance(result, web.StreamResponse) else answer(result, status)

            # A dot misses line breaks, and a key that holds one should be refused by name.
            self.append(web.route(method, PREFIX + path.replace(":.+}", ":(?s:.+)}"), guarded))
            return handler

        return add
