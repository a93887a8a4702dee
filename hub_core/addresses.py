"""Mail addresses."""

import re

import idna

from hub_core.text import is_printable

# The dot-atom of RFC 5321, section 4.1.2, with the non-ASCII letters of RFC 6531.
_ATOM = r"[^\s\"(),.:;<>@\[\\\]]+"
_LOCAL_PART = re.compile(rf"{_ATOM}(\.{_ATOM})*")
_ASCII_DOMAIN = re.compile(r"[A-Za-z0-9-]{1,63}(\.[A-Za-z0-9-]{1,63})*")
MAX_LENGTH = 254


def routable(address: str) -> str:
    """The address as a relay takes it: with its domain in ASCII."""
    if address.isascii():
        return address
    local_part, _, domain = address.rpartition("@")
    return f"{local_part}@{idna.encode(domain, uts46=True).decode()}"


def check_address(address: str) -> str:
    address = address.strip()
    if len(address) <= MAX_LENGTH and is_printable(address):
        local_part, _, domain = routable(address).rpartition("@")
        if _LOCAL_PART.fullmatch(local_part) and _ASCII_DOMAIN.fullmatch(domain):
            return address
    raise ValueError("must be one mail address, such as ann@example.org")


def comparable(address: str) -> str:
    return routable(address).lower()
