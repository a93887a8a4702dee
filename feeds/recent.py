"""What recent reads loaded and made, for the next reader of the same events.

All of it holds while the `access` counter stands still, since until then events are only added. None of it says who
may see what: each reader is judged afresh.
"""

from collections.abc import Collection

from pydantic_core import from_json

from feeds.entries import Entries, View
from feeds.events import STANDING_BY_SEQ, Event, as_events
from feeds.scan import last_retraction
from hub_core.db.json_rows import as_json_rows
from hub_core.db.transaction import Tx

_MAX_BYTES = 8 * 2**20
# About how much memory goes with each byte of the events as JSON, and of a feed as it is sent.
_FOR_EVENTS, _FOR_ENTRIES = 4, 2
_STANDING = as_json_rows(STANDING_BY_SEQ)


class Recent:
    def __init__(self, tx: Tx, access: int) -> None:
        self.access = access
        self.last_retraction = last_retraction(tx)
        self.entries: dict[View, Entries] = {}
        self._events: dict[int, Event] = {}
        self._counted: set[tuple[int, str]] = set()
        self._bytes = 0

    @property
    def is_full(self) -> bool:
        return self._bytes >= _MAX_BYTES

    def standing(self, tx: Tx, seqs: Collection[int]) -> dict[int, Event]:
        """Those of these events that have been neither retracted nor collected."""
        if missing := [seq for seq in seqs if seq not in self._events]:
            text = tx.scalar(_STANDING, seqs=missing)
            self._events.update({event.seq: event for event in as_events(from_json(text))})
            self._bytes += _FOR_EVENTS * len(text)
        return {seq: self._events[seq] for seq in seqs if seq in self._events}

    def count_written(self, entries: Entries, format: str, size: int) -> None:
        if (id(entries), format) not in self._counted:
            self._counted.add((id(entries), format))
            self._bytes += _FOR_ENTRIES * size
