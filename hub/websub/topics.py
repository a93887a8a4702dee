"""What a topic URL names, however it is spelt."""

import hashlib
from urllib.parse import parse_qsl, unquote

from feeds.formats import FORMATS
from feeds.rendering import FeedRequest
from hub_core.links import Links
from hub_core.uris import as_sent, normalized


def identity_of(topic: str, callback: str) -> str:
    """A subscription's. Characters that need no encoding count as decoded (WebSub, section 5.1.1)."""
    return hashlib.sha256(f"{normalized(as_sent(topic))} {normalized(callback)}".encode()).hexdigest()[:32]


def feed_of_topic(links: Links, topic: str) -> FeedRequest | None:
    topic, start = normalized(topic), f"{normalized(links.base)}/"
    if not topic.startswith(start):
        return None
    path, _, query = topic.removeprefix(start).partition("#")[0].partition("?")
    match path.split("/"):
        case ["subscribe", *parts]:
            key = "/".join(parts)
        case [kind, "subscribe", *parts]:
            key = "/".join((kind, *parts))
        case _:
            return None
    options = dict(reversed(parse_qsl(query)))
    request = FeedRequest(unquote(key), options.get("format", "atom"), options.get("token"))
    return request if request.format in FORMATS and "\0" not in request.key and "before" not in options else None
