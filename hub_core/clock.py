"""Time as seconds since the epoch, from a clock that tests can move."""

import time
from datetime import UTC, datetime

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Clock:
    def __init__(self) -> None:
        self._offset = 0.0

    def now(self) -> float:
        return time.time() + self._offset

    def advance(self, seconds: float) -> None:
        self._offset += seconds


def as_datetime(instant: float) -> datetime:
    return datetime.fromtimestamp(instant, UTC)


def rfc3339(instant: float) -> str:
    return as_datetime(instant).isoformat(timespec="milliseconds").replace("+00:00", "Z")
