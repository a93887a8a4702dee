"""Time as seconds since the epoch, from a clock that tests can move."""

import time
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import repeat

from pydantic_core import to_jsonable_python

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


def iso_times(instants: Iterable[float]) -> list[str]:
    """Equal to `isoformat` of each, in half the time."""
    times = list(map(datetime.fromtimestamp, instants, repeat(UTC)))
    return [text.replace("Z", "+00:00") for text in to_jsonable_python(times)]


def rfc3339(instant: float) -> str:
    return as_datetime(instant).isoformat(timespec="milliseconds").replace("+00:00", "Z")
