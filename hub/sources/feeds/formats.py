"""Reads RSS, Atom and JSON Feed. It is slow, so it runs in a process of its own."""

import calendar
import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from io import BytesIO
from typing import Any
from urllib.parse import urljoin
from xml.parsers import expat

import feedparser
from feedparser.encodings import convert_to_utf8

from feeds.trail import marks_in
from hub.sources.cleaning import clean_line, clean_text, clean_url, objects_in
from hub.sources.feeds.document import MAX_ENTRIES, BadFeed, Document, Entry
from hub.sources.feeds.html_text import html_text
from hub.sources.feeds.marks import with_marks
from hub_core.fields import MAX_SUMMARY, MAX_TITLE

_HTML = re.compile(rb"(?i)<!doctype html|<html|<body")
_FIRST_ELEMENT = re.compile(rb"<\w")
_ROOT = re.compile(rb"(?i)<(\w+:)?(rss|feed|rdf)\b")
_ROOT_END = re.compile(rb"(?i)</(\w+:)?(rss|feed|rdf)\s*>")
_ENTRY_END = re.compile(rb"</(?:item|entry)>")
# Old feeds declare names for single characters, which cannot grow.
_GROWING_ENTITY = re.compile(rb"""<!ENTITY(?!\s+\w+\s+["']&#\w{1,8};["']\s*>)""")
_ENTITIES = "The feed declares XML entities, which are not expanded"
_TOO_MANY = f"The feed has more than {MAX_ENTRIES:,} entries"


def read_feed(body: bytes, content_type: str, base: str) -> Document:
    """Relative links are resolved against `base`."""
    if not body.strip():
        raise BadFeed("The document is empty")
    is_json = body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"["))
    document = _read_json(body, base) if is_json else _read_xml(body, content_type, base)
    # Feeds list the newest first, which settles the order where dates are missing or equal.
    entries = [entry for entry in document.entries[::-1] if entry.title or entry.summary or entry.url]
    if all(entry.date is not None for entry in entries):
        entries.sort(key=lambda entry: entry.date or 0)
    return document._replace(entries=with_marks(entries))


def _read_xml(body: bytes, content_type: str, base: str) -> Document:
    xml = convert_to_utf8({"content-type": content_type if "charset" in content_type else "application/xml"}, body, {})
    _refuse_entities(xml)
    root, page = _ROOT.search(xml), _HTML.search(xml)
    if page and not (root and root.start() < page.start()):
        raise BadFeed("The document is an HTML page, not a feed")
    if len(_ENTRY_END.findall(xml)) > MAX_ENTRIES:
        raise BadFeed(_TOO_MANY)
    # No base address: feedparser would resolve ids against it, and they would change when the feed moves.
    parsed = root and feedparser.parse(BytesIO(xml), sanitize_html=False, resolve_relative_uris=False)
    if not (parsed and parsed.get("version")):
        raise BadFeed("The document is not RSS, Atom or JSON Feed")
    if parsed.bozo and not _ROOT_END.search(xml):
        raise BadFeed("The feed breaks off before its end")
    links = {link.get("rel"): _link(base, link.get("href")) for link in parsed.feed.get("links", [])[::-1]}
    return Document([_xml_entry(each, base) for each in parsed.entries], links.get("hub"), links.get("self"))


def _refuse_entities(xml: bytes) -> None:
    """feedparser has two parsers, which disagree on where the declarations end."""
    first = _FIRST_ELEMENT.search(xml)
    if _GROWING_ENTITY.search(xml, 0, first.start() if first else len(xml)):
        raise BadFeed(_ENTITIES)

    def declared(name: str, is_parameter: bool, value: str | None, *_: Any) -> None:
        if value is None or len(value) > 1:
            raise BadFeed(_ENTITIES)

    if b"<!ENTITY" in xml:
        parser = expat.ParserCreate()
        parser.EntityDeclHandler = declared
        with suppress(expat.ExpatError):
            parser.Parse(xml, True)


def _xml_entry(entry: Any, base: str) -> Entry:
    def text(detail: Any) -> str:
        return html_text(detail.get("value", "")) if "html" in detail.get("type", "") else str(detail.get("value", ""))

    summary = text(entry.get("summary_detail") or {}) or text((entry.get("content") or [{}])[0])
    when = entry.get("published_parsed") or dict.get(entry, "updated_parsed")
    # feedparser takes any RSS guid for a link, where there is no other.
    url = clean_url(entry.get("link")) if entry.get("link") == entry.get("id") else _link(base, entry.get("link"))
    url = url or next((_link(base, each.get("href")) for each in entry.get("enclosures", [])), None)
    title, tags = text(entry.get("title_detail") or {}), [tag.get("term") for tag in entry.get("tags", [])]
    return _entry(entry.get("id"), title, url, summary, when and calendar.timegm(when), tags)


def _read_json(body: bytes, base: str) -> Document:
    try:
        feed = json.loads(body)
    except (ValueError, RecursionError):
        raise BadFeed("The document is not valid JSON") from None
    if not (isinstance(feed, dict) and isinstance(feed.get("items"), list) and "jsonfeed" in str(feed.get("version"))):
        raise BadFeed("The document is JSON, but not a JSON Feed")
    if len(feed["items"]) > MAX_ENTRIES:
        raise BadFeed(_TOO_MANY)
    hubs = [hub.get("url") for hub in objects_in(feed.get("hubs")) if str(hub.get("type")).lower() == "websub"]
    entries = [_json_entry(item, base) for item in objects_in(feed["items"])]
    return Document(entries, _link(base, hubs[0]) if hubs else None, _link(base, feed.get("feed_url")))


def _json_entry(item: dict[str, Any], base: str) -> Entry:
    summary = item.get("summary") or item.get("content_text") or html_text(str(item.get("content_html") or ""))
    date = None
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(str(item.get("date_published") or item.get("date_modified")))
        date = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    url = _link(base, item.get("url") or item.get("external_url"))
    return _entry(item.get("id"), item.get("title"), url, summary, date, item.get("tags"))


def _entry(id: Any, title: Any, url: str | None, summary: Any, date: float | None, tags: Any) -> Entry:
    name = "" if id is None else str(id).strip()
    trail = [mark for tag in tags for mark in marks_in(str(tag))] if isinstance(tags, list) else []
    return Entry(name, clean_line(title, MAX_TITLE), url, clean_text(summary, MAX_SUMMARY), date, trail)


def _link(base: str, link: Any) -> str | None:
    if not (isinstance(link, str) and link.strip()):
        return None
    try:
        return clean_url(link) or clean_url(urljoin(base, link.strip()))
    except ValueError:
        return None
