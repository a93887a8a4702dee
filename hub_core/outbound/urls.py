"""Addresses that others wrote, made ready to send to."""

import re
from collections.abc import Iterable

from yarl import URL

from hub_core.fields import MAX_URL
from hub_core.outbound.client import host_of
from hub_core.outbound.guard import may_dial
from hub_core.settings import Network
from hub_core.text import is_printable

# What may stand in a request line and between the angle brackets of a Link header.
_URL_CHARACTERS = re.compile(r"[!#-;=?-~]+")


def as_uri(address: str) -> str:
    """Without its fragment, and percent-encoded only if it has to be."""
    address = address.partition("#")[0]
    return address if _URL_CHARACTERS.fullmatch(address) else str(URL(address))


def sendable(address: str) -> tuple[str, URL]:
    """The address as it will be sent, as text and parsed. Raises ValueError, with words that do not quote it."""
    try:
        if len(address) <= MAX_URL and is_printable(address):
            text = as_uri(address)
            url = URL(text, encoded=True)
            if url.scheme in ("http", "https") and url.raw_host and url.port and _URL_CHARACTERS.fullmatch(text):
                return text, url
    except ValueError:
        pass
    raise ValueError(f"must be an http or https address of at most {MAX_URL} characters")


def is_out_of_bounds(url: URL, allowed: Iterable[Network]) -> bool:
    """Whether its host is an IP address that the guard refuses. A name is judged later, by what it resolves to."""
    try:
        return not may_dial(host_of(url), allowed)
    except ValueError:
        return False
