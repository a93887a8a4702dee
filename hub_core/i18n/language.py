"""A language to word things in. It is handed to each rendering, since one process writes in many at once."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import Any, Literal

from babel import Locale, dates, numbers, units
from babel.core import get_global
from markupsafe import Markup, escape

from hub_core.clock import DAY, HOUR, MINUTE
from hub_core.i18n.direction import IsolatedInHtml, has_right_to_left, isolated, led_from_the_right
from hub_core.i18n.tags import with_wider_tags

DateStyle = Literal["full", "medium", "short"]
_SKELETONS = {"medium": "yMMMEd", "short": "MMMEd"}
_Unit = Literal["year", "month", "day", "hour", "minute"]
_SPANS: dict[_Unit, int] = {
    "year": 365 * DAY,
    "month": 30 * DAY,
    "day": DAY,
    "hour": HOUR,
    "minute": MINUTE,
}
_SIZES = {"gigabyte": 10**9, "megabyte": 10**6, "kilobyte": 10**3}
_ARTICLE_OF_KIND = re.compile(r"\b([Aa]) (?=%\(kind\)s)")
_VOWEL_SOUND = re.compile("(?!us|uni|eu)[aeiou]")


@dataclass(frozen=True, eq=False, slots=True)
class Language:
    """Get one from `language_for`, which keeps it: caches of rendered text tell languages apart by identity."""

    tag: str
    """The BCP 47 tag of the language that the hub's own words are in."""
    formats: str
    """The locale that Babel formats in. Babel reads its data at the first date or number."""
    translations: NullTranslations = field(default_factory=NullTranslations)
    dir: str = "ltr"
    locale: str = "en"
    """What the reader asked for, which picks among the app's translations. It may have no catalogue."""
    isolates: bool = False
    """Whether names are marked for `with_bdi` in plain text too, as a flash needs on its way through a cookie."""

    @property
    def tags(self) -> tuple[str, ...]:
        """Those that an operator's template may have to suit this reader, best first."""
        return tuple(dict.fromkeys((*with_wider_tags(self.locale), *with_wider_tags(self.tag))))

    @property
    def first_weekday(self) -> int:
        """Monday is 0."""
        return _first_weekday(self.formats)

    def gettext(self, message: str, /, **values: Any) -> str:
        """Takes a whole sentence, with placeholders such as `%(name)s`."""
        return self._filled(self.translated(message, values), values)

    def translated(self, message: str, values: dict[str, Any]) -> str:
        """With its placeholders still in it."""
        text = self.translations.gettext(message)
        if "kind" in values and text is message and _VOWEL_SOUND.match(values["kind"]):
            # Apps name their own kinds of entity, so the English "a %(kind)s" cannot know its article.
            text = _ARTICLE_OF_KIND.sub(r"\1n ", text)
        # Where the English has no placeholder, a translation's % is only a sign.
        return text.replace("%", "%%") if values and "%" not in message else text

    def ngettext(self, singular: str, plural: str, count: int, /, **values: Any) -> str:
        """`%(count)s` is the count, formatted."""
        text = self.translations.ngettext(singular, plural, count)
        return self._filled(text, {"count": self.number(count), **values})

    def filled_html(self, text: str, values: dict[str, Any]) -> Markup:
        """For a template's sentence, which may hold markup. One that holds none is safe in an attribute too."""
        html = text if "<" in text else text.replace('"', "&#34;")
        escaped = {name: escape(value) for name, value in self._isolated(values).items()}
        return Markup(html % escaped if values else html)

    def _filled(self, text: str, values: dict[str, Any]) -> str:
        """A value that is HTML makes the result HTML, with all else escaped."""
        if not values:
            return text
        marked = self._isolated(values)
        led = led_from_the_right(text) if self.dir == "rtl" else text
        if any(isinstance(value, Markup) for value in values.values()):
            return escape(led) % marked
        if marked == values:
            return text % values
        return led % marked if self.isolates else IsolatedInHtml(text % values, led % marked)

    def _isolated(self, values: dict[str, Any]) -> dict[str, Any]:
        return {name: isolated(value) if self._may_reorder(name, value) else value for name, value in values.items()}

    def _may_reorder(self, name: str, value: Any) -> bool:
        is_name = isinstance(value, str) and name != "count" and not name.endswith("url")
        return is_name and (self.dir == "rtl" or has_right_to_left(value))

    def number(self, number: int) -> str:
        return _number(number, self.formats)

    def size(self, size: int) -> str:
        for unit, bytes_in_unit in _SIZES.items():
            if size >= bytes_in_unit:
                return units.format_unit(size / bytes_in_unit, f"digital-{unit}", "short", "0.0", self.formats)
        return units.format_unit(size, "digital-byte", "long", locale=self.formats)

    def listed(self, items: Sequence[str]) -> str:
        """With no "and", so that the last item can be "and 5 more"."""
        return _separator(self.formats).join(map(str, items))

    def day(self, day: date, style: DateStyle) -> str:
        """Friday 17 May 2030, Fri 17 May 2030, or Fri, 17 May."""
        if style == "full":
            return dates.format_date(day, "full", self.formats)
        return self.date_fields(day, _SKELETONS[style])

    def weekday(self, number: int) -> str:
        return str(dates.get_day_names("wide", locale=self.formats)[number])

    def date_fields(self, moment: date, skeleton: str) -> str:
        """The fields that a CLDR skeleton names, such as `MMMd`, in this language's order. It names no zone."""
        wall_time = moment.replace(tzinfo=None) if isinstance(moment, datetime) else moment
        return _date_fields(wall_time, skeleton, self.formats)

    def date_time(self, moment: datetime, style: DateStyle) -> str:
        """All but the short style name the zone, which tells apart the two passes through a repeated hour."""
        # Aware times of different zones can be equal, so the key has the wall clock's time.
        minute = moment.replace(second=0, microsecond=0, tzinfo=None)
        return _date_time(self, minute, None if style == "short" else moment.tzname(), style)

    def duration(self, seconds: float) -> str:
        """In the largest unit that it is a whole number of."""
        whole = (span for span in _SPANS.items() if seconds and not seconds % span[1])
        unit, length = next(whole, ("second", 1) if seconds else ("minute", MINUTE))
        return _duration(seconds / length, unit, self.formats)

    def relative_time(self, seconds_ahead: float) -> str:
        """In whole units, rounded down."""
        for unit, length in _SPANS.items():
            if count := int(seconds_ahead / length):
                return _relative_time(count * length, unit, self.formats)
        return self.gettext("in a moment") if seconds_ahead > 1 else self.gettext("just now")


@cache
def _separator(formats: str) -> str:
    # Babel's own lists end in "and" in most languages, whatever the style, and its German unit lists raise.
    return str(Locale.parse(formats).list_patterns["standard"]["middle"]).format("", "")


@cache
def _first_weekday(formats: str) -> int:
    # The week is a region's, so a bare language gets that of the region where most speak it.
    likely = formats if "_" in formats else get_global("likely_subtags").get(formats, formats)
    return Locale.parse(likely).first_week_day


# Babel takes tens of microseconds for each, and many readers are told the same numbers and times.
@lru_cache(maxsize=1024)
def _number(number: int, formats: str) -> str:
    return numbers.format_decimal(number, locale=formats)


@lru_cache(maxsize=1024)
def _date_fields(moment: date, skeleton: str, formats: str) -> str:
    return dates.format_skeleton(skeleton, moment, locale=formats)


@lru_cache(maxsize=256)
def _duration(count: float, unit: str, formats: str) -> str:
    return units.format_unit(count, f"duration-{unit}", "long", locale=formats)


@lru_cache(maxsize=1024)
def _relative_time(seconds: int, unit: _Unit, formats: str) -> str:
    return dates.format_timedelta(timedelta(seconds=seconds), unit, math.inf, add_direction=True, locale=formats)


@lru_cache(maxsize=4096)
def _date_time(language: Language, local: datetime, zone_name: str | None, style: DateStyle) -> str:
    time = dates.format_time(local, "short", locale=language.formats)
    pattern = str(dates.get_datetime_format("medium", language.formats)).replace("'", "")
    return pattern.format(f"{time} {zone_name}" if zone_name else time, language.day(local.date(), style))


@lru_cache(maxsize=512)
def for_html(language: Language) -> Language:
    """The same language, for sentences that go through `with_bdi`."""
    return language if language.isolates else replace(language, isolates=True)


# Ireland's formats have 24-hour times, the day before the month, and no comma after the weekday.
ENGLISH = Language("en", "en_IE")


def translatable(message: str) -> str:
    """Marks a sentence for the catalogues, where it is written apart from its `gettext`."""
    return message


def count_of(count: int, one: str, many: str | None = None) -> str:
    """For what is never translated, such as the command line and the notes in an operator's records."""
    many = many or f"{one}s"
    return f"{ENGLISH.number(count)} {ENGLISH.translations.ngettext(one, many, count)}"
