"""Keeps a source's credentials out of what is shown or logged."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote, urlsplit

from hub_core.errors import Invalid

HIDDEN = "***"
_USER_INFO = re.compile(r"(?<=://)[^/\s]*@")
_QUERY_VALUE = re.compile(r"(?<=[?&])([^=&#]*=)?[^&#]+")
_QUERY = re.compile(r"(?<=\S)\?[^\s'\"]+")
# Anything shorter, such as `page=2`, is no secret, and striking it would garble the message.
_SHORTEST_TOKEN = 8


def shown_url(url: str) -> str:
    """Without the user, the password and the query's values: private feeds carry their tokens there."""
    return _QUERY_VALUE.sub(lambda match: (match[1] or "") + HIDDEN, _USER_INFO.sub(f"{HIDDEN}@", url))


def refuse_hidden(url: str) -> None:
    """An address that was read from the API and sent back would replace the credentials with stars."""
    if f"://{HIDDEN}@" in url or HIDDEN in url.partition("?")[2]:
        raise Invalid(f"holds {HIDDEN}, which stands for a hidden part; give the whole address, or leave it out", "url")


def url_secrets(url: str) -> list[str]:
    parts = urlsplit(url)
    values = [parts.username or "", *(pair.split("=", 1)[-1] for pair in parts.query.split("&"))]
    found = [parts.password or "", *(value for value in values if len(value) >= _SHORTEST_TOKEN)]
    return [form for secret in found for form in (secret, unquote(secret))]


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    """For messages from libraries and servers, which may quote an address or echo a password."""
    text = _QUERY.sub(lambda match: shown_url(match[0]), _USER_INFO.sub(f"{HIDDEN}@", text))
    forms = {form for secret in secrets if secret for form in (secret, quote(secret, safe=""))}
    for form in sorted(forms, key=len, reverse=True):
        text = text.replace(form, HIDDEN)
    return text
