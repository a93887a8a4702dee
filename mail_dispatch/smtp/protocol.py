"""Commands and replies on an SMTP connection that aiosmtplib has opened, secured and logged in.

aiosmtplib drops a reply that comes before it asks for it, so it cannot pipeline (RFC 2920).
"""

import asyncio
import re
from functools import lru_cache
from typing import NamedTuple, cast

from aiosmtplib import SMTP

_REPLY = re.compile(rb"(?:\d{3}-.*\n)*(\d{3})(?: .*|\r?)\n")
_LINE_START = re.compile(rb"^\d{3}[ -]?|\r", re.MULTILINE)
_LONGEST_REPLIES = 32 * 1024


class Reply(NamedTuple):
    code: int
    message: str


@lru_cache(maxsize=16)
def _parse(received: bytes) -> tuple[tuple[Reply, ...], bytes]:
    """The whole replies, and the rest. A relay answers most commands in the same words."""
    replies = []
    while match := _REPLY.match(received):
        replies.append(Reply(int(match[1]), _LINE_START.sub(b"", match[0]).decode(errors="replace").strip()))
        received = received[match.end() :]
    return tuple(replies), received


class SmtpProtocol(asyncio.Protocol):
    def __init__(self, connection: SMTP) -> None:
        self.extensions = frozenset(connection.esmtp_extensions)
        self._connection = connection
        self._transport = cast(asyncio.Transport, connection.transport)
        self._transport.set_protocol(self)
        self._loop = asyncio.get_running_loop()
        self._buffer = b""
        self._replies: list[Reply] = []
        self._wanted = 0
        self._waiter: asyncio.Future[list[Reply]] | None = None

    async def ask(self, data: bytes, replies: int, seconds: float) -> list[Reply]:
        """Answers fewer replies if the relay hangs up after a refusal. Raises OSError if there is none."""
        if self._transport.is_closing():
            raise ConnectionError("The relay closed the connection")
        self._replies, self._wanted, self._waiter = [], replies, self._loop.create_future()
        timer = self._loop.call_later(seconds, self._time_out, seconds)
        try:
            self._transport.write(data)
            return await self._waiter
        finally:
            timer.cancel()

    def close(self) -> None:
        self._transport.abort()
        self._connection.close()

    def data_received(self, data: bytes) -> None:
        replies, self._buffer = _parse(self._buffer + data)
        missing = self._wanted - len(self._replies)
        self._replies += replies[:missing]
        if len(self._replies) < self._wanted:
            if len(self._buffer) > _LONGEST_REPLIES or (len(self._buffer) >= 3 and not self._buffer[:3].isdigit()):
                self._give_up("The relay's answer is not SMTP")
        elif self._buffer or len(replies) > missing:
            # What no one asked for would be taken for the answer to the next command.
            self._give_up("The relay spoke out of turn")
        elif self._waiter and not self._waiter.done():
            self._waiter.set_result(self._replies)

    def connection_lost(self, exc: Exception | None) -> None:
        self._give_up("The relay closed the connection")

    def _time_out(self, seconds: float) -> None:
        self._give_up(f"The relay gave no answer within {seconds:.0f} s")

    def _give_up(self, cause: str) -> None:
        self._transport.abort()
        if self._waiter and not self._waiter.done():
            if len(self._replies) == self._wanted or any(reply.code >= 400 for reply in self._replies):
                self._waiter.set_result(self._replies)
            else:
                self._waiter.set_exception(ConnectionError(cause))
