"""HTTP to addresses that others chose: guarded, bounded, with no redirects or cookies."""

import asyncio
import errno
import socket
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from weakref import WeakValueDictionary

import aiohttp
from aiohttp import AddrInfoType
from yarl import URL

from hub_core.outbound.guard import may_dial
from hub_core.settings import Network

REQUESTS_PER_ORIGIN = 50
TIMEOUT_SECONDS = 10
_MAX_REPLY_BYTES = 1024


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
        self._session = aiohttp.ClientSession(
            # Only the socket factory sees every address that is dialled; IP literals skip the resolver.
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=5, socket_factory=self._open_socket),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
            headers={"User-Agent": "Starfeed", "Accept-Encoding": "identity"},
        )

    def slots(self, origin: str) -> asyncio.Semaphore:
        """Hold one of these around each request, so that an origin gets a bounded number at once."""
        return self._slots.setdefault(origin, asyncio.Semaphore(REQUESTS_PER_ORIGIN))

    async def get(self, url: URL) -> Reply:
        return await self._request("GET", url, None, None)

    async def post(self, url: URL, body: bytes, headers: Mapping[str, str]) -> Reply:
        return await self._request("POST", url, body, headers)

    async def close(self) -> None:
        await self._session.close()

    async def _request(self, method: str, url: URL, body: bytes | None, headers: Mapping[str, str] | None) -> Reply:
        try:
            async with self._session.request(method, url, data=body, headers=headers, allow_redirects=False) as reply:
                start = b""
                while len(start) < _MAX_REPLY_BYTES and not reply.content.at_eof():
                    start += await reply.content.read(_MAX_REPLY_BYTES - len(start))
                summary = f"{reply.status} {reply.reason}"
                if start and reply.status >= 300:
                    summary += f": {start.decode(errors='replace')}"
                return Reply(reply.status, start, summary)
        except TimeoutError:
            return Reply(0, b"", f"No answer within {TIMEOUT_SECONDS} s")
        except (aiohttp.ClientError, OSError, UnicodeError) as error:
            return Reply(0, b"", str(error) or type(error).__name__)

    def _open_socket(self, address_info: AddrInfoType) -> socket.socket:
        family, kind, protocol, _, (host, *_) = address_info
        if not may_dial(str(host), self.allowed):
            raise OSError(errno.EACCES, f"{host} is not a public address")
        return socket.socket(family, kind, protocol)
