"""HTTP to addresses that others chose: guarded, bounded, with no cookies. Only `fetch` follows redirects."""

import asyncio
import errno
import socket
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import aiohttp
from aiohttp import AddrInfoType
from yarl import URL

from hub_core.outbound.fetching import Fetched, cause_of, fetch
from hub_core.outbound.guard import may_dial
from hub_core.settings import Network

REQUESTS_PER_ORIGIN = 50
TIMEOUT_SECONDS = 10
_MAX_REPLY_BYTES = 1024
_DROPPED = (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError, aiohttp.ClientConnectionResetError)


class Reply(NamedTuple):
    status: int
    """0 if no answer came."""
    body: bytes
    summary: str

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


def origin_of(url: URL) -> str:
    return f"{host_of(url)}:{url.port}"


def host_of(url: URL) -> str:
    return (url.raw_host or "").lower().rstrip(".")


class GuardedClient:
    def __init__(self, allowed: Sequence[Network]) -> None:
        self.allowed = allowed
        self._slots: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._pooled = self._open_session(keepalive_timeout=5)
        self._unpooled = self._open_session(force_close=True)

    def slots(self, origin: str) -> asyncio.Semaphore:
        """Hold one of these around each request, so that an origin gets a bounded number at once."""
        return self._slots.setdefault(origin, asyncio.Semaphore(REQUESTS_PER_ORIGIN))

    async def get(self, url: URL, headers: Mapping[str, str] | None = None) -> Reply:
        return await self._request("GET", url, None, headers)

    async def post(self, url: URL, body: bytes, headers: Mapping[str, str]) -> Reply:
        return await self._request("POST", url, body, headers)

    async def fetch(
        self, url: URL, headers: Mapping[str, str] | None = None, *, max_bytes: int, seconds: float = 30
    ) -> Fetched:
        """GET a whole document. Any status is a result; no answer, or one past a limit, raises `FetchFailed`."""
        return await fetch(self._pooled, url, headers or {}, max_bytes, seconds)

    async def close(self) -> None:
        await self._pooled.close()
        await self._unpooled.close()

    async def _request(self, method: str, url: URL, body: bytes | None, headers: Mapping[str, str] | None) -> Reply:
        try:
            try:
                response = await self._pooled.request(method, url, data=body, headers=headers, allow_redirects=False)
            except _DROPPED as error:
                if method == "GET" or isinstance(error, aiohttp.ClientConnectorError):
                    raise
                # A server may close an idle connection just as it is reused. aiohttp then repeats a GET, but no POST.
                response = await self._unpooled.request(method, url, data=body, headers=headers, allow_redirects=False)
            async with response:
                return await _read_reply(response)
        except TimeoutError:
            return Reply(0, b"", f"No answer within {TIMEOUT_SECONDS} s")
        except (aiohttp.ClientError, OSError, ValueError) as error:
            return Reply(0, b"", cause_of(error))

    def _open_session(self, **pooling: Any) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            # Only the socket factory sees every address that is dialled; IP literals skip the resolver.
            connector=aiohttp.TCPConnector(limit=0, socket_factory=self._open_socket, **pooling),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
            headers={"User-Agent": "Starfeed", "Accept-Encoding": "identity"},
        )

    def _open_socket(self, address_info: AddrInfoType) -> socket.socket:
        family, kind, protocol, _, (host, *_) = address_info
        if not may_dial(str(host), self.allowed):
            raise OSError(errno.EACCES, f"{host} is not a public address")
        return socket.socket(family, kind, protocol)


async def _read_reply(response: aiohttp.ClientResponse) -> Reply:
    start = b""
    while len(start) < _MAX_REPLY_BYTES and not response.content.at_eof():
        try:
            start += await response.content.read(_MAX_REPLY_BYTES - len(start))
        except (aiohttp.ClientError, OSError):
            # The status stands, even if the body breaks off or never ends.
            break
    summary = f"{response.status} {response.reason}"
    if start and response.status >= 300:
        summary += f": {start.decode(errors='replace')}"
    return Reply(response.status, start, summary)
