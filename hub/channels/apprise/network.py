"""Keeps every connection of the Apprise process to the rules of webhooks, and notes how each attempt went."""

import errno
import io
import os
import socket
import ssl
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, partial
from threading import Lock
from typing import Any

from requests import PreparedRequest, RequestException, Response, Timeout
from requests.adapters import HTTPAdapter
from requests.exceptions import SSLError
from urllib3.exceptions import HTTPError

from hub_core.http_client.guard import Network, may_dial

_MAX_REPLY_BYTES = 2**20
# No longer, since a connection that has been idle may have been dropped on the way.
_REUSE_SECONDS = 5
_DIALLING = frozenset({"socket.connect", "socket.sendto", "socket.sendmsg"})
# No service that `services` lets through needs these. They are refused in case a later Apprise adds one that does.
_FORBIDDEN = frozenset(
    {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "syslog.syslog", "smtplib.connect"}
)


@dataclass
class Attempt:
    """One sending. Apprise says only whether it worked, so the rest is noted here."""

    status: int = 0
    retry_after: str = ""
    trouble: str = ""
    _sockets: list[socket.socket] = field(default_factory=list)
    _has_ended: bool = False
    _lock: Lock = field(default_factory=Lock)

    def add(self, connection: socket.socket) -> None:
        with self._lock:
            if self._has_ended:
                raise TimeoutError
            # A copy, since TLS takes the original's descriptor away.
            self._sockets.append(socket.fromfd(connection.fileno(), connection.family, connection.type))

    def let_go(self) -> None:
        """Its connections stay open, for other attempts to use."""
        with self._lock:
            while self._sockets:
                self._sockets.pop().close()

    def end(self) -> None:
        """A thread cannot be stopped, but it returns once its connections are shut."""
        with self._lock:
            self._has_ended = True
            while self._sockets:
                with self._sockets.pop() as connection, suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)


current_attempt: ContextVar[Attempt | None] = ContextVar("attempt", default=None)


def guard_process(allowed: Sequence[Network]) -> None:
    """This cannot be undone."""
    authorities = ssl.get_default_verify_paths()
    # No service may see the hub's settings, and requests would read through them for each message.
    os.environ.clear()
    # A proxy would bypass the guard, and requests would send the passwords in ~/.netrc.
    os.environ.update(no_proxy="*", NETRC="")
    # Trust the authorities that webhooks do, in place of the list that comes with requests.
    if path := authorities.cafile or authorities.capath:
        os.environ["REQUESTS_CA_BUNDLE"] = path
    HTTPAdapter.send = _send_and_note  # type: ignore[method-assign, assignment]
    sys.addaudithook(partial(_audit, allowed))


def _audit(allowed: Sequence[Network], event: str, args: tuple[Any, ...]) -> None:
    if event in _FORBIDDEN:
        raise _refusal("The service would act on the hub's own machine")
    if event in _DIALLING and args[1] is not None:
        _check_address(args[0], args[1], allowed)
    if event == "socket.connect" and (attempt := current_attempt.get()):
        attempt.add(args[0])
    # The connection may have been opened by an earlier attempt.
    if event == "http.client.send" and (attempt := current_attempt.get()):
        attempt.add(args[0].sock)


def _check_address(connection: socket.socket, address: Any, allowed: Sequence[Network]) -> None:
    if connection.family not in (socket.AF_INET, socket.AF_INET6):
        raise _refusal("The service would act on the hub's own machine")
    try:
        is_allowed = may_dial(address[0], allowed)
    except ValueError:
        # A name that is looked up here could resolve to something else when it is dialled.
        raise _refusal("This service's server must be given by its IP address") from None
    if not is_allowed:
        raise _refusal(f"{address[0]} is not a public address, nor in STARFEED_ALLOW_NETWORKS")


def _refusal(words: str) -> OSError:
    if attempt := current_attempt.get():
        attempt.trouble = words
    return OSError(errno.EACCES, words)


_send = HTTPAdapter.send


@lru_cache(maxsize=1)
def _shared_adapter(period: float) -> HTTPAdapter:
    """Apprise would open a connection for each request."""
    return HTTPAdapter()


def _send_and_note(_: HTTPAdapter, request: PreparedRequest, **options: Any) -> Response:
    attempt = current_attempt.get() or Attempt()
    try:
        response = _send(_shared_adapter(time.monotonic() // _REUSE_SECONDS), request, **options)
    except RequestException as error:
        attempt.trouble = attempt.trouble or _cause_of(error)
        raise
    # With several requests, the last failure says more than a later success.
    if response.status_code >= 300 or attempt.status < 300:
        attempt.status, attempt.retry_after = response.status_code, response.headers.get("Retry-After", "")
    response.raw = io.BytesIO(_start_of_body(response))
    attempt.let_go()
    return response


def _start_of_body(response: Response) -> bytes:
    with response.raw as raw, suppress(HTTPError):
        return bytes(raw.read(_MAX_REPLY_BYTES, decode_content=True))
    return b""


def _cause_of(error: RequestException) -> str:
    """In words of our own, because those of requests quote the whole address."""
    if isinstance(error, Timeout):
        return "No answer in time"
    if isinstance(error, SSLError):
        return "TLS failed, or the certificate is not valid"
    cause: BaseException = error
    while cause.__context__:
        cause = cause.__context__
    if isinstance(cause, socket.gaierror):
        return "The server's name cannot be resolved"
    if isinstance(cause, OSError) and cause.errno:
        return f"Cannot reach the server: {os.strerror(cause.errno)}"
    return "The connection broke off"
