"""The marks by which an entry is known again, whether or not it has an id."""

from collections import Counter
from collections.abc import Sequence

from hub.sources.feeds.document import Entry
from hub.sources.keys import short_key


def with_marks(entries: Sequence[Entry]) -> list[Entry]:
    """A mark that several entries share tells nothing."""
    candidates = [_candidates(entry) for entry in entries]
    uses = Counter(key for each in candidates for key in each.values())
    marked = []
    for entry, keys in zip(entries, candidates, strict=True):
        own = {name: key for name, key in keys.items() if uses[key] == 1}
        if entry.id:
            # Some sites make up new ids on each request, or when they move.
            telling = [keys["id"], own.get("dated link")]
        elif "link" in own:
            telling = [own["link"], own.get("text") if entry.summary else None]
        else:
            telling = [keys["all"], own.get("title"), own.get("summary"), own.get("text")]
        marked.append(entry._replace(telling=[key for key in telling if key], marks=list(keys.values())))
    return marked


def _candidates(entry: Entry) -> dict[str, str]:
    id, title, link, summary, date = entry.id, entry.title, entry.url or "", entry.summary, str(entry.date or "")
    parts: dict[str, tuple[str, ...]]
    if id:
        parts = {"id": (id,), "dated link": (link, title, date) if link and date else ()}
    else:
        parts = {"link": (link,), "title": (title,), "summary": (summary,), "text": (title, summary)}
        parts["all"] = (link, title, summary, date)
    return {name: short_key(name, *values) for name, values in parts.items() if any(values)}
