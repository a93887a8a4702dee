"""Another site's feed, reduced to what an import needs."""

from typing import NamedTuple

MAX_BYTES = 8 * 2**20
MAX_ENTRIES = 5000


class BadFeed(Exception):
    """Its message names the cause, and quotes nothing of the document."""


class Entry(NamedTuple):
    id: str
    title: str
    url: str | None
    summary: str
    date: float | None


class Document(NamedTuple):
    entries: list[Entry]
    """Oldest first."""
    hub: str | None
    topic: str | None
