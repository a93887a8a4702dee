"""JSON Feed 1.1."""

from typing import Any

from pydantic_core import to_json

from feeds.document import Document
from hub_core.clock import rfc3339


def _present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def write_json(document: Document) -> bytes:
    entries = document.page.entries
    items = [
        _present(
            id=id,
            title=entry.title,
            url=entry.url,
            content_text=entry.summary or entry.title,
            date_published=rfc3339(entry.created_at),
            date_modified=rfc3339(entry.corrected_at) if entry.corrected_at else None,
            authors=[{"name": entry.author}] if entry.author else None,
            tags=[entry.update_type, entry.via_tag] if entry.via_tag else [entry.update_type],
        )
        for id, entry in zip(document.entry_ids(entries), entries, strict=True)
    ]
    deleted = document.entry_ids(document.page.retracted)
    feed = _present(
        version="https://jsonfeed.org/version/1.1",
        title=document.entity.public_label,
        language=document.language.tag,
        home_page_url=document.home_url,
        feed_url=document.self_url,
        next_url=document.next_url,
        hubs=[{"type": "WebSub", "url": document.hub_url}],
        items=items,
        _starfeed={"deleted": deleted} if deleted else None,
    )
    return to_json(feed)
