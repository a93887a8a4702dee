"""Times as pages show them: how long ago or ahead, and exactly, in the reader's zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from hub_core.clock import DAY, HOUR, MINUTE, rfc3339

Moment = float | str
"""Seconds since the epoch, or RFC 3339 as the API's listings have it."""
_UNITS = (("year", 365 * DAY), ("month", 30 * DAY), ("day", DAY), ("hour", HOUR), ("minute", MINUTE))


def _seconds(moment: Moment) -> float:
    return datetime.fromisoformat(moment).timestamp() if isinstance(moment, str) else moment


class ReaderClock:
    def __init__(self, now: float, zone: str) -> None:
        self.now = now
        self.zone = ZoneInfo(zone)

    def iso(self, moment: Moment) -> str:
        return rfc3339(_seconds(moment))

    def local(self, moment: Moment) -> datetime:
        return datetime.fromtimestamp(_seconds(moment), self.zone)

    def exact(self, moment: Moment) -> str:
        local = self.local(moment)
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"

    def relative(self, moment: Moment) -> str:
        ahead = _seconds(moment) - self.now
        for unit, length in _UNITS:
            if count := int(abs(ahead) // length):
                span = f"{count} {unit}{'s' * (count > 1)}"
                return f"in {span}" if ahead > 0 else f"{span} ago"
        return "in a moment" if ahead > 1 else "just now"

    def day(self, moment: Moment) -> str:
        day, today = self.local(moment).date(), self.local(self.now).date()
        near = {0: "Today", 1: "Yesterday"}.get((today - day).days)
        return near or f"{day:%A} {day.day} {day:%B}" + (f" {day.year}" if day.year != today.year else "")
