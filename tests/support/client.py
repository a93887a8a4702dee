"""A running hub, as its users reach it: over HTTP."""

import json
from dataclasses import dataclass
from io import BytesIO

import feedparser
from yarl import URL

KEY = "test-key-0123456789abcdef"


@dataclass
class Reply:
    status: int
    headers: object
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body) if self.body else None


class Client:
    def __init__(self, session, url):
        self.session = session
        self.url = url

    async def request(self, method, address, **options):
        """With no key. `address` is a path, or a whole URL that the hub gave out."""
        url = URL(address, encoded=True) if address.startswith("http") else self.url + address
        async with self.session.request(method, url, allow_redirects=False, **options) as response:
            return Reply(response.status, response.headers, await response.read())

    async def get(self, address, **options):
        return await self.request("GET", address, **options)

    async def api(self, method, path, body=None, *, key=KEY, headers=None, **options):
        headers = {"Authorization": f"Bearer {key}", **(headers or {})}
        if body is not None:
            options["data"] = BytesIO(json.dumps(body).encode())
        return await self.request(method, f"/api/v1{path}", headers=headers, **options)

    async def call(self, method, path, body=None, **options):
        reply = await self.api(method, path, body, **options)
        assert 200 <= reply.status < 300, f"{method} {path}: {reply.status} {reply.text}"
        return reply.json

    async def items(self, path):
        return (await self.call("GET", path))["items"]

    async def entity(self, key, **fields):
        return await self.call("PUT", f"/entities/{key}", fields)

    async def users(self, *ids, **fields):
        for first in range(0, len(ids), 1000):
            batch = [{"id": id, "email": f"{id}@example.org", **fields} for id in ids[first : first + 1000]]
            await self.call("POST", "/users", batch)

    async def publish(self, sender, **fields):
        return (await self.call("POST", "/events", {"sender": sender, **fields}))["id"]

    async def why(self, event, user):
        return await self.call("GET", "/why", params={"event": event, "user": user})

    async def token(self, user, **body):
        return (await self.call("POST", f"/users/{user}/links", body))["feed_token"]

    async def feed(self, key, **query):
        reply = await self.get(f"/subscribe/{key}", params=query)
        assert reply.status == 200, f"feed {key}: {reply.status}"
        parsed = feedparser.parse(BytesIO(reply.body))
        assert not parsed.bozo, parsed.bozo_exception
        return parsed

    async def titles(self, key, **query):
        return [entry.title for entry in (await self.feed(key, **query)).entries]

    def topic(self, key):
        return f"{self.url}/subscribe/{key}"

    async def ask_hub(self, topic, callback, mode="subscribe", at="/websub", **extra):
        form = {"mode": mode, "topic": topic, "callback": callback, **extra}
        return await self.request("POST", at, data={f"hub.{name}": v for name, v in form.items() if v is not None})
