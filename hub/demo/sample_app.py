"""The pretend app's server. It makes the script's calls through the public API."""

import asyncio
import secrets
import time
from collections import deque
from contextlib import suppress
from itertools import cycle
from typing import Any, NamedTuple, Self

from standardwebhooks import Webhook

from hub.demo.mailbox import Mailbox
from hub.demo.script import Action, Scene, load_script, parse_call
from hub_core.errors import Conflict
from hub_core.settings import Settings
from hub_core.text import excerpt
from starfeed import Client, Refused, Unreachable

_SECONDS_BETWEEN_EVENTS = 5
# A digest's time is a whole minute. This leaves at least ten seconds to post its items.
_DIGEST_WITHIN_SECONDS = 70
_ROOM_MESSAGES_KEPT = 5
LONGEST_COMMENT = 1000


class ChatMessage(NamedTuple):
    posted: float
    title: str
    text: str


class SampleApp:
    webhook: Webhook
    """Checks the hub's calls, once the script has been seeded."""

    def __init__(self, settings: Settings) -> None:
        self.script = load_script()
        self.mailbox = Mailbox(settings.maildir)
        self.key = settings.api_key or ""
        self.room: deque[ChatMessage] = deque(maxlen=_ROOM_MESSAGES_KEPT)
        self.room_token = secrets.token_hex(16)
        self.locale: str | None = None
        self._site = f"{settings.public_url}/demo"
        self._client = Client(settings.public_url, self.key, retries=0)
        self._restarting = asyncio.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    async def call(self, method: str, path: str, body: Any = None, **query: str) -> Any:
        return await asyncio.to_thread(self._client.call, method, path, body, **query)

    async def seed(self) -> None:
        people = [{"id": id, **person.model_dump(exclude={"about"})} for id, person in self.script.people.items()]
        await self.call("POST", "/users", people)
        webhook = await self.call(
            "POST", "/webhooks", {"url": f"{self._site}/hooks/replies", "update_types": ["replied"]}
        )
        self.webhook = Webhook(webhook["secret"])
        await self._make_calls(
            self.script.seed, room=f"json{self._site.removeprefix('http')}/hooks/room/{self.room_token}"
        )
        for scene in self.script.scenes.values():
            await self._make_calls(scene.start)

    async def restart(self, scene: Scene) -> None:
        async with self._restarting:
            await self._make_calls(
                [f"PUT /entities/{scene.entity} {{}}", f"DELETE /entities/{scene.entity}?recursive=true"]
            )
            await self._make_calls(scene.start)

    async def act(self, action: Action, person: str) -> None:
        await self._make_calls(action.calls, person=person, name=self.script.people[person].name)

    async def comment(self, scene: Scene, person: str, text: str) -> None:
        title = f"{self.script.people[person].name} commented on {scene.title}"
        event = {"sender": scene.entity, "actor": person, "update_type": "commented", "title": title, "summary": text}
        await self.call("POST", "/events", event | {"replyable": True})

    async def hand_in(self, reply: bytes) -> Any:
        """As a mail server would."""
        return await asyncio.to_thread(self._client.report_reply, reply)

    async def publish_reply(self, call_id: str, reply: dict[str, str]) -> None:
        """Under the call's id, so that a repeated call makes no second comment."""
        person = self.script.people.get(reply["user"])
        title = f"{person.name if person else reply['user']} replied by mail"
        event = {"id": call_id, "sender": reply["sender"], "actor": reply["user"], "update_type": "commented"}
        words = {"title": title, "summary": excerpt(reply["text"], LONGEST_COMMENT), "replyable": True}
        await self.call("POST", "/events", event | words)

    async def post_background_events_until(self, stop: asyncio.Event) -> None:
        for event in cycle(self.script.background_events):
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _SECONDS_BETWEEN_EVENTS)
                return
            # The visitor is an admin, and may have changed what an event needs.
            with suppress(Refused, Unreachable):
                await self.call("POST", "/events", event)
            await asyncio.to_thread(self.mailbox.drop_oldest)

    async def _make_calls(self, calls: list[str], **values: object) -> None:
        now = time.time()
        values |= {"site": self._site, "next_minute": time.strftime("%H:%M", time.gmtime(now + _DIGEST_WITHIN_SECONDS))}
        for call in calls:
            if "$id" in call and values.get("id") is None:
                raise Conflict("nothing is waiting; start this example again")
            answer = await self.call(*parse_call(call, now, values))
            values["id"] = answer and answer.get("id")
