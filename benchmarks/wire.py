"""The far ends of the traffic, on bare sockets so that they take little of the machine from what is measured."""

import asyncio
import re
import time
from collections.abc import Iterator
from typing import cast
from urllib.parse import parse_qs, urlsplit

_LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")


class Tally:
    """Counts distinct arrivals, and notes when the first and the last came."""

    def __init__(self) -> None:
        self.expect(0)

    def expect(self, count: int) -> None:
        self._wanted = count
        self._seen: set[bytes] = set()
        self._done = asyncio.Event()
        self.first = self.last = 0.0

    def add(self, who: bytes) -> None:
        self.last = time.perf_counter()
        self.first = self.first or self.last
        self._seen.add(who)
        if len(self._seen) == self._wanted:
            self._done.set()

    async def complete(self) -> None:
        await asyncio.wait_for(self._done.wait(), 300)


class _Peer(asyncio.Protocol):
    buffer = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def http_message(self, data: bytes) -> tuple[bytes, bytes] | None:
        self.buffer += data
        head, found, body = self.buffer.partition(b"\r\n\r\n")
        if not found or len(body) < (int(match[1]) if (match := _LENGTH.search(head)) else 0):
            return None
        self.buffer = b""
        return head, body


class Relay(_Peer):
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.in_data = False
        self.recipient = self.message = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.write(b"220 sink\r\n")

    def data_received(self, data: bytes) -> None:
        self.buffer += data
        if not self.buffer.endswith(b"\r\n.\r\n" if self.in_data else b"\r\n"):
            return
        text, self.buffer = self.buffer, b""
        if self.in_data:
            self.in_data, Relay.message = False, text[:-3]
            self.tally.add(self.recipient)
            # Each reply differs, as a real relay's does.
            self.transport.write(b"250 2.0.0 queued as %x\r\n" % time.perf_counter_ns())
            return
        if text.startswith(b"RCPT"):
            self.recipient = text
        self.in_data = text.startswith(b"DATA")
        self.transport.write(b"354 go on\r\n" if self.in_data else b"250 ok\r\n")


class Callback(_Peer):
    body = b""

    def __init__(self, tally: Tally) -> None:
        self.tally = tally

    def data_received(self, data: bytes) -> None:
        if message := self.http_message(data):
            method, target, _ = message[0].split(b" ", 2)
            reply = parse_qs(urlsplit(target).query)[b"hub.challenge"][0] if method == b"GET" else b""
            Callback.body = message[1] or Callback.body
            self.transport.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(reply), reply))
            self.tally.add(target.partition(b"?")[0])


class _Caller(_Peer):
    def __init__(self, requests: Iterator[bytes], done: asyncio.Future[None]) -> None:
        self.requests = requests
        self.done = done

    def send_next(self) -> None:
        if request := next(self.requests, None):
            self.transport.write(request)
        else:
            self.done.set_result(None)

    def data_received(self, data: bytes) -> None:
        if message := self.http_message(data):
            if message[0].startswith(b"HTTP/1.1 2"):
                self.send_next()
            else:
                self.done.set_exception(RuntimeError(message))


async def requests_per_second(port: int, requests: list[bytes], connections: int = 32) -> float:
    """Fails unless every answer is a 2xx."""
    loop, remaining = asyncio.get_running_loop(), iter(requests)
    callers = [
        (await loop.create_connection(lambda: _Caller(remaining, loop.create_future()), "127.0.0.1", port))[1]
        for _ in range(connections)
    ]
    start = time.perf_counter()
    for caller in callers:
        caller.send_next()
    await asyncio.wait_for(asyncio.gather(*(caller.done for caller in callers)), 300)
    elapsed = time.perf_counter() - start
    for caller in callers:
        caller.transport.close()
    return len(requests) / elapsed
