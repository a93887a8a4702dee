"""The times that an inbox item can be snoozed until. The widget offers the same."""

from datetime import datetime, time, timedelta
from typing import NamedTuple

from hub.web.pages.rendering.clock import ReaderClock
from hub_core.clock import HOUR

_MORNING = time(9)


class Snooze(NamedTuple):
    label: str
    until: float
    shown_until: str


def snooze_choices(clock: ReaderClock) -> dict[str, Snooze]:
    today = clock.local(clock.now).date()

    def morning_in(days: int) -> float:
        return datetime.combine(today + timedelta(days), _MORNING, clock.zone).timestamp()

    def snooze(label: str, until: float) -> Snooze:
        return Snooze(label, until, clock.day_and_time(until))

    # On a Sunday, Monday is already offered as tomorrow.
    until_monday = 8 - today.isoweekday() % 7
    return {
        "hour": snooze(clock.language.gettext("In an hour"), clock.now + HOUR),
        "tomorrow": snooze(clock.language.gettext("Tomorrow"), morning_in(1)),
        "next_week": snooze(clock.language.gettext("Next week"), morning_in(until_monday)),
    }
