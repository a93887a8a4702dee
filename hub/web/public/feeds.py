"""Feeds at their /subscribe addresses."""

from typing import Literal

from aiohttp import web
from typing_extensions import TypedDict

from feeds.cache import FeedCache
from feeds.rendering import FeedRequest
from hub.web.aiohttp_internals import Prewritten
from hub.web.app_keys import HUB
from hub.web.inputs import read_query
from hub_core.errors import NotFound
from hub_core.paging import RowId
from hub_core.text import is_printable

PATHS = ("/subscribe/{key:.+}", "/{kind}/subscribe/{name:.+}")
_NO_FEED = "there is no such feed, or its token is missing or revoked"
_MOST_ADDRESSES = 5000
_LONGEST_ADDRESS = 200


class _Options(TypedDict, total=False):
    format: Literal["atom", "rss", "json"]
    token: str
    before: RowId
    deleted: RowId


class FeedAddresses:
    """What the addresses of recent reads ask for, since routing and parsing add a quarter to a cached read."""

    def __init__(self) -> None:
        self.known: dict[str, FeedRequest] = {}

    def remember(self, request: web.Request, wanted: FeedRequest) -> None:
        if len(self.known) >= _MOST_ADDRESSES:
            self.known.clear()
        if len(request.raw_path) <= _LONGEST_ADDRESS:
            self.known[request.raw_path] = wanted


FEED_ADDRESSES = web.AppKey("feed_addresses", FeedAddresses)


def feed_request(request: web.Request) -> FeedRequest:
    path = request.match_info
    key = path.get("key") or f"{path['kind']}/{path['name']}"
    return FeedRequest(key, **read_query(request, _Options)) if request.query_string else FeedRequest(key)


async def get_feed(request: web.Request) -> web.StreamResponse:
    wanted = feed_request(request)
    if not is_printable(wanted.key):
        raise NotFound(_NO_FEED)
    response = await serve_feed(request.app[HUB].feeds, wanted, request)
    request.app[FEED_ADDRESSES].remember(request, wanted)
    return response


async def serve_feed(cache: FeedCache, wanted: FeedRequest, request: web.Request) -> web.StreamResponse:
    """The request need not have been routed."""
    feed = await cache.get(wanted)
    if feed is None:
        raise NotFound(_NO_FEED)
    if feed.moved_to:
        return web.Response(status=301, headers={"Location": feed.moved_to, "Cache-Control": "private, no-cache"})
    # A proxy that compresses makes the tag weak, and RFC 9110 compares weakly here.
    if (known := request.headers.get("If-None-Match")) and (feed.etag in known or known == "*"):
        return Prewritten(304, feed.header_lines)
    return Prewritten(200, feed.header_lines, feed.body)


routes = [web.get(path, get_feed) for path in PATHS]
