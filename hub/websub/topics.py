"""Reads a topic URL as the feed that it names."""

from urllib.parse import parse_qsl, unquote

from feeds.cache import FeedRequest
from feeds.formats import FORMATS
from hub_core.links import Links


def feed_of_topic(links: Links, topic: str) -> FeedRequest | None:
    if not topic.startswith(f"{links.base}/"):
        return None
    path, _, query = topic.removeprefix(f"{links.base}/").partition("#")[0].partition("?")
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
