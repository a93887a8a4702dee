"""BCP 47 language tags: their usual spelling, and what stands in for one."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")
TAG_PATTERN = "^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*$"
LONGEST_TAG = 64
_TAG = re.compile(TAG_PATTERN)


def is_tag(text: str) -> bool:
    return len(text) <= LONGEST_TAG and bool(_TAG.fullmatch(text))


def spelt_as_tag(tag: str) -> str:
    """With the letter case of RFC 5646, section 2.1.1, as in zh-Hant-TW."""
    first, *rest = tag.lower().split("-")
    for index, part in enumerate(rest):
        if len(part) == 1:
            break
        rest[index] = part.upper() if len(part) == 2 else part.capitalize() if len(part) == 4 else part
    return "-".join([first, *rest])


@lru_cache(maxsize=512)
def with_wider_tags(tag: str) -> tuple[str, ...]:
    """zh-Hant-TW, zh-Hant and zh."""
    parts = spelt_as_tag(tag).split("-")
    return tuple("-".join(parts[:count]) for count in range(len(parts), 0, -1))


def translations_for(locale: str, translations: Mapping[str, T]) -> list[T]:
    """Those that a reader with this locale can use, best first."""
    by_tag = {spelt_as_tag(tag): each for tag, each in translations.items()}
    return [by_tag[tag] for tag in with_wider_tags(locale) if tag in by_tag]
