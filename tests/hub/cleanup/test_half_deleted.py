"""Once a large deletion has begun, the app and the operator find what they will find when it has ended."""

import pytest

from hub.cleanup import subtrees
from tests.support.deadlines import put_record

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
