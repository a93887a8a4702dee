"""Users' text, made fit to store and to show."""

import re

ELLIPSIS = "…"
# What XML 1.0 (section 2.2) cannot hold. That covers NUL, which PostgreSQL refuses.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")
_MAIL_DOMAIN = re.compile(r"(?<=\S)@[\w.-]+")


def storable(text: str) -> str:
    return text if text.isprintable() else _UNSTORABLE.sub("", text)


def is_printable(text: str) -> bool:
    return text.isprintable() or not _UNPRINTABLE.search(text)


def one_line(text: str) -> str:
    return (text if text.isprintable() else _UNPRINTABLE.sub(" ", text)).strip()


def excerpt(text: str, longest: int) -> str:
    return text[:longest].rstrip() + ELLIPSIS if len(text) > longest else text


def cut(text: str, most: int) -> str:
    """Unlike in `excerpt`, the ellipsis counts."""
    return text if len(text) <= most else text[: most - 1].rstrip() + ELLIPSIS


def without_addresses(text: str) -> str:
    """Many apps use the mail address as a user's id or name, and no feed may carry an address."""
    return _MAIL_DOMAIN.sub("", text) if "@" in text else text
