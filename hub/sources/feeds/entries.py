"""Decides which of a feed's entries are new."""

from collections.abc import Sequence

from feeds.trail import id_with_trail
from hub.event_input import EventInput
from hub.sources.cleaning import clean_line
from hub.sources.feeds.document import Entry
from hub.sources.seen import add_unseen, is_crowded, keep_newest, remember, seen_among
from hub.sources.source import Source
from hub_core.db.transaction import Tx

# A feed that suddenly shows its archive should not fill anyone's mailbox.
MOST_MAILED = 25


def take_new(tx: Tx, source: Source, entries: Sequence[Entry], *, is_whole: bool) -> list[EventInput]:
    """Note the entries as seen, and answer an event for each that was not."""
    present = {key for entry in entries for key in entry.marks}
    known = seen_among(tx, source.id, present)
    # The part that a hub pushes does not show which marks are shared, so there the id alone counts.
    new = {
        entry.telling[0]: entry
        for entry in entries
        if known.keys().isdisjoint(entry.telling if is_whole else entry.telling[:1])
    }
    if fresh := present - known.keys():
        add_unseen(tx, source.id, dict.fromkeys(fresh))
        if is_whole and is_crowded(tx, source.id):
            remember(tx, source.id, dict.fromkeys(present))
            keep_newest(tx, source.id)
    mailed = len(new) if not is_whole else MOST_MAILED if source.memory else 0
    return [_event(source, entry, silent=place < len(new) - mailed) for place, entry in enumerate(new.values())]


def _event(source: Source, entry: Entry, silent: bool) -> EventInput:
    title = entry.title or clean_line(entry.summary, 120) or clean_line(entry.url, 120)
    return {
        "id": id_with_trail(entry.trail) if entry.trail else None,
        "sender": {"key": source.entity},
        "update_type": "created",
        "title": title,
        "url": entry.url,
        "summary": entry.summary if entry.summary not in ("", title) else None,
        "silent": silent,
    }
