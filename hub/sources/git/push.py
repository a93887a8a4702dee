"""A change to one branch or tag, whichever forge told of it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hub.sources.cleaning import MAX_PAYLOAD, clean_line, clean_text, clean_url
from hub_core.text import without_addresses

BRANCHES, TAGS = "refs/heads/", "refs/tags/"


class Commit(NamedTuple):
    id: str
    message: str
    author: str
    url: str | None

    @property
    def subject(self) -> str:
        return clean_line(self.message.partition("\n")[0], 200) or self.id[:7]


@dataclass(frozen=True)
class Push:
    repository: str
    is_public: bool
    ref: str
    before: str
    after: str
    commits: list[Commit] = field(default_factory=list)
    """Oldest first. Of a big push, only the newest."""
    total: int = 0
    may_be_more: bool = False
    forced: bool = False
    pusher: str = ""
    url: str | None = None
    compare_url: str | None = None
    pushed_at: str = ""
    """Tells a redelivery from the same change made again. Only GitHub gives it."""

    @property
    def created(self) -> bool:
        return _is_no_commit(self.before)

    @property
    def deleted(self) -> bool:
        return _is_no_commit(self.after)


def _is_no_commit(id: str) -> bool:
    return set(id) == {"0"}


def person(name: Any) -> str:
    return without_addresses(clean_line(name, 100))


def commit(id: Any, message: Any, author: Any, url: Any) -> Commit:
    return Commit(clean_line(id, 64), clean_text(message, MAX_PAYLOAD), person(author), clean_url(url))
