"""A WebSub subscriber on loopback."""

from dataclasses import dataclass
from io import BytesIO

import feedparser
from aiohttp import web


@dataclass
class Seen:
    target: str
    query: object
    headers: object
    body: bytes


class Subscriber:
    """Replace `answer_verification` or `answer_push` to behave otherwise."""

    def __init__(self):
        self.verifications, self.pushes, self.accepted = [], [], []
        self.url = None
        self.app = web.Application(client_max_size=2**22)
        self.app.router.add_route("*", "/{path:.*}", self._handle)

    async def answer_verification(self, seen):
        return web.Response(text=seen.query.get("hub.challenge", ""))

    async def answer_push(self, seen):
        return web.Response(status=204)

    def titles(self):
        """Of all accepted entries, oldest first."""
        return [entry.title for push in self.accepted for entry in feedparser.parse(BytesIO(push.body)).entries[::-1]]

    def denials(self):
        return [seen.query for seen in self.verifications if seen.query["hub.mode"] == "denied"]

    def go_down(self):
        self.answer_push = answering(503, "Back soon")

    def come_back(self):
        del self.answer_push

    async def _handle(self, request):
        seen = Seen(request.raw_path, request.query, request.headers, await request.read())
        if request.method == "GET":
            self.verifications.append(seen)
            return await self.answer_verification(seen)
        self.pushes.append(seen)
        response = await self.answer_push(seen)
        if response.status < 300:
            self.accepted.append(seen)
        return response


def answering(status, text="", **headers):
    """An answer to put in the place of `answer_verification` or `answer_push`."""

    async def answer(seen):
        return web.Response(status=status, text=text, headers=headers)

    return answer
