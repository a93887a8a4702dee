"""Names and local times, where the record has keys and UTC."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from hub.web.pages.rendering.clock import ReaderClock
from hub_core.fields import USER_PREFIX
from hub_core.paging import Listing

_PREFIXES = dict.fromkeys(("user", "actor", "mentions"), USER_PREFIX) | dict.fromkeys(
    ("entity", "sender", "parent", "holder", "feed", "more_feeds"), ""
)
_WORD = re.compile(r"\S*[^\s.,:]")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")


def in_plain_words(clock: ReaderClock, names: Mapping[str, str], sentence: str) -> str:
    """For what /why says."""
    named = _WORD.sub(lambda word: names.get(word[0], word[0]), sentence)
    return _MOMENT.sub(lambda moment: clock.exact(moment[0]), named)


def keys_in(value: Any, field: str = "") -> Iterator[str]:
    """Of the users and entities that a page's values mention, going by the names of their fields."""
    if isinstance(value, str):
        if field in _PREFIXES:
            yield _PREFIXES[field] + value
    elif isinstance(value, Listing):
        yield from (_PREFIXES[name] + row[name] for row in value.items for name in _PREFIXES if row.get(name))
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from keys_in(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from keys_in(each, field)
