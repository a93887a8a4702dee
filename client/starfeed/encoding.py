"""Python values as the paths and bodies of requests."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta, tzinfo
from typing import Any

from starfeed.shapes import Event

MAX_BATCH = 1000
_MAX_BATCH_BYTES = 4 * 2**20
MAX_LISTED = 20_000
_LISTS = ("receivers", "mentions", "stars", "memberships")


def path_of(*parts: str) -> str:
    from urllib.parse import quote

    for part in parts:
        if not isinstance(part, str):
            raise TypeError(f"an id or a key must be a string, not {part!r}")
    # urllib3 would resolve a bare "..", and so call another route.
    return "".join("/" + (quote(part, safe="") if part.strip(".") else "%2E" * len(part)) for part in parts)


def with_query(path: str, **query: str | bool | None) -> str:
    """Options that are None or False are left out."""
    from urllib.parse import urlencode

    given = {name: "true" if value is True else value for name, value in query.items() if value not in (None, False)}
    return f"{path}?{urlencode(given)}" if given else path


def as_json(value: Any, zone: tzinfo | None = None) -> bytes:
    """`zone` is for the times that have none."""
    import json

    return json.dumps(value, default=lambda each: _as_text(each, zone), separators=(",", ":")).encode()


def _as_text(value: object, zone: tzinfo | None) -> str:
    if isinstance(value, datetime):
        return (value if value.tzinfo else value.replace(tzinfo=zone)).isoformat()
    if isinstance(value, timedelta):
        return f"PT{value.total_seconds():.0f}S"
    raise TypeError(f"a {type(value).__name__} cannot be sent as JSON; convert it first, such as with str()")


def with_id(event: Event) -> Event:
    """An id makes a repeat harmless. Ids that rise with time keep the hub's index cheap to grow."""
    return {**event, "id": event.get("id") or f"{time.time_ns() // 10**6:012x}{os.urandom(10).hex()}"}


def batches(rows: Iterable[Mapping[str, Any] | bytes], most_listed: int = MAX_LISTED) -> Iterator[list[bytes]]:
    """Each fits one request. The lists in a row that is already encoded are not counted."""
    batch, size, listed = list[bytes](), 0, 0
    for row in rows:
        item, lists = (row, 0) if isinstance(row, bytes) else (as_json(row), _listed_in(row))
        if batch and (len(batch) == MAX_BATCH or size + len(item) > _MAX_BATCH_BYTES or listed + lists > most_listed):
            yield batch
            batch, size, listed = [], 0, 0
        batch.append(item)
        size, listed = size + len(item), listed + lists
    if batch:
        yield batch


def _listed_in(row: Mapping[str, Any]) -> int:
    return sum(len(row[name]) for name in _LISTS if isinstance(row.get(name), list | tuple))


def as_array(encoded: Iterable[bytes]) -> bytes:
    return b"[" + b",".join(encoded) + b"]"
