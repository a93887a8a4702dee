"""The hub's endpoint. A feed's own address serves as one too, with that feed as the default topic."""

from aiohttp import web

from hub.web.inputs import read_form
from hub.web.public.feeds import PATHS, feed_request
from hub.web.state import HUB
from hub.websub.requests import parse_request, store_requests


async def post_request(request: web.Request) -> web.Response:
    hub, form = request.app[HUB], await read_form(request)
    if request.match_info and "hub.topic" not in form:
        feed = feed_request(request)
        form["hub.topic"] = hub.links.feed(feed.key, format=feed.format, token=feed.token)
    await hub.database.write_together(store_requests, parse_request(form, hub.settings.hub_allow_networks))
    return web.Response(status=202, text="Accepted. The callback will be asked to confirm.\n")


routes = [web.post(path, post_request) for path in ("/websub", *PATHS)]
