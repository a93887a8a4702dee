"""All that the web server uses of aiohttp beyond its documented API."""

from asyncio import Transport
from collections.abc import Callable
from typing import Any

from aiohttp import web
from aiohttp.helpers import rfc822_formatted_time
from aiohttp.http import RESPONSES, SERVER_SOFTWARE
from aiohttp.typedefs import Handler

_STARTS = {
    status: f"HTTP/1.1 {status} {RESPONSES[status][0]}\r\nServer: {SERVER_SOFTWARE}\r\n".encode()
    for status in (200, 202, 304)
}

Connection = web.RequestHandler


def connection_of(request: web.BaseRequest) -> Connection:
    """Unlike `request.transport`, it is still there once the client has hung up."""
    return request.protocol


def transport_of(connection: Connection) -> Transport | None:
    return connection.transport


def bytes_received(request: web.BaseRequest) -> int:
    """Of the body, read or not, and after decompression."""
    return request.content.total_bytes


def bytes_sent(request: web.BaseRequest) -> int:
    return request.writer.output_size


class WrappingRunner(web.AppRunner):
    """Requests go to what `wrap` makes of the application's own handler, and so come before its router."""

    def __init__(self, app: web.Application, wrap: Callable[[web.Application, Handler], Handler], **options: Any):
        super().__init__(app, **options)
        self._wrap = wrap

    async def setup(self) -> None:
        await super().setup()
        server: Any = self.server
        server.request_handler = self._wrap(self.app, server.request_handler)


class Prewritten(web.StreamResponse):
    """An answer whose headers are bytes already. With a `Response`, a cached feed takes about 30% more CPU time.

    It is finished as it is: it has no `headers` to change, and `on_response_prepare` does not see it.
    """

    def __init__(self, status: int, header_lines: bytes, body: bytes = b"") -> None:
        """Each line ends in CRLF. They are not checked, so a user's text must be encoded. Only a 304 has no body."""
        self._parts = (status, header_lines, body)

    async def prepare(self, request: web.BaseRequest) -> None:
        status, header_lines, body = self._parts
        self._keep_alive = stays = request.keep_alive
        head = b"%b%bDate: %b\r\n%b%b\r\n" % (
            _STARTS[status],
            header_lines,
            rfc822_formatted_time().encode(),
            b"Connection: keep-alive\r\n" if stays else b"Connection: close\r\n",
            b"Content-Length: %d\r\n" % len(body) if body else b"",
        )
        await request.writer.write_eof(head if request.method == "HEAD" else head + body)

    async def write_eof(self, data: bytes = b"") -> None:
        """`prepare` has written all of it."""
