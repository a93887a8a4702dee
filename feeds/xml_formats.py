"""Atom and RSS 2.0, through feedgen."""

from email.utils import format_datetime
from html import escape
from typing import Any

from feedgen.ext.base import BaseEntryExtension, BaseExtension
from feedgen.feed import FeedGenerator
from lxml import etree

from feeds.document import Document
from feeds.entries import Entry
from hub_core.clock import as_datetime, rfc3339

_ATOM = "http://www.w3.org/2005/Atom"
_TOMBSTONES = "http://purl.org/atompub/tombstones/1.0"
_DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"


class _FeedExtras(BaseExtension):  # type: ignore[misc]
    """What feedgen lacks: tombstones (RFC 6721), and hub and paging links in RSS."""

    document: Document

    def extend_ns(self) -> dict[str, str]:
        return {"at": _TOMBSTONES, "dc": _DUBLIN_CORE}

    def extend_atom(self, feed: etree._Element) -> None:
        for event in self.document.page.retracted:
            ref, when = self.document.entry_id(event.seq), rfc3339(event.retracted_at or 0)
            etree.SubElement(feed, f"{{{_TOMBSTONES}}}deleted-entry", ref=ref, when=when)

    def extend_rss(self, rss: etree._Element) -> None:
        etree.SubElement(rss[0], "lastBuildDate").text = format_datetime(as_datetime(self.document.updated_at))
        for rel, href in (("hub", self.document.hub_url), ("next", self.document.next_url)):
            if href:
                etree.SubElement(rss[0], f"{{{_ATOM}}}link", href=href, rel=rel)


class _ItemExtras(BaseEntryExtension):  # type: ignore[misc]
    """RSS's own author element must be a mail address, and feedgen switches the process's locale to write a date."""

    entry: Entry

    def extend_rss(self, item: etree._Element) -> None:
        etree.SubElement(item, "pubDate").text = format_datetime(as_datetime(self.entry.created_at))
        if self.entry.author:
            etree.SubElement(item, f"{{{_DUBLIN_CORE}}}creator").text = self.entry.author


def _generator(document: Document) -> Any:
    feed = FeedGenerator()
    feed.register_extension("extras", _FeedExtras, _ItemExtras)
    feed.extras.document = document
    feed.title(document.entity.label)
    feed.generator("Starfeed")
    feed.updated(as_datetime(document.updated_at))
    feed.link(href=document.self_url, rel="self")
    return feed


def _add_entry(feed: Any, entry: Entry) -> Any:
    added = feed.add_entry(order="append")
    added.title(entry.title)
    added.category(term=entry.update_type)
    if entry.url:
        added.link(href=entry.url, rel="alternate")
    return added


def write_atom(document: Document) -> bytes:
    feed = _generator(document)
    feed.id(document.id)
    # RFC 4287, section 4.1.1: entries with no author of their own need one on the feed.
    feed.author(name=document.entity.label)
    for rel, href in (("hub", document.hub_url), ("next", document.next_url), ("alternate", document.entity.url)):
        if href:
            feed.link(href=href, rel=rel)
    for entry in document.page.entries:
        added = _add_entry(feed, entry)
        added.id(document.entry_id(entry.seq))
        created = as_datetime(entry.created_at)
        added.updated(created)
        added.published(created)
        if entry.author:
            added.author(name=entry.author)
        if entry.summary:
            added.summary(entry.summary)
        if not entry.url:
            # Section 4.1.2: an entry has a link or content.
            added.content(entry.summary or entry.title, type="text")
    return bytes(feed.atom_str())


def write_rss(document: Document) -> bytes:
    feed = _generator(document)
    # feedgen takes the last link as the channel's.
    feed.link(href=document.entity.url or document.self_url, rel="alternate")
    # Readers take descriptions as HTML.
    feed.description(escape(f"Updates to {document.entity.label}", quote=False))
    # feedgen would switch the locale of every thread to write this date, and has no public way to leave it out.
    feed._FeedGenerator__rss_lastBuildDate = None
    for entry in document.page.entries:
        added = _add_entry(feed, entry)
        added.guid(document.entry_id(entry.seq))
        added.extras.entry = entry
        if entry.summary:
            added.description(escape(entry.summary, quote=False))
    return bytes(feed.rss_str())
