"""Many events at a time: from a file to the hub, and from a feed as they come."""

import json
import time
from collections import deque
from collections.abc import Iterator
from itertools import takewhile
from typing import IO, Any

import click

from starfeed import Client, FeedItem, Receipt, Refused, StarfeedError

_POLL_SECONDS = 0.5
_REMEMBERED = 100


def post_file(hub: Client, file: IO[str]) -> Iterator[Receipt]:
    """What was stored before a failure is told too, or posting the file again would repeat it unawares."""
    by_line = dict(_events_in(file))
    try:
        yield from hub.add_many(by_line.values())
    except StarfeedError as error:
        yield from error.stored
        if isinstance(error, Refused) and error.index is not None:
            error.args = (f"line {list(by_line)[error.index]}: {error.without_index()}",)
        if error.stored:
            error.args = (f"{error}; the first {len(error.stored):,} events are stored",)
        raise


def tail_feed(hub: Client, key: str, count: int, follow: bool) -> Iterator[FeedItem]:
    """Oldest first: the latest `count` items, and then those that arrive."""
    # Not the newest alone, because that may be retracted, and those of one batch share a time.
    latest = list(hub.retrieve_feed(key, limit=max(count, _REMEMBERED if follow else 1)))
    seen = deque(reversed(latest), _REMEMBERED)
    yield from reversed(latest[:count])

    def is_new(item: FeedItem) -> bool:
        is_too_old = seen and item["created"] < seen[0]["created"]
        return not is_too_old and all(item["event"] != each["event"] for each in seen)

    while follow:
        time.sleep(_POLL_SECONDS)
        arrivals = list(takewhile(is_new, hub.retrieve_feed(key)))[::-1]
        seen.extend(arrivals)
        yield from arrivals


def _events_in(file: IO[str]) -> Iterator[tuple[int, Any]]:
    """Each with the number of its line."""
    number = 0
    try:
        for number, line in enumerate(file, 1):
            if line.strip():
                if not isinstance(event := json.loads(line), dict):
                    raise click.ClickException(f"line {number}: must be one JSON object; give one event a line")
                yield number, event
    except UnicodeDecodeError:
        raise click.ClickException(f"{file.name} is not UTF-8") from None
    except json.JSONDecodeError as error:
        raise click.ClickException(f"line {number}: is not JSON ({error.msg}); give one whole event a line") from None
