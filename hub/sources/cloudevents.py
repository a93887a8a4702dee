"""CloudEvents 1.0, as events."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from email.message import Message
from typing import Annotated, Any, Literal, Required
from urllib.parse import unquote_to_bytes

from pydantic import AfterValidator, ConfigDict, StringConstraints, with_config
from typing_extensions import TypedDict

from feeds.titles import DEFAULT_UPDATE
from hub.sources.cleaning import MAX_PAYLOAD, clean_line, clean_text, clean_url, object_at
from hub_core.errors import Invalid, Unreadable
from hub_core.fields import MAX_NAME, MAX_SUMMARY, MAX_TITLE, MAX_URL, Key
from hub_core.text import is_printable

OWN_TYPE = "starfeed.event"
_VERSION = re.compile(r"v\d+((alpha|beta)\d*)?")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+")


def _check_printable(text: str) -> str:
    if not is_printable(text):
        raise ValueError("must not hold control characters")
    return text


_Attribute = Annotated[str, StringConstraints(min_length=1, max_length=MAX_URL), AfterValidator(_check_printable)]


@with_config(ConfigDict(strict=True))
class CloudEvent(TypedDict, total=False):
    specversion: Required[Literal["1.0"]]
    id: Required[_Attribute]
    source: Required[_Attribute]
    type: Required[_Attribute]
    subject: str | None
    datacontenttype: str | None
    data: Any
    data_base64: str | None
    entity: Key | None


def from_binary(headers: Mapping[str, str], body: bytes) -> dict[str, Any]:
    """The same event in structured form."""
    event: dict[str, Any] = {}
    for name, value in headers.items():
        if name.lower().startswith("ce-"):
            unquoted = _QUOTED.sub(lambda match: re.sub(r"\\(.)", r"\1", match[1]), value)
            try:
                # aiohttp hands over bytes that are not UTF-8 as surrogates.
                event[name[3:].lower()] = unquote_to_bytes(unquoted.encode(errors="surrogateescape")).decode()
            except UnicodeDecodeError:
                raise Unreadable("must be percent-encoded UTF-8", name) from None
    if "specversion" not in event:
        raise Unreadable("is required, unless the Content-Type is application/cloudevents+json", "ce-specversion")
    return event | {"data": _decoded(body, headers.get("Content-Type")), "data_base64": None}


def identity(event: CloudEvent) -> bytes:
    """What makes two CloudEvents the same one. Stored for good, so how it is made must not change."""
    return hashlib.blake2b(f"{event['source']}\n{event['id']}".encode(), digest_size=16).digest()


def as_event(event: CloudEvent, entity: str | None) -> dict[str, Any]:
    """The body of an event, yet to be checked. `entity` is the sender of one that names none."""
    data = event.get("data")
    if encoded := event.get("data_base64"):
        try:
            data = _decoded(base64.b64decode(encoded, validate=True), event.get("datacontenttype"))
        except ValueError:
            raise Invalid("must be base64", "data_base64") from None
    sender = event.get("entity") or entity or f"source/{event['source']}"[:MAX_NAME]
    if event["type"] == OWN_TYPE:
        if not isinstance(data, dict) or "id" in data:
            raise Invalid("must be an event, without an id of its own", "data")
        return {"sender": sender} | data
    fields, subject = object_at(data), event.get("subject")
    shown = {
        "title": clean_line(fields.get("title"), MAX_TITLE) or None,
        "url": clean_url(fields.get("url")),
        "summary": clean_text(fields.get("summary"), MAX_SUMMARY) or None,
    }
    if isinstance(data, dict):
        # One of the three that cannot be shown, such as a relative link, stays with the rest.
        data = {name: value for name, value in data.items() if name not in shown or (value and not shown[name])} or None
    return shown | {
        "sender": sender,
        "update_type": _update_type(event["type"]),
        "title": shown["title"] or clean_line(f"{event['type']}: {subject}" if subject else event["type"], MAX_TITLE),
        # Data of unknown meaning goes to mail alone, and to no feed.
        "payload": clean_text(_as_text(data), MAX_PAYLOAD) or None,
    }


def _decoded(data: bytes, content_type: str | None) -> Any:
    """Data that is neither JSON nor text is left out."""
    media_type = (content_type or "").partition(";")[0].strip().lower()
    is_json = media_type.endswith(("/json", "+json"))
    # Some SDKs send JSON with no type.
    if data and (is_json or not media_type):
        try:
            return json.loads(data)
        except (ValueError, RecursionError):
            if is_json:
                raise Unreadable("is not JSON, as its content type says", "data") from None
    if not (media_type.startswith("text/") or media_type.endswith("xml")):
        return None
    header = Message()
    header["Content-Type"] = content_type or ""
    try:
        return data.decode(header.get_content_charset("utf-8"), "replace")
    except (LookupError, ValueError):
        raise Unreadable("names a charset that is not known", "datacontenttype") from None


def _as_text(data: Any) -> str | None:
    return data if data is None or isinstance(data, str) else json.dumps(data, ensure_ascii=False)


def _update_type(type: str) -> str:
    """`com.example.object.deleted.v2` gives `deleted`, and `Microsoft.Storage.BlobCreated` gives `blob_created`."""
    words = [_WORD_BREAK.sub("_", part).strip("_").lower()[:64] for part in type.split(".")]
    return next((word for word in words[::-1] if word[:1].isalpha() and not _VERSION.fullmatch(word)), DEFAULT_UPDATE)
