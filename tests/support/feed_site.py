"""Another site on loopback, with feeds to follow."""

from xml.sax.saxutils import escape

from aiohttp import web


def rss(*items, head=""):
    """An item is its title, which is also its guid, or a dictionary of its elements."""
    fields = [{"title": item, "guid": item} if isinstance(item, str) else item for item in items]
    elements = ["".join(f"<{name}>{escape(text)}</{name}>" for name, text in each.items()) for each in fields]
    body = "".join(f"<item>{each}</item>" for each in elements)
    return f'<rss version="2.0"><channel><title>Blog</title>{head}{body}</channel></rss>'


class FeedSite:
    def __init__(self):
        self.handlers, self.requests = {}, []
        self.url = None
        self.app = web.Application()
        self.app.router.add_route("*", "/{path:.*}", self._handle)

    def serve(self, body="", *, at="/feed", status=200, headers=None):
        async def handler(request):
            return web.Response(body=body.encode() if isinstance(body, str) else body, status=status, headers=headers)

        self.handlers[at] = handler

    async def _handle(self, request):
        self.requests.append(request)
        await request.post()
        return await self.handlers[request.path](request)
