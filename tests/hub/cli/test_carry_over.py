"""What was closed, taken back or deleted since a backup stays so after its restore."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

from hub.cleanup.subtrees import begin_deletion
from hub_core.clock import DAY, HOUR
from hub_core.entities.tree import id_of_user
from subscriptions.destinations import NewDestination, add_destination
from tests.support.brands import ACME, GLOBEX, add_brands, senders, unsubscribe_url
from tests.support.desk import APOLLO, Desk
from tests.support.files import attached, download_link, give_role, transmit, upload
from tests.support.visitor import Visitor, signed_in


@pytest.fixture
def env(env):
    embedded = {name: value for name, value in env.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    return embedded | {"STARFEED_ALLOW_NETWORKS": "127.0.0.1/32"}


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy.db"


@pytest.fixture
def restore(hub, starfeed, copy):
    async def restore(*options, file=copy):
        said = json.loads(await starfeed("restore", file, "--json", *options))
        await hub.call("POST", "/mail/resume")
        return said["carried_over"]

    return restore


async def status(hub, path):
    return (await hub.api("GET", path)).status


async def test_what_was_aborted_or_put_off_is_not_published(hub, starfeed, copy, restore):
    desk = Desk(hub)
    await hub.users("ann")
    held = {id: await desk.hold(HOUR, id=id, title=id) for id in ("retracted", "aborted", "later", "fine")}
    await desk.hold(60, id="out", title="Published, and then retracted")
    rejected, manual = await desk.ask(["ann"]), await desk.post()
    await starfeed("backup", copy)
    await hub.work(after=100)
    for id in ("retracted", "out"):
        await hub.call("DELETE", f"/events/{id}")
    await desk.do("cancel", held["aborted"])
    await desk.do("cancel", manual)
    await desk.do("reschedule", held["later"], run_at=desk.at(DAY))
    await desk.do("reject", rejected, user="ann")

    assert await restore() == {
        "events_retracted": ["out", "retracted"],
        "publications_postponed": [held["later"]],
        "tasks_cancelled": [held["aborted"], rejected, manual],
    }
    await hub.work(after=2 * HOUR)
    assert await hub.titles(APOLLO) == ["fine"]
    assert await desk.status("approve", rejected, user="ann") == 409
    await hub.work(after=DAY)
    assert await hub.titles(APOLLO) == ["later", "fine"]


async def test_a_retraction_is_known_after_its_tombstone_was_collected(hub, starfeed, copy, restore):
    await hub.publish(APOLLO, id="slip", title="Secret")
    await hub.publish("note/busy", title="Merely old")
    await starfeed("backup", copy)
    await hub.call("DELETE", "/events/slip")
    for _ in range(20):
        await hub.publish("note/busy")
    await hub.work()
    await hub.collect_garbage(after=400 * DAY)
    assert await status(hub, "/events/slip") == 404
    assert await restore() == {"events_retracted": ["slip"]}
    assert [item["title"] for item in await hub.items("/feeds/note/busy")] == ["Merely old"]


async def test_an_ended_subscription_gets_no_more_pushes(hub, new_subscriber, starfeed, copy, restore):
    ended, kept = await new_subscriber(), await new_subscriber()
    await hub.subscribe(hub.topic(APOLLO), ended.url)
    [subscription] = await hub.items("/websub/subscriptions")
    await hub.subscribe(hub.topic(APOLLO), kept.url)
    await starfeed("backup", copy)
    await hub.call("DELETE", f"/websub/subscriptions/{subscription['id']}")
    assert await restore() == {"subscriptions_ended": [subscription["id"]]}
    await hub.publish(APOLLO, title="New")
    await hub.work()
    assert (ended.titles(), kept.titles()) == ([], ["New"])


async def test_access_that_was_closed_stays_closed(hub, relay, starfeed, copy):
    await hub.entity("project/m", visibility="private")
    await hub.entity("project/p", visibility="public")
    await hub.entity("note/a", visibility="private", exposure="title")
    await hub.users("ann", memberships=["project/m"])
    await hub.users("moved", stars=[APOLLO])
    await Desk(hub).give_role("manager", "project/m", "meg")
    token = await hub.token("ann")
    await hub.publish(APOLLO, id="slip", title="Secret")
    await hub.publish("note/a", receivers=[APOLLO], title="Secret")
    await hub.work()
    await starfeed("backup", copy)
    await hub.call("DELETE", "/users/ann/memberships/project/m")
    await Desk(hub).give_role("member", "project/m", "meg")
    await hub.entity("project/p", visibility="private")
    await hub.entity("note/a", exposure=None)
    await hub.users("moved", email="new@example.org")
    await hub.call("DELETE", "/events/slip")

    said = await starfeed("restore", copy)
    for line in ("Memberships ended: ann in project/m", "narrowed: project/p, note/a", "Events retracted: slip"):
        assert line in said
    await hub.call("POST", "/mail/resume")
    for key in ("project/m", "project/p"):
        await hub.publish(key, title="Secret")
    for key in ("project/m", "project/p", APOLLO):
        assert "Secret" not in (await hub.get(f"/subscribe/{key}?token={token}")).text
    assert await hub.items("/members/project/m") == [{"user": "meg", "roles": []}]
    relay.mails.clear()
    await hub.publish(APOLLO)
    await hub.work()
    assert relay.readers() == ["new"]


async def test_a_withdrawn_transmittal_and_a_deleted_file_stay_gone(hub, relay, starfeed, copy, restore):
    await give_role(hub, "cy", "reviewer")
    too_big_to_attach = await upload(hub, content=random.Random(1).randbytes(12_000_000))
    sent, file = await transmit(hub, files=[too_big_to_attach]), await upload(hub, content=b"Other")
    await hub.work()
    link = download_link(relay.mails[-1])
    await starfeed("backup", copy)
    await hub.call("DELETE", f"/transmittals/{sent['id']}")
    await hub.call("DELETE", f"/files/{file}")
    refusal = (await hub.get(link)).status

    assert await restore() == {"transmittals_withdrawn": [sent["id"]], "deleted": [f"files/{file}"]}
    assert (await hub.get(link)).status == refusal >= 400
    assert await status(hub, f"/files/{file}") == 404


async def test_deleted_connections_and_replaced_secrets_do_not_return(hub, new_subscriber, starfeed, copy, restore):
    deleted, former, new = [await new_subscriber() for _ in range(3)]
    hooks = [(await hub.call("POST", "/webhooks", {"url": app.url}))["id"] for app in (deleted, former)]
    git = {"type": "git", "entity": APOLLO, "secret": "leaked-secret-0123456789"}
    sources = [(await hub.call("POST", "/sources", git))["id"] for _ in range(2)]
    await starfeed("backup", copy)
    await hub.call("DELETE", f"/webhooks/{hooks[0]}")
    await hub.call("PUT", f"/webhooks/{hooks[1]}", {"url": new.url})
    await hub.call("DELETE", f"/sources/{sources[0]}")
    await hub.call("PUT", f"/sources/{sources[1]}", {"secret": "another-secret-0123456789"})

    assert await restore() == {
        "deleted": [f"webhooks/{hooks[0]}", f"sources/{sources[0]}"],
        "secrets_replaced": [f"webhooks/{hooks[1]}", f"sources/{sources[1]}"],
    }
    await hub.publish(APOLLO)
    await hub.work()
    assert [len(app.accepted) for app in (deleted, former, new)] == [0, 0, 1]
    assert [each["id"] for each in await hub.items("/sources")] == sources[1:]
    await restore("--undelete", "webhooks/*")
    assert len(await hub.items("/webhooks")) == 2


async def test_a_deletion_is_undone_only_by_name(hub, relay, starfeed, copy, restore):
    await hub.entity("project/m", visibility="private")
    await hub.entity("note/a", parent="project/m")
    await hub.users("erased", "ann", memberships=["project/m"], stars=[APOLLO])
    await hub.publish("note/a", title="Minutes")
    await Desk(hub).hold(HOUR, "note/a", title="Planned")
    await hub.work()
    await starfeed("backup", copy)
    await hub.call("DELETE", "/users/erased")
    await hub.call("DELETE", "/entities/project/m?recursive=true")
    await hub.collect_garbage(after=400 * DAY)

    assert await restore() == {"deleted": ["project/m", "note/a", "user/erased"]}
    assert await status(hub, "/entities/note/a") == 404
    assert "is called project/n" in await starfeed("restore", copy, "--undelete", "project/n", status=1)
    assert await restore("--undelete", "project/m") == {"deleted": ["user/erased"]}
    relay.mails.clear()
    await hub.publish(APOLLO)
    await hub.work()
    assert set(relay.readers()) == {"ann"}
    assert await hub.titles("project/m", token=await hub.token("ann")) == ["Planned", "Minutes"]


async def test_what_an_earlier_restore_left_out_was_not_deleted(hub, subscriber, starfeed, copy, restore, tmp_path):
    await starfeed("backup", copy)
    await hub.users("ann", memberships=[APOLLO])
    await hub.call("POST", "/webhooks", {"url": subscriber.url})
    await Desk(hub).hold(HOUR)
    await upload(hub)
    await hub.publish(APOLLO)
    await starfeed("backup", later := tmp_path / "later.db")
    await restore()
    await hub.users("bob")
    assert await restore(file=later) == {}
    assert await hub.items(f"/members/{APOLLO}") == [{"user": "ann", "roles": ["member"]}]


async def test_a_present_database_of_a_newer_version_counts_and_is_kept_as_it_was(hub, starfeed, copy):
    await hub.users("ann")
    await starfeed("backup", copy)
    await hub.call("DELETE", "/users/ann")
    with closing(sqlite3.connect(hub.parts.settings.sqlite_file, isolation_level=None)) as present:
        present.execute("UPDATE alembic_version SET version_num = '9999'")
    said = json.loads(await starfeed("restore", copy, "--json"))
    assert said["carried_over"] == {"deleted": ["user/ann"]}
    with closing(sqlite3.connect(said["previous"])) as kept:
        assert kept.execute("SELECT * FROM alembic_version, pragma_journal_mode").fetchall() == [("9999", "delete")]


@pytest.mark.parametrize("seed", range(6))
async def test_no_one_may_read_more_than_just_before_the_restore(hub, starfeed, copy, restore, seed):
    chance, keys, users = random.Random(seed), [f"note/{n}" for n in range(7)], ["ann", "bob", "cat"]

    async def shuffle(keys):
        for key in chance.choices(keys, k=10):
            visibility = chance.choice([None, None, "public", "private"])
            await hub.api("PUT", f"/entities/{key}", {"parent": chance.choice([None, *keys]), "visibility": visibility})
            method = chance.choice(["PUT", "DELETE"])
            await hub.api(method, f"/users/{chance.choice(users)}/memberships/{chance.choice(keys)}", {})

    async def readers():
        answers = {key: await hub.api("GET", f"/readers/{key}") for key in keys[:5]}
        found = {key: answer.json for key, answer in answers.items() if answer.status == 200}
        return {
            key: {*users, None} if each["public"] else {r["user"] for r in each["items"]} for key, each in found.items()
        }

    await hub.users(*users)
    for key in keys[:5]:
        await hub.entity(key)
    await shuffle(keys[:5])
    await starfeed("backup", copy)
    await shuffle(keys)
    await hub.api("DELETE", f"/entities/{chance.choice(keys[:5])}")
    before = await readers()
    await restore()
    after = await readers()
    assert after.keys() == before.keys()
    assert all(after[key] <= before[key] for key in before), (before, after)


@pytest.mark.parametrize("later", [0, 400 * DAY])
async def test_transactional_secrets_that_were_erased_stay_so(hub, relay, starfeed, copy, restore, later):
    await hub.users("ann", "bob", "cy")
    for id, user in {"sent": "ann", "retracted": "ann", "moved": "cy", "waiting": "bob"}.items():
        fields = {"receivers": [f"user/{user}"], "title": id, "payload": "4711", "files": [await upload(hub)]}
        await hub.publish(APOLLO, id=id, transactional=True, **fields)
    await starfeed("backup", copy)
    await hub.call("DELETE", "/events/retracted")
    await hub.users("cy", email="eve@example.org")
    relay.refuse = lambda to: "450 4.2.0 Later" if to.startswith("bob") else None
    await hub.work()
    await hub.collect_garbage(after=later)
    relay.refuse = lambda to: None

    erased = (await restore()).get("secrets_erased")
    await hub.work()

    assert [mail.message["Subject"] for mail in relay.mails] == ["sent", "waiting"]
    assert attached(relay.mails[1]) == {"plan.dwg": b"lines"}
    assert erased == (["moved", "retracted", "sent"] if later else ["sent"])
    assert (await hub.why("sent", "ann"))["reason"] == "erased"


async def test_a_removed_destination_stays_removed(hub, starfeed, copy, restore):
    def add(tx):
        for user in ("ann", "bob", "cy"):
            for label, by_reader in (("Room", False), ("Browser", True)):
                add_destination(tx, id_of_user(tx, user), "apprise", NewDestination(label, label), by_reader)

    await hub.users("ann", "bob", "cy")
    await hub.parts.database.write(add)
    await starfeed("backup", copy)
    await hub.call("DELETE", "/users/ann/destinations/1")
    await hub.call("DELETE", "/users/bob/links")
    await hub.call("DELETE", "/users/cy")

    removed = (await restore("--undelete", "user/cy"))["destinations_removed"]

    assert removed == ["Room of ann", "Browser of bob", "Browser of cy"]
    left = [[each["label"] for each in await hub.items(f"/users/{user}/destinations")] for user in ("ann", "bob", "cy")]
    assert left == [["Browser"], ["Room"], ["Room"]]


async def test_corrections_and_kept_events_stay_as_they_are(hub, starfeed, copy, restore):
    await hub.publish(APOLLO, id="slip", title="Secret")
    for name in ("open", "closed", "retracted"):
        await hub.publish({"key": f"note/{name}", "parent": APOLLO}, id=name, title=name)
    await starfeed("backup", copy)
    await hub.call("PUT", "/events/slip", {"title": "Corrected"})
    await hub.entity("note/closed", visibility="private")
    for name in ("open", "closed", "retracted"):
        await hub.call("DELETE", f"/entities/note/{name}?keep_events=true")
    await hub.call("DELETE", "/events/retracted")
    assert await hub.titles(APOLLO) == ["open", "Corrected"]
    assert (await restore())["events_corrected"] == ["slip"]
    assert await hub.titles(APOLLO) == ["open", "Corrected"]


async def test_an_event_that_waited_in_the_backup_is_published_as_corrected(hub, starfeed, copy, restore):
    desk, texts = Desk(hub), {"title": " Secret ", "payload": "**Hi**", "translations": {"de": {"payload": "Hallo"}}}
    for id, wait in (("before", 60), ("after", 61), ("untouched", 62), ("waiting", HOUR), ("still", HOUR + 1)):
        await desk.hold(wait, id=id, payload_format="markdown", **texts)
    await starfeed("backup", copy)
    for id in ("before", "waiting"):
        await hub.call("PUT", f"/events/{id}", {"title": f"Corrected {id}"})
    await hub.work(after=100)
    await hub.call("PUT", "/events/after", {"title": "Corrected after"})

    assert (await restore())["events_corrected"] == ["after", "before", "waiting"]
    await hub.work(after=2 * HOUR)
    assert sorted(await hub.titles(APOLLO)) == [
        *("Corrected after", "Corrected before", "Corrected waiting", "Secret", "Secret")
    ]
    event = await hub.call("GET", "/events/after")
    assert (event["payload"], event["payload_format"]) == ("**Hi**", "markdown")
    assert event["translations"] == texts["translations"]


@pytest.mark.parametrize("is_in_backup", [True, False])
async def test_a_brand_that_a_reader_stopped_stays_stopped(hub, relay, starfeed, copy, restore, is_in_backup):
    await hub.users("ann", email_frequency="daily")
    if not is_in_backup:
        await starfeed("backup", copy)
    await add_brands(hub)
    await hub.users("ann", memberships=[ACME, GLOBEX])
    if is_in_backup:
        await starfeed("backup", copy)
    await hub.publish(ACME)
    await hub.work()
    await hub.work(after=DAY)
    await Visitor(hub).post(unsubscribe_url(relay.mails.pop()))

    await restore()
    assert (await (await signed_in(hub, "ann")).get("/profile")).status == 200
    # Made anew, these are other entities, whatever ids the lost ones had.
    await add_brands(hub)
    await hub.users("ann", memberships=[ACME, GLOBEX])
    for key in (ACME, GLOBEX):
        await hub.publish(key)
    await hub.work()
    await hub.work(after=DAY)
    assert senders(relay.mails) == (["Globex"] if is_in_backup else ["Acme", "Globex"])


@pytest.mark.parametrize("undelete", [False, True])
async def test_a_deletion_that_is_under_way_counts_as_done(hub, starfeed, copy, restore, monkeypatch, undelete):
    monkeypatch.setattr("hub.cleanup.subtrees._ENTITIES_A_STEP", 1)
    await hub.entity("topic/1", parent="team/a")
    if not undelete:
        await starfeed("backup", copy)
    assert await hub.parts.database.write(begin_deletion, "team/a", True)
    if undelete:
        await starfeed("backup", copy)
    await restore(*(["--undelete", "team/a"] if undelete else []))
    await hub.work()
    assert await status(hub, "/entities/topic/1") == (200 if undelete else 404)
