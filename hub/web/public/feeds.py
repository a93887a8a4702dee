"""Feeds at their /subscribe addresses."""

from typing import Literal

from aiohttp import web
from typing_extensions import TypedDict

from feeds.rendering import FeedRequest
from hub.web.aiohttp_internals import Prewritten
from hub.web.app_keys import HUB
from hub.web.inputs import read_query
from hub_core.errors import NotFound
from hub_core.paging import RowId
from hub_core.text import is_printable

PATHS = ("/subscribe/{key:.+}", "/{kind}/subscribe/{name:.+}")


class _Options(TypedDict, total=False):
    format: Literal["atom", "rss", "json"]
    token: str
    before: RowId
    deleted: RowId


def feed_request(request: web.Request) -> FeedRequest:
    path = request.match_info
    key = path.get("key") or f"{path['kind']}/{path['name']}"
    return FeedRequest(key, **read_query(request, _Options)) if request.query_string else FeedRequest(key)


async def get_feed(request: web.Request) -> web.StreamResponse:
    wanted = feed_request(request)
    feed = await request.app[HUB].feeds.get(wanted) if is_printable(wanted.key) else None
    if feed is None:
        raise NotFound("there is no such feed, or its token is missing or revoked")
    if feed.moved_to:
        return web.Response(status=301, headers={"Location": feed.moved_to, "Cache-Control": "private, no-cache"})
    # A proxy that compresses makes the tag weak, and RFC 9110 compares weakly here.
    if (known := request.headers.get("If-None-Match")) and (feed.etag in known or known == "*"):
        return Prewritten(304, feed.header_lines)
    return Prewritten(200, feed.header_lines, feed.body)


routes = [web.get(path, get_feed) for path in PATHS]
