"""Random changes, each made both to a hub and to a plain model of who may see what."""

import asyncio
from dataclasses import dataclass, field
from unittest import mock

from hub.cleanup import subtrees
from hub_core.run import Run
from tests.hub_core.access.test_rule_against_model import KEYS, USER_KEYS, USERS, Model, build, draw_event
from tests.support.visitor import signed_in

ALL_KEYS = KEYS + USER_KEYS
_MOST_EVENTS = 100


@dataclass
class Pass:
    """A feed token or a sign-in. The public's has no user."""

    user: str | None = None
    token: str = ""
    only_for: str | None = None
    visitor: object = None
    is_revoked: bool = False


@dataclass
class Listener:
    """A stream or a WebSub subscription."""

    holder: Pass
    key: str
    unread: bytearray = field(default_factory=bytearray)
    once_allowed: set = field(default_factory=set)


def name_of(key):
    return f"name{ALL_KEYS.index(key):02}end"


class SiteWalk:
    def __init__(self, hub, subscriber, push_service, chat, random):
        self.hub, self.subscriber, self.random = hub, subscriber, random
        self.push_service, self.chat, self.browsers = push_service, chat, {}
        self.model = Model.draw(random)
        self.deleted, self.former_memberships, self.going = {}, set(), []
        self.posted = 0
        self.events, self.passes, self.streams, self.subscriptions, self._readers = [], [Pass()], [], [], []

    async def begin(self):
        await build(self.hub, self.model)
        for key in KEYS:
            await self.hub.entity(key, title=name_of(key))
        for user in USERS:
            await self._sign_up(user)

    async def end(self):
        for reader in self._readers:
            reader.cancel()
        await asyncio.gather(*self._readers, return_exceptions=True)

    async def step(self):
        weights = {
            self.publish: 8,
            self.move: 2,
            self.set_visibility: 3,
            self.set_exposure: 1,
            self.join_or_leave: 4,
            self.star_or_unstar: 2,
            self.issue_passes: 1,
            self.revoke: 0.5,
            self.listen: 3,
            self.deliver: 3,
            self.delete_keeping_events: 1,
            self.begin_large_deletion: 1,
            self.retract: 1,
            self.erase_user: 0.6,
        }
        if self.going:
            weights = {self.delete_a_leaf: 1, self.finish_large_deletion: 1, self.listen: 1, self.send_only: 4}
        (change,) = self.random.choices(list(weights), weights.values())
        await change()
        return change.__name__

    def may_open(self, holder, key):
        is_valid = not holder.is_revoked and holder.only_for in (None, key)
        return is_valid and key not in self.going and self.model.may_read(holder.user, key)

    def allowed(self, user, *, with_payloads=False, was_waiting=False):
        """The marked words that this user may be shown. A deleted entity's members get only what was waiting."""
        model = Model(self.model.entities, self.model.memberships | (self.former_memberships if was_waiting else set()))
        keys = self.model.entities.keys() - {*USER_KEYS, *self.going}
        words = {name_of(self.deleted.get(key, key)) for key in keys if model.may_read(user, key)}
        for event in self.events:
            if model.may_read_event(user, event):
                words |= {event["title"], event["summary"], *([event["payload"]] if with_payloads else [])}
        return words

    def allowed_in_feed(self, holder, key):
        if not self.may_open(holder, key):
            return set()
        exposed = {self.model.title_seen(holder.user, event, key) for event in self.events}
        return self.allowed(holder.user) | (set() if key == f"user/{holder.user}" else exposed)

    async def publish(self):
        if (number := self.posted) < _MOST_EVENTS:
            self.posted += 1
            event = draw_event(self.random, number)
            # Few subscriptions last until chance brings an event to their feed.
            if self.subscriptions and number % 2:
                event["receivers"] = sorted({*event["receivers"], self.subscriptions[-1].key})
            texts = {"summary": f"summary{number:02}end", "payload": f"payload{number:02}end"}
            self.events.append(event | texts | {"id": str(number)})
            await self.hub.call("POST", "/events", self.events[-1])

    async def retract(self):
        """One of the newest, whose mail may still wait."""
        if self.events:
            self.events.remove(event := self.random.choice(self.events[-3:]))
            await self.hub.call("DELETE", f"/events/{event['id']}")

    async def erase_user(self):
        """Someone else then gets the same id and address, and must inherit nothing."""
        user = self.random.choice(USERS)
        key, entities = f"user/{user}", self.model.entities
        await self.hub.call("DELETE", f"/users/{user}")
        self.events = [event for event in self.events if event["sender"] != key]
        for event in self.events:
            event["receivers"] = [each for each in event["receivers"] if each != key]
        for pairs in (self.model.memberships, self.former_memberships):
            pairs -= {(member, of) for member, of in pairs if member == user or of == key}
        for holder in self.passes:
            holder.is_revoked |= holder.user == user
        entities[key] = {"parent": None, "visibility": None, "exposure": None}
        await self._sign_up(user)

    async def delete_keeping_events(self):
        """In the model it lives on under another key, with no members. A new entity then takes its key."""
        entities = self.model.entities
        if not (leaves := sorted(set(KEYS) - {entities[key]["parent"] for key in ALL_KEYS})):
            return
        key, gone = self.random.choice(leaves), f"thing/gone{len(self.deleted)}"
        await self.hub.call("DELETE", f"/entities/{key}?keep_events=true")
        self.deleted[gone], entities[gone] = key, entities[key]
        for fields in entities.values():
            fields["parent"] = gone if fields["parent"] == key else fields["parent"]
        for event in self.events:
            event["sender"] = gone if event["sender"] == key else event["sender"]
            event["receivers"] = [gone if each == key else each for each in event["receivers"]]
        self.former_memberships |= {(user, gone) for user, each in self.model.memberships if each == key}
        self.model.memberships -= {(user, key) for user in USERS}
        for holder in self.passes:
            holder.is_revoked |= holder.only_for == key
        entities[key] = {"parent": None, "visibility": self.random.choice(["public", "private"]), "exposure": None}
        await self.hub.entity(key, title=name_of(key), **entities[key])

    async def begin_large_deletion(self):
        """Only its mark is stored, as when its request is cut off. In the model its events are gone at once."""
        below = {key: [each for each in self.model.entities if key in self.model.lineage(each)] for key in KEYS}
        if not (roots := [key for key in KEYS if len(below[key]) > 1 and set(below[key]).isdisjoint(USER_KEYS)]):
            return
        root = self.random.choice(roots)
        with mock.patch.object(subtrees, "_ENTITIES_A_STEP", 1):
            assert await self.hub.parts.database.write(subtrees.begin_deletion, root, True)
        self.going = below[root]
        self.events = [event for event in self.events if event["sender"] not in self.going]

    async def delete_a_leaf(self):
        if len(leaves := sorted(set(self.going) & set(KEYS), key=lambda key: len(self.model.lineage(key)))) > 1:
            reply = await self.hub.api("DELETE", f"/entities/{leaves[-1]}")
            assert reply.status in (204, 404), reply.text

    async def send_only(self):
        with mock.patch("hub.worker.jobs.has_unfinished_deletions", return_value=False):
            await self.deliver()

    async def finish_large_deletion(self):
        """New entities then take the keys."""
        with mock.patch.object(subtrees, "_ENTITIES_A_STEP", 1):
            await subtrees.finish_deletions(self.hub.parts.database, Run())
        going, self.going = self.going, []
        self.model.memberships = {(user, key) for user, key in self.model.memberships if key not in going}
        for event in self.events:
            event["receivers"] = [each for each in event["receivers"] if each not in going]
        for holder in self.passes:
            holder.is_revoked |= holder.only_for in going
        for key in going:
            del self.model.entities[key]
            if key in KEYS:
                self.model.entities[key] = fields = {"parent": None, "visibility": "public", "exposure": None}
                await self.hub.entity(key, title=name_of(key), **fields)

    async def move(self):
        key = self.random.choice(ALL_KEYS)
        await self._set(key, "parent", [None, *(other for other in KEYS if key not in self.model.lineage(other))])

    async def set_visibility(self):
        await self._set(self.random.choice(ALL_KEYS), "visibility", [None, "public", "private"])

    async def set_exposure(self):
        await self._set(self.random.choice(ALL_KEYS), "exposure", [None, "title", "truncated", "kind", "none"])

    async def join_or_leave(self):
        joins = self.random.random() < 0.5 or not self.model.memberships
        choices = [(user, key) for user in USERS for key in ALL_KEYS] if joins else sorted(self.model.memberships)
        user, key = pair = self.random.choice(choices)
        (self.model.memberships.add if joins else self.model.memberships.remove)(pair)
        await self.hub.call("PUT" if joins else "DELETE", f"/users/{user}/memberships/{key}")

    async def star_or_unstar(self):
        path = f"/users/{self.random.choice(USERS)}/stars/{self.random.choice(ALL_KEYS)}"
        reply = await self.hub.api(self.random.choice(["PUT", "DELETE"]), path)
        assert reply.status in (200, 204, 404), reply.text

    async def issue_passes(self, user=None):
        user, key = user or self.random.choice(USERS), self.random.choice(KEYS)
        self.passes += [
            Pass(user, await self.hub.token(user), visitor=await signed_in(self.hub, user)),
            Pass(user, await self.hub.token(user, entity=key), only_for=key),
        ]

    async def revoke(self):
        user = self.random.choice(USERS)
        await self.hub.call("DELETE", f"/users/{user}/links")
        for holder in self.passes:
            holder.is_revoked |= holder.user == user
        await self.issue_passes(user)

    async def listen(self):
        """Mostly where it is allowed, so that there is access to lose."""
        pairs = [(holder, key) for holder in self.passes for key in ALL_KEYS]
        holder, key = self.random.choice([p for p in pairs if self.may_open(*p) or self.random.random() < 0.05])
        query = f"?token={holder.token}" if holder.token else ""
        callback = f"{self.subscriber.url}/{len(self.subscriptions)}"
        self.subscriptions.append(Listener(holder, key))
        await self.hub.ask_hub(self.hub.topic(key) + query, callback)
        self.streams.append(stream := Listener(holder, key))
        response = await self.hub.session.get(f"{self.hub.url}/stream/{key}{query}", headers={"Last-Event-ID": "0"})
        self._readers.append(asyncio.create_task(_collect(response, stream)))

    async def deliver(self):
        await self.hub.work(after=self.random.choice([0, 3600]))

    async def _sign_up(self, user):
        frequency = "instant" if user == "ann" else "hourly"
        await self.hub.users(user, stars=self.random.sample(KEYS, 3), email_frequency=frequency, push="all")
        self.browsers[user] = await self.push_service.add_browser(user)
        room = {"type": "apprise", "url": f"{self.chat.url.replace('http', 'json')}/{user}"}
        await self.hub.call("POST", f"/users/{user}/destinations", room)
        await self.issue_passes(user)

    async def _set(self, key, name, choices):
        self.model.entities[key][name] = value = self.random.choice(choices)
        await self.hub.entity(key, **{name: value})


async def _collect(response, stream):
    async with response:
        async for line in response.content:
            stream.unread += line
