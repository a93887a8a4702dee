"""Times and durations as requests write them. Both are seconds once read."""

import re
from datetime import datetime, timedelta
from typing import Annotated, Any

from pydantic import AfterValidator, PlainValidator, TypeAdapter, ValidationError

from hub_core.clock import DAY

_TIME = re.compile(r"\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d(:\d\d(\.\d+)?)?(?P<offset>[Zz]|[+-]\d\d:\d\d)?", re.ASCII)
_TIMEDELTA = TypeAdapter(timedelta)
_LONGEST = 3650 * DAY


def parse_time(text: Any) -> float:
    if not (isinstance(text, str) and (match := _TIME.fullmatch(text))):
        raise ValueError("must be an RFC 3339 time, such as 2030-05-17T17:00:00+02:00")
    if not match["offset"]:
        raise ValueError("must have an offset, such as Z or +02:00")
    moment = datetime.fromisoformat(text.upper())
    if not 1971 <= moment.year < 9000:
        raise ValueError("must lie between the years 1971 and 9000")
    return moment.timestamp()


def parse_duration(text: Any) -> float:
    problem = "must be an ISO 8601 duration, such as PT2H or P1W"
    if not (isinstance(text, str) and text.lstrip("-").startswith("P")):
        raise ValueError(problem)
    if "-" in text:
        raise ValueError("must not be negative")
    try:
        seconds = _TIMEDELTA.validate_python(text).total_seconds()
    except ValidationError:
        raise ValueError(problem) from None
    if seconds > _LONGEST:
        raise ValueError("must be at most ten years")
    return seconds


def _check_interval(seconds: float) -> float:
    if seconds < 1:
        raise ValueError("must be at least PT1S")
    return seconds


def iso_duration(seconds: float) -> str:
    return str(_TIMEDELTA.dump_python(timedelta(seconds=seconds), mode="json"))


Time = Annotated[float, PlainValidator(parse_time, json_schema_input_type=datetime)]
Duration = Annotated[float, PlainValidator(parse_duration, json_schema_input_type=timedelta)]
Interval = Annotated[Duration, AfterValidator(_check_interval)]
