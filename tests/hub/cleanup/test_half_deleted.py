"""Once a large deletion has begun, the app and the operator find what they will find when it has ended."""

import pytest

from hub.cleanup import subtrees
from hub_core.clock import rfc3339
from tests.support.deadlines import put_record
from tests.support.visitor import signed_in_as_admin

SITE, TEAM, TOPIC = "site/main", "team/a", "topic/1"
LISTS = (
    "/entities",
    "/entities?q=topic",
    f"/entities?parent={SITE}",
    "/users",
    "/users/ann/memberships",
    "/users/ann/stars",
    f"/members/{SITE}",
    "/records",
    "/webhooks",
    "/keys",
    "/templates",
)


@pytest.fixture(autouse=True)
async def _site(hub, monkeypatch):
    monkeypatch.setattr(subtrees, "_ENTITIES_A_STEP", 1)
    await hub.start(STARFEED_ALLOW_NETWORKS="127.0.0.1/32")
    await hub.entity(SITE, visibility="public")
    for key, parent in ((TEAM, SITE), (TOPIC, TEAM), ("user/bob", TEAM), ("topic/stays", SITE)):
        await hub.entity(key, parent=parent)
    await hub.users("ann", "bob", stars=[SITE, TOPIC], memberships=[SITE, TOPIC])
    for key in (TOPIC, "topic/stays"):
        await hub.publish(key, title=f"News of {key}")


async def begin(hub, how="erase"):
    assert await hub.parts.database.write(subtrees.begin_deletion, TEAM, True, how)


async def finish(hub):
    await hub.call("DELETE", f"/entities/{TEAM}?recursive=true")


@pytest.mark.parametrize("how", ["erase", "keep"])
async def test_lists_are_as_they_will_be(hub, subscriber, how):
    async def lists():
        return {path: await hub.items(path) for path in LISTS}

    for key in (TOPIC, SITE):
        await put_record(hub, key.replace("/", "-"), "ann", entity=key)
        await hub.call("POST", "/webhooks", {"url": subscriber.url, "entity": key})
        await hub.call("POST", "/keys", {"name": key.replace("/", "-"), "scope": "publish", "entity": key})
        await hub.call("PUT", f"/templates/event/{key}", {"subject": "News"})
    before = await lists()
    await begin(hub, how)
    during = await lists()
    assert len(await hub.items(f"/feeds/{SITE}")) == (2 if how == "keep" else 1)
    await finish(hub)
    assert during == await lists()
    assert [path for path in LISTS if not 0 < len(during[path]) < len(before[path])] == []


async def test_nothing_of_it_can_be_looked_up(hub):
    admin = await signed_in_as_admin(hub)
    pages = ("/admin/entities", "/admin/people", "/admin/events", "/admin/user?id=ann", f"/admin/entity?key={SITE}")

    async def mentions():
        texts = [(await admin.get(path)).text for path in pages]
        return [any(word in text for word in (TEAM, TOPIC, "bob@")) for text in texts]

    assert all(await mentions())
    await begin(hub)
    assert not any(await mentions())
    for path in (f"/entities/{TEAM}", f"/entities/{TOPIC}", f"/feeds/{TOPIC}", f"/members/{TOPIC}", "/users/bob"):
        assert (await hub.api("GET", path)).status == 404, path
    assert (await admin.get(f"/admin/entity?key={TOPIC}")).status == 404
    assert "/admin/entity?" not in (await admin.get(f"/admin/search?q={TOPIC}")).headers.get("Location", "")


@pytest.mark.parametrize("how", ["erase", "keep"])
@pytest.mark.parametrize(
    "call",
    [
        ("POST", "/events", {"id": "again", "sender": TOPIC}),
        ("POST", "/events", [{"sender": SITE}, {"sender": {"key": "note/1", "parent": TOPIC}}]),
        ("POST", "/events", {"sender": SITE, "mentions": ["bob"]}),
        ("PUT", f"/entities/{TOPIC}", {"parent": SITE}),
        ("PUT", "/entities/topic/stays", {"parent": TEAM}),
        ("POST", "/users", [{"id": "cat", "memberships": [TOPIC]}]),
        ("PUT", "/users/bob", {"name": "Another Bob"}),
        ("PUT", f"/members/{TEAM}", [{"user": "ann"}]),
        ("POST", "/rename", {"from": "topic/stays", "to": TOPIC}),
    ],
)
async def test_a_key_that_is_used_again_is_refused_until_it_is_free(hub, how, call):
    await begin(hub, how)
    before = await hub.items(f"/feeds/{SITE}"), await hub.items("/users")
    reply = await hub.api(*call)
    assert (reply.status, reply.json["code"], reply.headers["Retry-After"]) == (503, "being_deleted", "5")
    assert (await hub.items(f"/feeds/{SITE}"), await hub.items("/users")) == before
    await hub.work()
    await hub.call(*call)


async def test_a_held_event_that_names_it_is_published_meanwhile(hub, monkeypatch):
    await hub.publish(SITE, title="Held", receivers=[TOPIC], publish_at=rfc3339(hub.clock.now() + 60))
    await begin(hub)
    monkeypatch.setattr("hub.worker.jobs.has_unfinished_deletions", lambda tx: False)
    await hub.work(after=61)
    assert (await hub.titles(SITE))[0] == "Held"
    await finish(hub)
    assert (await hub.api("GET", f"/entities/{TOPIC}")).status == 404
