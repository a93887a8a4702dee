"""Which other sites' pages may read which answers. Cookies never count across origins."""

from aiohttp import web

from hub.web.state import HUB

_FOR_READERS = ("/api/v1/me",)
_FOR_ANYONE = ("/stream/", "/updates/")
_PREFLIGHT_HEADERS = {"Access-Control-Allow-Methods": "GET, PUT, POST, DELETE", "Access-Control-Max-Age": "7200"}


async def add_cors_headers(request: web.Request, response: web.StreamResponse) -> None:
    """Runs for every answer, errors included: the widget renews its token only if it can see the 401."""
    origin = request.headers.get("Origin")
    if not (origin and request.path.startswith(_FOR_READERS + _FOR_ANYONE)):
        return
    response.headers["Vary"] = "Origin"
    if origin in request.app[HUB].settings.allowed_origins:
        allowed, headers = origin, "Authorization, Content-Type, Last-Event-ID"
    elif request.path.startswith(_FOR_ANYONE) and not ("Authorization" in request.headers or "token" in request.query):
        allowed, headers = "*", "Last-Event-ID"
    else:
        return
    response.headers["Access-Control-Allow-Origin"] = allowed
    if request.method == "OPTIONS":
        response.headers.update({**_PREFLIGHT_HEADERS, "Access-Control-Allow-Headers": headers})


async def _preflight(request: web.Request) -> web.Response:
    return web.Response(status=204)


def preflight(path: str) -> web.RouteDef:
    return web.options(path, _preflight)
