"""Once a large deletion has begun, readers, the app and the operator find what they will find when it has ended."""

import pytest

from hub.cleanup import subtrees
from hub_core.clock import DAY, rfc3339
from tests.support.deadlines import put_deadline, put_record
from tests.support.desk import Desk
from tests.support.files import download_link, give_role, transmit
from tests.support.visitor import signed_in, signed_in_as_admin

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


async def test_readers_lose_its_tasks_deadlines_and_transmittals(hub, relay):
    await hub.start(STARFEED_MAX_ATTACHMENT_SIZE="10")
    # With nothing private below it, a manager's entities are found without the access rule.
    await hub.entity("user/bob", parent=None)
    desk, event = Desk(hub), {"sender": TOPIC, "title": "Secret launch"}
    await give_role(hub, "cy", "member", "reviewer", entity=TOPIC)
    await desk.give_role("manager", SITE, "meg")
    by_name, by_role = await desk.ask(["ann"], event), await desk.ask({"role": "reviewer"}, event)
    await put_deadline(hub, "secret", 3600, key=TOPIC)
    await put_record(hub, "draft", "cy", entity=TOPIC, title="Secret draft")
    await transmit(hub, entity=TOPIC, subject="Secret plans")
    await hub.work()
    [link] = [download_link(mail) for mail in relay.mails if "/download/" in mail.part()]
    calendar = (await hub.call("POST", "/users/cy/links"))["calendar_url"]
    people = {name: await signed_in(hub, name) for name in ("ann", "cy", "meg")}
    places = [(name, path) for name in ("ann", "cy") for path in ("/inbox", "/tasks", "/profile/data.json")]
    places += [("ann", f"/tasks?task={by_name}"), ("cy", f"/tasks?task={by_role}"), ("cy", calendar)]
    places += [("meg", "/tasks"), ("meg", "/tasks/audit")]

    async def showing():
        return [(name, path) for name, path in places if "secret" in (await people[name].get(path)).text.lower()]

    assert (await showing(), (await hub.get(link)).status) == (places, 200)
    await begin(hub)
    assert (await showing(), (await hub.get(link)).status) == ([], 404)
    assert TOPIC not in (await people["cy"].get("/profile/data.json")).text
    assert (await people["meg"].get("/tasks/audit")).status == 200
    assert (await (await signed_in_as_admin(hub)).get("/tasks/audit")).status == 200


async def test_no_one_is_asked_to_approve_what_is_being_deleted(hub, relay, monkeypatch):
    await hub.work()
    relay.mails.clear()
    await Desk(hub).ask(["ann"], {"sender": TOPIC})
    await begin(hub)
    monkeypatch.setattr("hub.worker.jobs.has_unfinished_deletions", lambda tx: False)
    await hub.work()
    assert not relay.mails


@pytest.mark.parametrize("root", [TEAM, "user/bob"])
async def test_a_user_is_let_in_nowhere_and_named_nowhere(hub, relay, root):
    await hub.start(STARFEED_MAX_ATTACHMENT_SIZE="10")
    await hub.entity("note/bobs", parent="user/bob")
    await hub.entity("project/private", visibility="private")
    await hub.users("bob", name="Bob Builder")
    await hub.call("PUT", "/users/bob/memberships/project/private", {"roles": ["reviewer"]})
    await hub.publish("topic/stays", actor="bob")
    await transmit(hub, entity="project/private")
    await hub.work()
    [download] = [download_link(mail) for mail in relay.mails if "/download/" in mail.part()]
    ann, bob = await signed_in(hub, "ann"), await signed_in(hub, "bob")
    links = await hub.call("POST", "/users/bob/links")

    async def open_doors():
        answers = {
            "session": await bob.get("/inbox"),
            "sign-in link": await hub.get(links["login_url"]),
            "feed token": await hub.get(f"/subscribe/project/private?token={links['feed_token']}"),
            "widget token": await hub.get("/api/v1/me", headers={"Authorization": f"Bearer {links['widget_token']}"}),
            "download": await hub.get(download),
        }
        return [name for name, answer in answers.items() if answer.status == 200]

    async def naming():
        return ["Bob Builder" in (await ann.get(path)).text for path in ("/inbox", f"/subscribe/{SITE}")]

    assert (len(await open_doors()), await naming()) == (5, [True, True])
    assert await hub.parts.database.write(subtrees.begin_deletion, root, True)
    assert (await open_doors(), await naming()) == ([], [False, False])


@pytest.mark.parametrize("frequency", ["instant", "daily"])
async def test_a_user_is_sent_nothing_more(hub, relay, monkeypatch, frequency):
    await hub.users("ann", "bob", email_frequency=frequency)
    await hub.work()
    await hub.publish("topic/stays", title="Before")
    await hub.publish(SITE, transactional=True, receivers=["user/bob"], title="Your receipt")
    relay.mails.clear()
    await begin(hub)
    monkeypatch.setattr("hub.worker.jobs.has_unfinished_deletions", lambda tx: False)
    await hub.publish("topic/stays", title="After")
    await hub.work()
    await hub.work(after=DAY)
    assert {mail.to for mail in relay.mails} == {"ann@example.org"}
