"""Decides which of a feed's entries are new."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hub.event_input import EventInput
from hub.sources.cleaning import clean_line
from hub.sources.feeds.document import Entry
from hub.sources.seen import is_crowded, keep_newest, remember, seen_among, short_key
from hub.sources.source import Source
from hub_core.db.transaction import Tx

# A feed that suddenly shows its archive should not fill anyone's mailbox.
MOST_MAILED = 25


class Marks(NamedTuple):
    telling: list[str]
    """The entry is known if any of these was seen. The first is its name within the document."""
    kept: list[str]
    """What is stored, which a later document may need to go by."""


def marks_of(entries: Sequence[Entry], is_whole: bool) -> list[Marks]:
    """A mark that entries share tells nothing. Only a whole feed shows that, unlike the part that a hub pushes."""
    candidates = [_candidates(entry) for entry in entries]
    uses = Counter(key for each in candidates for key in each.values())
    marks = []
    for entry, keys in zip(entries, candidates, strict=True):
        own = {name: key for name, key in keys.items() if uses[key] == 1}
        if entry.id:
            # Some sites make up new ids on each request, or when they move.
            telling = [keys["id"], own.get("dated link") if is_whole else None]
        elif "link" in own:
            telling = [own["link"], own.get("text") if entry.summary else None]
        else:
            telling = [keys["all"], own.get("title"), own.get("summary"), own.get("text")]
        marks.append(Marks([key for key in telling if key], list(keys.values())))
    return marks


def _candidates(entry: Entry) -> dict[str, str]:
    id, title, link, summary, date = entry.id, entry.title, entry.url or "", entry.summary, str(entry.date or "")
    parts: dict[str, tuple[str, ...]]
    if id:
        parts = {"id": (id,), "dated link": (link, title, date) if link and date else ()}
    else:
        parts = {"link": (link,), "title": (title,), "summary": (summary,), "text": (title, summary)}
        parts["all"] = (link, title, summary, date)
    return {name: short_key(name, *values) for name, values in parts.items() if any(values)}


def take_new(tx: Tx, source: Source, entries: Sequence[Entry], *, is_whole: bool) -> list[EventInput]:
    """Note the entries as seen, and answer an event for each that was not."""
    marks = marks_of(entries, is_whole)
    present = {key for each in marks for key in each.kept}
    known = seen_among(tx, source.id, present)
    new = {
        each.telling[0]: entry
        for entry, each in zip(entries, marks, strict=True)
        if known.keys().isdisjoint(each.telling)
    }
    if fresh := present - known.keys():
        remember(tx, source.id, dict.fromkeys(fresh))
        if is_whole and is_crowded(tx, source.id):
            remember(tx, source.id, dict.fromkeys(present))
            keep_newest(tx, source.id)
    mailed = len(new) if not is_whole else MOST_MAILED if source.memory else 0
    return [_event(source, entry, silent=place < len(new) - mailed) for place, entry in enumerate(new.values())]


def _event(source: Source, entry: Entry, silent: bool) -> EventInput:
    title = entry.title or clean_line(entry.summary, 120) or clean_line(entry.url, 120)
    return {
        "sender": {"key": source.entity},
        "update_type": "created",
        "title": title,
        "url": entry.url,
        "summary": entry.summary if entry.summary not in ("", title) else None,
        "silent": silent,
    }
