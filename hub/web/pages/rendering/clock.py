"""Times as pages show them: how long ago or ahead, and exactly, in the reader's zone."""

import html
from datetime import date, datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from markupsafe import Markup

from hub_core.clock import rfc3339
from hub_core.i18n.language import ENGLISH, Language, translatable
from hub_core.times import parse_duration

Moment = float | str
"""Seconds since the epoch, or RFC 3339 as the API's listings have it."""
_NEAR_DAYS = {0: translatable("Today"), 1: translatable("Yesterday")}


def _seconds(moment: Moment) -> float:
    return datetime.fromisoformat(moment).timestamp() if isinstance(moment, str) else moment


class ReaderClock:
    def __init__(self, now: float, zone: str, language: Language = ENGLISH) -> None:
        self.now = now
        self.zone = ZoneInfo(zone)
        self.language = language

    def iso(self, moment: Moment) -> str:
        return rfc3339(_seconds(moment))

    def local(self, moment: Moment) -> datetime:
        return datetime.fromtimestamp(_seconds(moment), self.zone)

    def exact(self, moment: Moment) -> str:
        return self.language.date_time(self.local(moment), "medium")

    def day_and_time(self, moment: Moment) -> str:
        return self.language.date_time(self.local(moment), "short")

    def fields(self, moment: Moment, skeleton: str) -> str:
        return self.language.date_fields(self.local(moment), skeleton)

    def relative(self, moment: Moment) -> str:
        return self.language.relative_time(_seconds(moment) - self.now)

    def element(self, moment: Moment) -> Markup:
        """Not a macro, which is slower. Every row of a list has one."""
        seconds = _seconds(moment)
        exact, relative = html.escape(self.exact(seconds)), html.escape(self.relative(seconds))
        return Markup(f'<time datetime="{rfc3339(seconds)}" title="{exact}" tabindex="-1">{relative}</time>')

    def day(self, moment: Moment) -> str:
        day = self.local(moment).date()
        if near := _NEAR_DAYS.get((self._today - day).days):
            return self.language.gettext(near)
        if day.year == self._today.year:
            return self.language.date_fields(day, "MMMMEEEEd")
        return self.language.day(day, "full")

    @cached_property
    def _today(self) -> date:
        return self.local(self.now).date()


def delay_label(language: Language, delay: str | None) -> str:
    seconds = parse_duration(delay) if delay else 0
    return language.duration(seconds) if seconds else language.gettext("No wait")
