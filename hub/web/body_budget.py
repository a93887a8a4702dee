"""Bounds the memory that large request bodies take, from their first bytes until they are answered."""

import time
from dataclasses import dataclass

from aiohttp import web

from hub.web.aiohttp_internals import Connection, bytes_received, connection_of

SMALL_BODY_BYTES = 2**14
SHARED_BYTES = 24 * 2**20
# The oldest body may go beyond, or many that arrive together could each be refused before any is whole.
_MOST_BYTES = 2 * SHARED_BYTES
_LEAST_BYTES_A_SECOND = 2**16


@dataclass(slots=True)
class _Body:
    request: web.BaseRequest
    progressed_at: float
    """When it last had grown by a second's worth of bytes."""
    size_at_progress: int = 0
    size: int = 0


class BodyBudget:
    def __init__(self) -> None:
        self.bodies: dict[Connection, _Body] = {}
        self._total = 0

    def grow(self, request: web.BaseRequest, size: int) -> None:
        """Counts what has arrived and not what was announced, which costs a sender nothing."""
        now = time.monotonic()
        body = self.bodies.setdefault(connection_of(request), _Body(request, now))
        self._total += size - body.size
        body.size = size
        if size - body.size_at_progress >= _LEAST_BYTES_A_SECOND:
            body.progressed_at, body.size_at_progress = now, size
        if self._total <= SHARED_BYTES:
            return
        for slow in [each for each in self.bodies.values() if each is not body and _is_slow(each, now)]:
            self.release(connection_of(slow.request))
            slow.request.content.set_exception(_overloaded("this body came too slowly for a server that is busy"))
        if self._total > (_MOST_BYTES if body is next(iter(self.bodies.values())) else SHARED_BYTES):
            raise _overloaded("too many large bodies are waiting; try again shortly")

    def release(self, connection: Connection) -> None:
        if body := self.bodies.pop(connection, None):
            self._total -= body.size


BODY_BUDGET = web.AppKey("body_budget", BodyBudget)


def _is_slow(body: _Body, now: float) -> bool:
    request = body.request
    # Where bytes wait to be read, it is this process that is slow.
    return now - body.progressed_at > 1 and not request.content.is_eof() and bytes_received(request) == body.size


def _overloaded(detail: str) -> web.HTTPError:
    return web.HTTPServiceUnavailable(reason=detail)
