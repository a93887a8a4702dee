"""Addresses that others wrote, made ready to send to."""

from collections.abc import Iterable

from yarl import URL

from hub_core.errors import Invalid
from hub_core.fields import MAX_URL
from hub_core.http_client.client import host_of
from hub_core.http_client.guard import may_dial
from hub_core.settings import Network
from hub_core.text import is_printable
from hub_core.uris import as_sent


def sendable(address: str) -> tuple[str, URL]:
    """The address as it will be sent, as text and parsed. Raises ValueError, with words that do not quote it."""
    try:
        if len(address) <= MAX_URL and is_printable(address):
            text = as_sent(address)
            url = URL(text, encoded=True)
            if url.scheme in ("http", "https") and url.raw_host and url.port and _is_host(url.raw_host):
                return text, url
    except ValueError:
        pass
    raise ValueError(f"must be an http or https address of at most {MAX_URL} characters")


def check_target(address: str, allowed: Iterable[Network], setting: str, field: str) -> tuple[str, URL]:
    """Like `sendable`, for a request's `field`. `setting` is the variable that `allowed` comes from."""
    try:
        text, url = sendable(address)
    except ValueError as error:
        raise Invalid(str(error), field) from None
    if is_out_of_bounds(url, allowed):
        raise Invalid(f"{url.host} is not a public address, nor in {setting}", field)
    return text, url


def _is_host(host: str) -> bool:
    """One that is still encoded held what no name may. In an IPv6 address, the sign starts the zone."""
    return "%" not in host or ":" in host


def is_out_of_bounds(url: URL, allowed: Iterable[Network]) -> bool:
    """Whether its host is an IP address that the guard refuses. A name is judged later, by what it resolves to."""
    try:
        return not may_dial(host_of(url), allowed)
    except ValueError:
        return False
