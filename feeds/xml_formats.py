"""Atom and RSS 2.0, through feedgen."""

from collections.abc import Iterable
from email.utils import format_datetime
from functools import lru_cache, partial
from html import escape
from typing import Any

from feedgen.entry import FeedEntry
from feedgen.ext.base import BaseExtension
from feedgen.feed import FeedGenerator
from lxml import etree

from feeds.document import Document, entry_id
from feeds.entries import Entry
from hub_core.clock import as_datetime, rfc3339
from hub_core.signing import Signer

_ENTRIES_KEPT = 1024
_ATOM = "http://www.w3.org/2005/Atom"
_TOMBSTONES = "http://purl.org/atompub/tombstones/1.0"
_DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"


class _FeedExtras(BaseExtension):  # type: ignore[misc]
    """What feedgen lacks: tombstones (RFC 6721), and hub and paging links in RSS."""

    document: Document

    def extend_ns(self) -> dict[str, str]:
        return {"at": _TOMBSTONES}

    def extend_atom(self, feed: etree._Element) -> None:
        for event in self.document.page.retracted:
            ref, when = self.document.entry_id(event.seq), rfc3339(event.retracted_at or 0)
            etree.SubElement(feed, f"{{{_TOMBSTONES}}}deleted-entry", ref=ref, when=when)

    def extend_rss(self, rss: etree._Element) -> None:
        etree.SubElement(rss[0], "lastBuildDate").text = format_datetime(as_datetime(self.document.updated_at))
        for rel, href in (("hub", self.document.hub_url), ("next", self.document.next_url)):
            if href:
                etree.SubElement(rss[0], f"{{{_ATOM}}}link", href=href, rel=rel)


def _generator(document: Document) -> Any:
    feed = FeedGenerator()
    feed.register_extension("extras", _FeedExtras)
    feed.extras.document = document
    feed.title(document.entity.label)
    feed.generator("Starfeed")
    feed.updated(as_datetime(document.updated_at))
    feed.link(href=document.self_url, rel="self")
    return feed


def _feedgen_entry(entry: Entry) -> Any:
    made = FeedEntry()
    made.title(entry.title)
    made.category(term=entry.update_type)
    if entry.trail:
        made.category(term=entry.trail)
    if entry.url:
        made.link(href=entry.url, rel="alternate")
    return made


# An entry stands in several feeds, and in each of them through 20 changes, so it is written only once.
@lru_cache(maxsize=_ENTRIES_KEPT)
def _atom_entry(signer: Signer, entry: Entry) -> bytes:
    made, created = _feedgen_entry(entry), as_datetime(entry.created_at)
    made.id(entry_id(signer, entry.seq))
    made.updated(created)
    made.published(created)
    if entry.author:
        made.author(name=entry.author)
    if entry.summary:
        made.summary(entry.summary)
    if not entry.url:
        # RFC 4287, section 4.1.2: an entry has a link or content.
        made.content(entry.summary or entry.title, type="text")
    return etree.tostring(made.atom_entry(), encoding="utf-8")


@lru_cache(maxsize=_ENTRIES_KEPT)
def _rss_item(signer: Signer, entry: Entry) -> bytes:
    made = _feedgen_entry(entry)
    made.guid(entry_id(signer, entry.seq))
    if entry.summary:
        made.description(escape(entry.summary, quote=False))
    item = made.rss_entry()
    # feedgen switches the process's locale to write a date, and RSS's own author element must be a mail address.
    etree.SubElement(item, "pubDate").text = format_datetime(as_datetime(entry.created_at))
    if entry.author:
        etree.SubElement(item, f"{{{_DUBLIN_CORE}}}creator", nsmap={"dc": _DUBLIN_CORE}).text = entry.author
    return etree.tostring(item, encoding="utf-8")


def _with_entries(frame: bytes, closing_tag: bytes, entries: Iterable[bytes]) -> bytes:
    start, _, end = frame.rpartition(closing_tag)
    return b"".join((start, *entries, closing_tag, end))


def write_atom(document: Document) -> bytes:
    feed = _generator(document)
    feed.id(document.id)
    # RFC 4287, section 4.1.1: entries with no author of their own need one on the feed.
    feed.author(name=document.entity.label)
    for rel, href in (("hub", document.hub_url), ("next", document.next_url), ("alternate", document.entity.url)):
        if href:
            feed.link(href=href, rel=rel)
    return _with_entries(feed.atom_str(), b"</feed>", map(partial(_atom_entry, document.signer), document.page.entries))


def write_rss(document: Document) -> bytes:
    feed = _generator(document)
    # feedgen takes the last link as the channel's.
    feed.link(href=document.entity.url or document.self_url, rel="alternate")
    # Readers take descriptions as HTML.
    feed.description(escape(f"Updates to {document.entity.label}", quote=False))
    # feedgen would switch the locale of every thread to write this date, and has no public way to leave it out.
    feed._FeedGenerator__rss_lastBuildDate = None
    return _with_entries(feed.rss_str(), b"</channel>", map(partial(_rss_item, document.signer), document.page.entries))
