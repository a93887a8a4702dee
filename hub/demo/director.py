"""Plays the script through the public API, as an app's server would."""

import asyncio
import time
from contextlib import suppress
from itertools import cycle
from typing import Any, Self

from hub.demo.mailbox import Mailbox
from hub.demo.script import Action, Scene, load_script, parse_call
from hub_core.errors import Conflict
from hub_core.settings import Settings
from starfeed import Client, Refused, Unreachable

_CHATTER_SECONDS = 5
# A digest's time is a whole minute. This leaves at least ten seconds to post its items.
_DIGEST_WITHIN_SECONDS = 70


class Director:
    def __init__(self, settings: Settings) -> None:
        self.script = load_script()
        self.mailbox = Mailbox(settings.maildir)
        self.key = settings.api_key or ""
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
        await self._play(self.script.seed)
        for scene in self.script.scenes.values():
            await self._play(scene.start)

    async def restart(self, scene: Scene) -> None:
        async with self._restarting:
            await self._play([f"PUT /entities/{scene.entity} {{}}", f"DELETE /entities/{scene.entity}?recursive=true"])
            await self._play(scene.start)

    async def act(self, action: Action, person: str) -> None:
        await self._play(action.calls, person=person, name=self.script.people[person].name)

    async def comment(self, scene: Scene, person: str, text: str) -> None:
        title = f"{self.script.people[person].name} commented on {scene.title}"
        event = {"sender": scene.entity, "actor": person, "update_type": "commented", "title": title, "summary": text}
        await self.call("POST", "/events", event)

    async def chatter_until(self, stop: asyncio.Event) -> None:
        for event in cycle(self.script.chatter):
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _CHATTER_SECONDS)
                return
            # The visitor is an admin, and may have changed what an event needs.
            with suppress(Refused, Unreachable):
                await self.call("POST", "/events", event)
            await asyncio.to_thread(self.mailbox.drop_oldest)

    async def _play(self, calls: list[str], **values: object) -> None:
        now = time.time()
        values |= {"site": self._site, "next_minute": time.strftime("%H:%M", time.gmtime(now + _DIGEST_WITHIN_SECONDS))}
        for call in calls:
            if "$id" in call and values.get("id") is None:
                raise Conflict("nothing is waiting; start this example again")
            answer = await self.call(*parse_call(call, now, values))
            values["id"] = answer and answer.get("id")
