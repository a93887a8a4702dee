"""What a reader can take away: their feeds as OPML, and all their data as JSON."""

from collections.abc import AsyncIterator

from aiohttp import web
from lxml import etree
from pydantic_core import to_json

from hub.app import Hub
from hub.user_export.account import describe_account, lists_of_account
from hub.web.pages.rendering.language import page_language, read_in_language
from hub.web.pages.routing import PageRoutes
from hub_core.db.schema import MAX_ID
from hub_core.db.transaction import Tx
from hub_core.i18n.language import Language
from hub_core.paging import Window
from subscriptions.follows.listing import FollowedFeed, followed_feeds
from subscriptions.users.profile import personal_feed_url
from subscriptions.users.signed_in import Reader

routes = PageRoutes()
# An item may hold a payload of 64 KiB.
_ROWS_A_STEP = 200


@routes("GET", "/profile/feeds.opml")
async def opml(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    body = await read_in_language(request, _write_opml, hub, reader, page_language(request))
    return _download("starfeed.opml", "text/x-opml", body)


@routes("GET", "/profile/data.json")
async def data(request: web.Request, hub: Hub, reader: Reader) -> web.Response:
    return _download("starfeed-data.json", "application/json", _write_data(hub, reader))


def _download(name: str, content_type: str, body: bytes | AsyncIterator[bytes]) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return web.Response(body=body, content_type=content_type, charset="utf-8", headers=headers)


def _write_opml(tx: Tx, hub: Hub, reader: Reader, language: Language) -> bytes:
    root = etree.Element("opml", version="2.0")
    etree.SubElement(etree.SubElement(root, "head"), "title").text = f"Starfeed: {reader.name}"
    body = etree.SubElement(root, "body")
    inbox_url = personal_feed_url(tx, hub.signer, hub.links, reader)
    inbox = FollowedFeed(language.gettext("Starfeed inbox"), inbox_url, f"{hub.links.base}/inbox")
    for label, feed_url, page_url in [inbox, *followed_feeds(tx, hub.signer, hub.links, reader.id)]:
        # OPML 2.0 calls every kind of feed "rss".
        etree.SubElement(body, "outline", type="rss", text=label, title=label, xmlUrl=feed_url, htmlUrl=page_url)
    return etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True)


async def _write_data(hub: Hub, reader: Reader) -> AsyncIterator[bytes]:
    """A step at a time, so that memory does not grow with the inbox."""
    yield b'{"account": ' + to_json(await hub.database.read(describe_account, reader))
    for name, read in lists_of_account(hub.word_task_items).items():
        yield f',\n"{name}": ['.encode()
        before: int | None = MAX_ID
        separator = b"\n"
        while before:
            listing = await hub.database.read(read, reader.id, Window(_ROWS_A_STEP, before))
            if listing.items:
                yield separator + b",\n".join(map(to_json, listing.items))
                separator = b",\n"
            before = listing.next
        yield b"]"
    yield b"}\n"
