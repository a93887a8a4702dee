"""Times as pages show them: how long ago or ahead, and exactly, in the reader's zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from markupsafe import Markup, escape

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
        exact, relative = escape(self.exact(seconds)), escape(self.relative(seconds))
        return Markup(f'<time datetime="{rfc3339(seconds)}" title="{exact}" tabindex="-1">{relative}</time>')

    def day(self, moment: Moment) -> str:
        day, today = self.local(moment).date(), self.local(self.now).date()
        if near := _NEAR_DAYS.get((today - day).days):
            return self.language.gettext(near)
        return self.fields(moment, "MMMMEEEEd") if day.year == today.year else self.language.day(day, "full")


def delay_label(language: Language, delay: str | None) -> str:
    seconds = parse_duration(delay) if delay else 0
    return language.duration(seconds) if seconds else language.gettext("No wait")
