"""A change empties only the cached feeds and unread counts that it can affect, and all of those."""

import asyncio
import os
from random import Random

import pytest

from feeds import rendering
from hub.cleanup.feed_items import collect_feed_items
from hub_core.clock import DAY
from hub_core.collector import Collector
from hub_core.db.counters import advance
from hub_core.entities import changed_entities
from hub_core.run import Run
from subscriptions.inbox import unread_count
from tests.support.hubs import InProcessHub
from tests.support.visitor import signed_in
from tests.support.waiting import free_port

PAST_RETENTION = 400 * DAY
RED, BLUE = "team/red", "team/blue"
FEEDS = {("ann", RED), ("ann", "user/ann"), ("bob", BLUE), ("bob", "user/bob"), (None, "org/acme")}
ANNS_FEEDS = {("ann", RED), ("ann", "user/ann")}
OF_ANN = {*ANNS_FEEDS, ("ann", "count")}


class Readers:
    def __init__(self, hub, tokens, monkeypatch):
        self.hub, self.tokens, self.work = hub, tokens, []
        render, select = rendering.render, unread_count.Selection
        monkeypatch.setattr(rendering, "render", lambda *args: self.work.append(1) or render(*args))
        monkeypatch.setattr(unread_count, "Selection", lambda *args: self.work.append(1) or select(*args))

    async def made_anew(self):
        found = set()
        for user, key in [*FEEDS, ("ann", "count"), ("bob", "count")]:
            self.work.clear()
            if key == "count":
                await self.hub.call("GET", f"/users/{user}/inbox")
            else:
                reply = await self.hub.get(f"/subscribe/{key}", params={"token": self.tokens[user]} if user else {})
                self.work += [1] * (reply.status != 200)
            found |= {(user, key)} if self.work else set()
        return found


@pytest.fixture
async def readers(hub, monkeypatch):
    await hub.entity("org/acme", visibility="public")
    for user, team in (("ann", RED), ("bob", BLUE)):
        await hub.entity(team, visibility="private")
        await hub.users(user, memberships=[team], stars=[team])
        await hub.publish({"key": f"note/{user}", "parent": team}, id=f"for-{user}", actor=f"{user}s-boss")
    await hub.work()
    readers = Readers(hub, {user: await hub.token(user) for user in ("ann", "bob")}, monkeypatch)
    assert len(await readers.made_anew()) == 7
    return readers


@pytest.mark.parametrize(
    ("method", "path", "body", "touched"),
    [
        ("PUT", f"/users/ann/memberships/{BLUE}", {}, OF_ANN),
        ("DELETE", f"/users/ann/memberships/{RED}", None, OF_ANN),
        ("DELETE", "/users/ann/links", None, OF_ANN),
        ("PUT", f"/users/ann/stars/{RED}", {"inbox": False}, OF_ANN),
        ("PUT", "/users/ann/stars/org/acme", {}, set()),
        ("PUT", "/entities/note/ann", {"title": "Plan"}, OF_ANN),
        ("PUT", f"/entities/{RED}", {"visibility": "public"}, OF_ANN),
        ("PUT", "/entities/org/acme", {"title": "Acme"}, {(None, "org/acme")}),
        ("DELETE", "/events/for-ann", None, OF_ANN),
        ("PUT", "/events/for-ann", {"title": "Plan"}, OF_ANN),
        ("POST", "/rename", {"from": "note/ann", "to": "note/plan"}, OF_ANN),
        ("POST", "/rename", {"from": "user/anns-boss", "to": "user/cy"}, ANNS_FEEDS),
        ("POST", "/users", [{"id": "anns-boss", "name": "Cy"}], ANNS_FEEDS),
        ("PUT", f"/users/anns-boss/memberships/{BLUE}", {}, set()),
        ("DELETE", "/users/anns-boss", None, ANNS_FEEDS),
        ("DELETE", "/entities/note/ann", None, OF_ANN),
        ("DELETE", "/entities/note/ann?keep_events=true", None, OF_ANN),
        ("DELETE", "/entities/org/acme", None, {(None, "org/acme")}),
        ("POST", "/keys", {"name": "app", "scope": "publish"}, set()),
    ],
)
async def test_a_change_touches_only_what_it_can_affect(hub, readers, method, path, body, touched):
    await hub.call(method, path, body)
    assert await readers.made_anew() == touched


async def test_a_sign_out_touches_nothing(hub, readers):
    ann = await signed_in(hub, "ann")
    await ann.post("/logout")
    assert (await ann.get("/api/v1/me")).status == 401
    assert await readers.made_anew() == set()


async def test_a_change_that_names_nothing_touches_all(hub, readers):
    await hub.parts.database.write(advance, "access")
    assert len(await readers.made_anew()) == 7


async def test_a_deletion_that_bears_on_too_many_to_name_touches_all(hub, readers, monkeypatch):
    monkeypatch.setattr(changed_entities, "_MOST_SELECTED", 1)
    await hub.call("DELETE", f"/entities/{RED}?recursive=true")
    assert len(await readers.made_anew()) == 7


async def test_garbage_collection_touches_only_the_feeds_and_inboxes_that_lose_items(hub, readers):
    await hub.collect_garbage(after=PAST_RETENTION)
    await hub.call("POST", "/events", [{"sender": "note/ann"}] * 21)
    await hub.work()
    await readers.made_anew()

    await hub.collect_garbage(after=PAST_RETENTION)
    assert await readers.made_anew() == OF_ANN


async def test_a_deletion_shows_though_the_row_was_collected_before_the_next_read(hub, readers):
    await hub.call("DELETE", "/entities/org/acme")
    await hub.call("DELETE", "/users/anns-boss")
    await hub.collect_garbage()
    assert await readers.made_anew() == {(None, "org/acme"), *ANNS_FEEDS}


async def test_deleting_a_receiver_closes_what_only_its_members_could_read(hub):
    await hub.users("ann", memberships=[RED])
    await hub.publish("note/a", receivers=[RED, "project/apollo"], title="Plan")
    token = await hub.token("ann")
    assert await hub.titles("project/apollo", token=token) == ["Plan"]
    await hub.call("DELETE", f"/entities/{RED}")
    assert await hub.titles("project/apollo", token=token) == ["A note was modified"]


async def test_a_former_key_stops_redirecting_once_it_is_freed(hub, readers):
    await hub.call("POST", "/rename", {"from": "org/acme", "to": "org/apex"})
    assert (await hub.get("/subscribe/org/acme")).status == 301
    await hub.call("DELETE", "/renames/org/acme")
    assert (await hub.get("/subscribe/org/acme")).status == 404


async def test_a_filtered_count_follows_its_key_to_another_entity(hub, readers):
    path = "/users/ann/inbox?entity=note/plan"
    assert (await hub.call("GET", path))["unread_here"] == 0
    await hub.call("POST", "/rename", {"from": "note/ann", "to": "note/plan"})
    assert (await hub.call("GET", path))["unread_here"] == 1


async def collect_first_events_items(hub):
    await collect_feed_items(Collector(hub.parts.database, Run()), cutoff=0, young=2)


async def test_a_filtered_count_follows_the_collection_of_that_entitys_feed(hub):
    await hub.users("ann", memberships=[RED], email_frequency="off")
    await hub.publish(RED, receivers=["user/ann"])
    await hub.call("POST", "/events", [{"sender": RED, "actor": "ann"}] * 20)
    await hub.work()
    path = f"/users/ann/inbox?entity={RED}"
    assert (await hub.call("GET", path))["unread_here"] == 1

    await collect_first_events_items(hub)
    assert (await hub.call("GET", path))["unread_here"] == 0


async def test_an_inbox_loses_a_collected_event_before_its_items_have_gone_too(hub):
    await hub.users("ann", stars=["project/apollo"], email_frequency="off")
    await hub.call("POST", "/events", [{"sender": "project/apollo"}] * 21)
    await hub.work()
    assert (await hub.call("GET", "/users/ann/inbox"))["unread"] == 21

    await collect_first_events_items(hub)
    assert (await hub.call("GET", "/users/ann/inbox"))["unread"] == 20


async def test_the_first_page_gets_the_tombstone_of_an_entry_that_it_did_not_show(hub):
    await hub.users("ann", stars=["project/apollo"])
    await hub.publish({"key": "note/old", "parent": "project/apollo"}, id="old")
    await hub.call("POST", "/events", [{"sender": "project/apollo"}] * 25)
    await hub.work()
    paths = ["/subscribe/project/apollo", f"/subscribe/user/ann?token={await hub.token('ann')}"]
    assert ["deleted-entry" in (await hub.get(path)).text for path in paths] == [False, False]
    await hub.call("DELETE", "/events/old")
    assert ["deleted-entry" in (await hub.get(path)).text for path in paths] == [True, True]


USERS = ["ann", "bob"]
# A parent comes before its children.
KEYS = ["org/a", "team/b", "team/c", "note/d", "note/e"]


def _random_change(random, ids):
    user, key = random.choice(USERS), random.choice(KEYS)
    event = random.choice(ids)
    posted = {"id": f"e{len(ids)}", "sender": key, "actor": random.choice([*USERS, "cy"])}
    listed = {"receivers": [random.choice([*KEYS, f"user/{user}"])], "direct": random.random() < 0.3}
    fields = {
        "title": f"Title {random.random()}",
        "parent": random.choice([None, *KEYS[: KEYS.index(key)]]),
        "visibility": random.choice([None, "public", "private"]),
        "exposure": random.choice([None, "title", "kind", "none"]),
    }
    return random.choice(
        [
            ("POST", "/events", posted),
            ("POST", "/events", posted | listed),
            *(("PUT", f"/entities/{key}", {name: value}) for name, value in fields.items()),
            (random.choice(["PUT", "DELETE"]), f"/users/{user}/memberships/{key}", {}),
            (random.choice(["PUT", "DELETE"]), f"/users/{user}/memberships/{key}", {}),
            ("PUT", f"/users/{user}/stars/{key}", {"inbox": random.random() < 0.5}),
            ("DELETE", f"/events/{event}", None),
            ("PUT", f"/events/{event}", {"title": f"Corrected {random.random()}"}),
            ("POST", f"/users/{user}/inbox/{random.choice(['read', 'unread'])}", {"events": [event]}),
            ("POST", "/users", [{"id": user, "locale": random.choice(["en", "de"])}]),
            ("POST", "/users", [{"id": random.choice([user, "cy"]), "name": f"Name {random.random()}"}]),
            ("POST", "/events", [{"sender": key}] * 21),
            random.choice(
                [
                    ("POST", "/rename", dict(zip(["from", "to"], random.sample([key, "note/f"], 2), strict=True))),
                    ("POST", "/rename", {"from": "user/cy", "to": f"user/cy{len(ids)}"}),
                    ("DELETE", f"/renames/{random.choice([key, 'note/f', 'user/cy'])}", None),
                ]
            ),
            random.choice(
                [
                    ("DELETE", f"/entities/{random.choice(KEYS[2:])}?keep_events={random.choice(['true', 'false'])}"),
                    ("DELETE", "/users/cy"),
                ]
            ),
        ]
    )


async def _answers(hub, tokens):
    answers = {}
    for user, token in tokens.items():
        keys = [*KEYS[:4], f"user/{user}"] if user else KEYS[:2]
        feeds = await asyncio.gather(*(hub.parts.feeds.get(rendering.FeedRequest(key, token=token)) for key in keys))
        for key, rendered in zip(keys, feeds, strict=True):
            answers[user, key] = rendered and (rendered.body, rendered.moved_to)
        if user:
            inbox = (await hub.api("GET", f"/users/{user}/inbox?count=1&entity=team/b")).json
            answers[user] = inbox["code"] if "code" in inbox else (inbox["unread"], inbox["unread_here"])
    return answers


@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_WALKS", "2"))))
async def test_every_cached_answer_equals_a_fresh_one(hub, seed):
    random, ids = Random(seed), [f"e{n}" for n in range(10)]
    await hub.entity(KEYS[0], visibility="public")
    for key, parent in zip(KEYS[1:], ["org/a", "org/a", "team/b", "team/c"], strict=True):
        await hub.entity(key, parent=parent, visibility="private" if key == "team/b" else None)
    await hub.users(*USERS, stars=KEYS[:3], memberships=["team/b"], email_frequency="off")
    await hub.call("POST", "/events", [{"id": id, "sender": random.choice(KEYS)} for id in ids])
    tokens = {None: None} | {user: await hub.token(user) for user in USERS}
    other = InProcessHub(hub.env | {"PORT": str(free_port()), "STARFEED_BASE_URL": hub.url}, hub.clock)
    history = []
    try:
        await other.start()
        for _ in range(40):
            for _ in range(random.choice([1, 1, 3])):
                history.append(change := _random_change(random, ids))
                assert (await other.api(*change)).status in (200, 201, 202, 204, 404, 409), change
                ids += [change[2]["id"]] if change[1] == "/events" and "id" in change[2] else []
                if random.random() < 0.5:
                    await other.parts.worker.run_once()
                if random.random() < 0.1:
                    history.append("garbage collection")
                    await other.collect_garbage(after=random.choice([0, PAST_RETENTION]))
            other.parts.feeds._kept.clear()
            other.parts.feeds._renderer._recent = None
            unread_count._kept.pop(other.parts.database.engine, None)
            assert await _answers(hub, tokens) == await _answers(other, tokens), history
    finally:
        await other.stop()
