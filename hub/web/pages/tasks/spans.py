"""Durations as people type them into forms: in their own language, in English, or as ISO 8601."""

import re
import unicodedata
from functools import lru_cache

from babel.units import format_unit

from hub.managers import FormError
from hub_core.clock import DAY, HOUR, MINUTE
from hub_core.i18n.language import ENGLISH, Language
from hub_core.times import iso_duration, parse_duration

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_COMMAS = re.compile("[,\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}]")
_COUNT = re.compile(r"\d{1,9}")
_ISO_SPAN = re.compile(r"P(?=.*\d)(\d+[YMWD])*(T([\d.]+[HMS])+)?", re.ASCII)
_ONE_OF_EACH_PLURAL_FORM = (0, 1, 2, 3, 5, 11, 100)


def spans_in_words(durations: list[str], language: Language) -> str:
    """As `read_spans` reads them."""
    return ", ".join(_in_words(parse_duration(each), language) for each in durations)


def read_spans(form: dict[str, str], field: str, language: Language) -> list[str]:
    """As ISO 8601 durations."""
    durations = []
    for part in filter(None, map(str.strip, _COMMAS.split(unicodedata.normalize("NFKC", form.get(field, ""))))):
        if (seconds := _seconds_in(part, language)) is not None:
            durations.append(iso_duration(min(seconds, 10_000 * DAY)))
        elif _ISO_SPAN.fullmatch(part):
            durations.append(part)
        else:
            problem = language.gettext(
                "“%(typed)s” is not a span such as %(days)s or %(hour)s.",
                typed=part[:50],
                days=_span(2, "day", language),
                hour=_span(1, "hour", language),
            )
            raise FormError(problem, field)
    return durations


def _seconds_in(typed: str, language: Language) -> float | None:
    """Any plural form will do. Some need no digit, as Arabic's for one and two."""
    count = _COUNT.search(typed)
    for each in (language, ENGLISH):
        for unit, length in _UNITS.items():
            for example in _ONE_OF_EACH_PLURAL_FORM:
                if _shape(typed) == _shape(_span(example, unit, each)):
                    return (int(count[0]) if count else example) * length
    return None


def _shape(span: str) -> str:
    return "".join(_COUNT.sub("0", unicodedata.normalize("NFKC", span), count=1).casefold().split())


def _in_words(seconds: float, language: Language) -> str:
    if not seconds:
        return _span(0, "minute", language)
    for unit, length in _UNITS.items():
        if seconds % length == 0:
            return _span(int(seconds // length), unit, language)
    return iso_duration(seconds)


@lru_cache(maxsize=256)
def _span(count: int, unit: str, language: Language) -> str:
    """With no mark between thousands, which could be a comma."""
    return format_unit(count, f"duration-{unit}", "long", "0", language.formats)
