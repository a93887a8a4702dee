"""Atom and RSS 2.0, as feedgen lays them out."""

from collections.abc import Iterable
from email.utils import format_datetime
from html import escape
from typing import Any

from feedgen.entry import FeedEntry
from feedgen.feed import FeedGenerator
from lxml import etree

from feeds.document import Document
from feeds.xml_template import Texts, XmlTemplate
from hub_core.clock import as_datetime, iso_times, rfc3339

_ATOM = "http://www.w3.org/2005/Atom"
_TOMBSTONES = "http://purl.org/atompub/tombstones/1.0"
_DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"
# feedgen takes only a real time, so this one stands in until the text is written.
_SOME_TIME = as_datetime(0)


def _text(element: etree._Element, time: str = "") -> str:
    return etree.tostring(element, encoding="unicode").replace(_SOME_TIME.isoformat(), time)


def _generator(title: str, language: str, self_url: str) -> Any:
    feed = FeedGenerator()
    feed.title(title)
    feed.language(language)
    feed.generator("Starfeed")
    feed.link(href=self_url, rel="self")
    return feed


def _entry(title: str, url: str, *categories: str) -> Any:
    entry = FeedEntry()
    entry.title(title)
    entry.category([{"term": term} for term in categories if term])
    if url:
        entry.link(href=url, rel="alternate")
    return entry


@XmlTemplate
def _atom_feed(id: str, title: str, language: str, time: str, self_url: str, **links: str) -> str:
    feed = _generator(title, language, self_url)
    feed.id(id)
    feed.updated(_SOME_TIME)
    # RFC 4287, section 4.1.1: entries with no author of their own need one on the feed.
    feed.author(name=title)
    feed.link([{"href": href, "rel": rel} for rel, href in links.items()])
    return _text(etree.fromstring(feed.atom_str()), time)


@XmlTemplate
def _atom_entry(
    id: str,
    title: str,
    time: str,
    kind: str,
    via_tag: str = "",
    url: str = "",
    summary: str = "",
    author: str = "",
    updated: str = "",
) -> str:
    entry = _entry(title, url, kind, via_tag)
    entry.id(id)
    entry.updated(_SOME_TIME)
    entry.published(_SOME_TIME)
    if author:
        entry.author(name=author)
    if summary:
        entry.summary(summary)
    if not url:
        # RFC 4287, section 4.1.2: an entry has a link or content.
        entry.content(summary or title, type="text")
    element = entry.atom_entry()
    if updated:
        element.find("updated").text = updated
    return _text(element, time)


@XmlTemplate
def _tombstone(**attributes: str) -> str:
    """RFC 6721."""
    return _text(etree.Element(f"{{{_TOMBSTONES}}}deleted-entry", attributes, nsmap={"at": _TOMBSTONES}))


@XmlTemplate
def _rss_channel(
    title: str, language: str, description: str, time: str, self_url: str, url: str = "", **links: str
) -> str:
    feed = _generator(title, language, self_url)
    # feedgen takes the last link as the channel's.
    feed.link(href=url or self_url, rel="alternate")
    feed.description(description)
    # feedgen would switch the locale of every thread to write this date, and has no public way to leave it out.
    feed._FeedGenerator__rss_lastBuildDate = None
    rss = etree.fromstring(feed.rss_str())
    etree.SubElement(rss[0], "lastBuildDate").text = time
    for rel, href in links.items():
        etree.SubElement(rss[0], f"{{{_ATOM}}}link", href=href, rel=rel)
    return _text(rss)


@XmlTemplate
def _rss_item(
    id: str,
    title: str,
    time: str,
    kind: str,
    via_tag: str = "",
    url: str = "",
    summary: str = "",
    author: str = "",
    updated: str = "",
) -> str:
    entry = _entry(title, url, kind, via_tag)
    entry.guid(id)
    if summary:
        entry.description(summary)
    item = entry.rss_entry()
    etree.SubElement(item, "pubDate").text = time
    # RSS's own author element must be a mail address.
    if author:
        etree.SubElement(item, f"{{{_DUBLIN_CORE}}}creator", nsmap={"dc": _DUBLIN_CORE}).text = author
    # RSS has no date of change of its own.
    if updated:
        etree.SubElement(item, f"{{{_ATOM}}}updated", nsmap={"atom": _ATOM}).text = updated
    return _text(item)


def _entries(template: XmlTemplate, document: Document, times: Texts, summaries: Texts) -> bytes:
    """The formats differ only in how they write the time and the summary."""
    entries = document.page.entries
    return template.fill_each(
        id=document.entry_ids(entries),
        title=[entry.title for entry in entries],
        time=times,
        kind=[entry.update_type for entry in entries],
        via_tag=[entry.via_tag for entry in entries],
        url=[entry.url for entry in entries],
        summary=summaries,
        author=[entry.author for entry in entries],
        updated=[iso_times([entry.corrected_at])[0] if entry.corrected_at else None for entry in entries],
    ).encode()


def _document(frame: str, closing_tag: bytes, children: Iterable[bytes]) -> bytes:
    start, _, end = frame.encode().rpartition(closing_tag)
    return b"".join((b"<?xml version='1.0' encoding='UTF-8'?>\n", start, *children, closing_tag, end))


def write_atom(document: Document) -> bytes:
    frame = _atom_feed.fill(
        id=document.id,
        title=document.entity.public_label,
        language=document.language.tag,
        time=iso_times([document.updated_at])[0],
        self_url=document.self_url,
        hub=document.hub_url,
        next=document.next_url,
        alternate=document.home_url,
    )
    entries, retracted = document.page.entries, document.page.retracted
    tombstones = [
        _tombstone.fill(ref=id, when=rfc3339(event.retracted_at or 0)).encode()
        for id, event in zip(document.entry_ids(retracted), retracted, strict=True)
    ]
    if "atom" not in entries.written:
        times, summaries = iso_times([entry.created_at for entry in entries]), [entry.summary for entry in entries]
        entries.written["atom"] = _entries(_atom_entry, document, times, summaries)
    return _document(frame, b"</feed>", [*tombstones, entries.written["atom"]])


def write_rss(document: Document) -> bytes:
    """Readers take descriptions as HTML, so those are escaped twice."""
    description = document.language.gettext("Updates to %(name)s", name=document.entity.public_label)
    frame = _rss_channel.fill(
        title=document.entity.public_label,
        language=document.language.tag,
        description=escape(description, quote=False),
        time=format_datetime(as_datetime(document.updated_at)),
        self_url=document.self_url,
        url=document.home_url,
        hub=document.hub_url,
        next=document.next_url,
    )
    if "rss" not in (entries := document.page.entries).written:
        times = [format_datetime(as_datetime(entry.created_at)) for entry in entries]
        summaries = [entry.summary and escape(entry.summary, quote=False) for entry in entries]
        entries.written["rss"] = _entries(_rss_item, document, times, summaries)
    return _document(frame, b"</channel>", [entries.written["rss"]])
