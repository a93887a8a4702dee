"""A brand: the name, addresses and look of mail and its pages. `branding.py` says which one a reader gets."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, with_config
from typing_extensions import TypedDict
from yarl import URL

from hub_core.fields import EXACT, Address, Shown, Url
from hub_core.text import is_printable

_LONGEST_NAME = 100
_COLOR = re.compile("#([0-9a-fA-F]{3}){1,2}")
# What a Content-Security-Policy can name.
_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")


def _check_name(name: str) -> str:
    if not (0 < len(name.strip()) <= _LONGEST_NAME and is_printable(name)):
        raise ValueError(f"must be one line of 1 to {_LONGEST_NAME} characters")
    return name.strip()


def _check_color(color: str) -> str:
    if not _COLOR.fullmatch(color):
        raise ValueError("must be a colour in hex, such as #0a7d55")
    return color.lower() if len(color) == len("#rrggbb") else "#" + "".join(2 * x for x in color[1:].lower())


def _check_header_address(address: str) -> str:
    """Other local parts need SMTPUTF8, which would stop the mail at each server that lacks it."""
    if not address.rpartition("@")[0].isascii():
        raise ValueError("must have only ASCII characters before the @")
    return address


def _check_logo_url(url: str) -> str:
    parsed = URL(url)
    if parsed.user or parsed.password or not _HOST.fullmatch(parsed.raw_host or ""):
        raise ValueError("must be an http or https address with a plain host name, and no password")
    return url


_HeaderAddress = Annotated[Address, AfterValidator(_check_header_address)]
BrandFields = TypedDict(
    "BrandFields",
    {
        "name": Annotated[str, AfterValidator(_check_name), Shown(minLength=1, maxLength=_LONGEST_NAME)] | None,
        "from": _HeaderAddress | None,
        "reply_to": _HeaderAddress | None,
        "logo_url": Annotated[Url, AfterValidator(_check_logo_url)] | None,
        "color": Annotated[str, AfterValidator(_check_color), Shown(pattern=f"^{_COLOR.pattern}$")] | None,
        "url": Url | None,
    },
    total=False,
)
with_config(EXACT)(BrandFields)


class Brand(NamedTuple):
    """With all that it inherits."""

    id: int = 0
    """Of the nearest entity that sets any field."""
    name: str | None = None
    from_address: str | None = None
    reply_to: str | None = None
    logo_url: str | None = None
    color: str | None = None
    url: str | None = None

    @property
    def logo_origin(self) -> str | None:
        return self.logo_url and str(URL(self.logo_url).origin())

    def as_fields(self) -> dict[str, str | None]:
        return dict(zip(BrandFields.__annotations__, self[1:], strict=True))


NO_BRAND = Brand()


def as_stored(fields: Mapping[str, Any] | None) -> str | None:
    """Text, since PostgreSQL cannot compare JSON, as the query for an entity's ancestors must."""
    given = {name: value for name, value in (fields or {}).items() if value}
    return json.dumps(given, sort_keys=True) if given else None


def stored_fields(stored: str | None) -> BrandFields | None:
    return json.loads(stored) if stored else None
