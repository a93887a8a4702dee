"""A browser's push subscription: how it is given, checked and stored."""

import asyncio
import binascii
import re
from base64 import urlsafe_b64decode
from collections.abc import Sequence
from ipaddress import ip_address
from typing import Annotated, Literal, NamedTuple, NotRequired, Self

from pydantic import StringConstraints, with_config
from typing_extensions import TypedDict
from yarl import URL

from hub.channels.channel import Services
from hub_core.errors import Invalid
from hub_core.fields import EXACT, Name, Shown, Url
from hub_core.http_client.client import host_of, origin_of
from hub_core.http_client.urls import check_target
from hub_core.settings import Network
from hub_core.text import one_line
from subscriptions.destinations import NewDestination

WEBPUSH = "webpush"
_POINT_BYTES, _SECRET_BYTES = 65, 16
_BASE64 = re.compile(r"[A-Za-z0-9_+/-]*={0,2}")
_Base64 = Annotated[str, StringConstraints(max_length=200)]


@with_config(EXACT)
class BrowserKeys(TypedDict):
    p256dh: _Base64
    auth: _Base64


@with_config(EXACT)
class BrowserFields(TypedDict):
    """What `PushSubscription.toJSON()` gives, with a type."""

    type: Literal["webpush"]
    endpoint: Url
    keys: BrowserKeys
    expirationTime: NotRequired[Annotated[float | None, Shown(description="Ignored.")]]
    label: NotRequired[Annotated[Name, Shown(description="Such as `Firefox on Linux`.")]]


class Browser(NamedTuple):
    endpoint: str
    public_key: bytes
    auth_secret: bytes
    by_reader: bool

    @property
    def address(self) -> str:
        return f"{self.endpoint} {self.public_key.hex()} {self.auth_secret.hex()} {self.by_reader:d}"

    @classmethod
    def at(cls, address: str) -> Self:
        endpoint, public_key, auth_secret, by_reader = address.rsplit(" ", 3)
        return cls(endpoint, bytes.fromhex(public_key), bytes.fromhex(auth_secret), by_reader == "1")


async def check_browser(services: Services, fields: BrowserFields, by_reader: bool) -> NewDestination:
    from hub.channels.webpush.crypto import is_public_key

    public_key, auth_secret = _decoded(fields["keys"]["p256dh"]), _decoded(fields["keys"]["auth"])
    if len(public_key) != _POINT_BYTES or not is_public_key(public_key):
        raise Invalid(f"must be a P-256 public key of {_POINT_BYTES} bytes, in base64url", "keys.p256dh")
    if len(auth_secret) != _SECRET_BYTES:
        raise Invalid(f"must be {_SECRET_BYTES} bytes, in base64url", "keys.auth")
    endpoint, url = await _checked_endpoint(services, fields["endpoint"], by_reader)
    label = one_line(fields.get("label", "")) or f"A browser at {host_of(url)}"
    return NewDestination(
        Browser(endpoint, public_key, auth_secret, by_reader).address, label, endpoint, origin_of(url)
    )


def _decoded(text: str) -> bytes:
    """Empty if it is not base64."""
    try:
        return urlsafe_b64decode(text + "==") if _BASE64.fullmatch(text) else b""
    except binascii.Error:
        return b""


async def _checked_endpoint(services: Services, given: str, by_reader: bool) -> tuple[str, URL]:
    allowed = (services.client if by_reader else services.trusted_client).allowed
    setting = "STARFEED_HUB_ALLOW_NETWORKS" if by_reader else "STARFEED_ALLOW_NETWORKS"
    endpoint, url = check_target(given, allowed, setting, "endpoint")
    if "@" in url.raw_authority:
        raise Invalid("cannot hold a user name or a password", "endpoint")
    if url.scheme == "http" and not await _lies_within(host_of(url), allowed):
        raise Invalid(f"must be an https address, unless its host is in {setting}", "endpoint")
    return endpoint, url


async def _lies_within(host: str, networks: Sequence[Network]) -> bool:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None) if networks else ()
    except (OSError, UnicodeError):
        return False
    return any(ip_address(each[4][0]) in network for each in found for network in networks)
