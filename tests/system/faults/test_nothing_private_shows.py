"""Every title, summary, payload and name is a marked word, and whatever leaves the hub is searched for them."""

import json
import os
import re
from collections import Counter
from random import Random

import pytest

from tests.support.waiting import until
from tests.system.faults.site_walk import ALL_KEYS, SiteWalk

SEEDS = int(os.environ.get("TEST_WALKS", "2"))
_LEAST_STEPS, _MOST_STEPS = 120, 360
_MARKED = re.compile(r"(?:e|summary|payload|name)\d\dend|e\d\d…")
_PLACES = {"feed", "updates", "page", "inbox", "inbox page", "profile", "stream", "push", "digest", "mail"}
_PLACES |= {"browser", "chat"}


class Inspector:
    def __init__(self, walk, relay):
        self.walk, self.relay, self.history, self.shown = walk, relay, [], Counter()

    def judge(self, place, text, allowed, to):
        words = set(_MARKED.findall(text))
        assert not words - allowed, f"{words - allowed} showed in a {place} to {to}, after {self.history}"
        self.shown[place] += len(words)

    def look_at_what_was_sent(self):
        """Mail and pushes go only during a step that changes nothing else, so the model is as it was then."""
        walk = self.walk
        while self.relay.mails:
            mail = self.relay.mails.pop()
            user, text = mail.to.partition("@")[0], f"{mail.message.items()} {mail.part()} {mail.part('html')}"
            allowed = walk.allowed(user, with_payloads=True, was_waiting=True)
            self.judge("mail" if user == "ann" else "digest", text, allowed, user)
        while walk.subscriber.pushes:
            push = walk.subscriber.pushes.pop()
            to = walk.subscriptions[int(push.target.lstrip("/"))]
            self.judge("push", push.body.decode(), walk.allowed_in_feed(to.holder, to.key), to)
        for user, browser in walk.browsers.items():
            while browser.pushes:
                self.judge("browser", str(browser.pushes.pop()), walk.allowed(user, was_waiting=True), user)
        while walk.chat.pushes:
            post = walk.chat.pushes.pop()
            user = post.target.lstrip("/")
            self.judge("chat", str(json.loads(post.body)), walk.allowed(user, was_waiting=True), user)
        for to in walk.streams:
            # A frame may have been on its way while access changed.
            to.once_allowed |= walk.allowed_in_feed(to.holder, to.key)
            self.judge("stream", to.unread.decode(), to.once_allowed, to)
            to.unread.clear()

    async def look_at_feed(self, holder, key):
        walk, to = self.walk, (holder, key)
        query = {"token": holder.token, "format": walk.random.choice(["atom", "rss", "json"])}
        for place, path in (("feed", "subscribe"), ("updates", "updates"), ("page", "e")):
            reply = await walk.hub.get(f"/{path}/{key}", params=query)
            self.judge(place, reply.text, walk.allowed_in_feed(holder, key), to)
            assert reply.status == (200 if walk.may_open(holder, key) else 404), (place, to, self.history)

    async def look_while_signed_in(self, holder, key):
        walk = self.walk
        own = walk.allowed(holder.user, with_payloads=True)
        self.judge("inbox", (await walk.hub.api("GET", f"/users/{holder.user}/inbox")).text, own, holder)
        for place, path in (("inbox", "/api/v1/me/inbox"), ("inbox page", "/inbox"), ("profile", "/profile")):
            self.judge(place, (await holder.visitor.get(path)).text, set() if holder.is_revoked else own, holder)
        allowed = walk.allowed_in_feed(walk.passes[0] if holder.is_revoked else holder, key)
        self.judge("page", (await holder.visitor.get(f"/e/{key}")).text, allowed, (holder, key))


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_nothing_private_shows_while_the_site_changes(hub, relay, new_subscriber, push_service, seed):
    random = Random(seed)
    walk = SiteWalk(hub, await new_subscriber(), push_service, await new_subscriber(), random)
    inspector = Inspector(walk, relay)
    await walk.begin()
    try:
        for taken in range(_MOST_STEPS):
            if taken >= _LEAST_STEPS and set(+inspector.shown) == _PLACES:
                break
            inspector.history.append(await walk.step())
            inspector.look_at_what_was_sent()
            await inspector.look_at_feed(random.choice(walk.passes), random.choice(ALL_KEYS))
            if walk.streams:
                # The same few again and again, so that the cache has something to get wrong.
                watched = random.choice(walk.streams[:4])
                await inspector.look_at_feed(watched.holder, watched.key)
            if random.random() < 0.3:
                signed_in = random.choice([holder for holder in walk.passes if holder.visitor])
                await inspector.look_while_signed_in(signed_in, random.choice(ALL_KEYS))
        await hub.work(after=3600)
        await until(lambda: inspector.look_at_what_was_sent() or inspector.shown["stream"])
    finally:
        await walk.end()
    assert {"send_only", "retract", "erase_user"} <= set(inspector.history) or seed, "a rare step was never taken"
    assert set(+inspector.shown) == _PLACES, "a place that shows nothing proves nothing"
