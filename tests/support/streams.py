"""Reads server-sent events."""

import asyncio
import json
from contextlib import asynccontextmanager


class Stream:
    def __init__(self, response):
        self.response = response
        self.last_id = None

    async def frame(self):
        """The next frame's fields, or None when the stream has ended."""
        async with asyncio.timeout(10):
            text = (await self.response.content.readuntil(b"\n\n")).decode()
        fields = {name: value.strip() for name, _, value in (line.partition(":") for line in text.split("\n") if line)}
        self.last_id = fields.get("id", self.last_id)
        return fields or None

    async def event(self):
        """The next event's name and data, or None when the stream has ended."""
        while frame := await self.frame():
            if "data" in frame:
                return frame["event"], json.loads(frame["data"])
        return None

    async def titles(self, count):
        return [(await self.event())[1]["title"] for _ in range(count)]


@asynccontextmanager
async def listening(hub, key, headers=None, **query):
    async with hub.session.get(f"{hub.url}/stream/{key}", params=query, headers=headers) as response:
        assert (response.status, response.content_type) == (200, "text/event-stream")
        stream = Stream(response)
        assert "id" in await stream.frame()
        yield stream


async def widget_token(hub, user):
    return (await hub.call("POST", f"/users/{user}/links"))["widget_token"]


async def bearer(hub, user):
    return {"Authorization": f"Bearer {await widget_token(hub, user)}"}
