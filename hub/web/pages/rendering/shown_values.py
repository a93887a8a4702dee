"""The field `shown`: a short hash of each value that a form came with, which tells what its user has changed."""

import hashlib
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode


def with_plain_breaks(text: str) -> str:
    """Browsers send every line break as CR LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def digest_of(value: str | None) -> str | None:
    """An empty field has none, like a box that is not ticked."""
    if not value:
        return None
    return hashlib.blake2b(with_plain_breaks(value).encode(errors="replace"), digest_size=6).hexdigest()


def describe_values(values: Mapping[str, str | None]) -> str:
    return write_shown({name: digest_of(value) for name, value in values.items()})


def write_shown(digests: Mapping[str, str | None]) -> str:
    # Never empty, since an empty field counts as absent.
    return urlencode({name: digest for name, digest in digests.items() if digest}) or "nothing"


def read_shown(form: Mapping[str, str]) -> dict[str, str] | None:
    return dict(parse_qsl(form["shown"])) if "shown" in form else None
