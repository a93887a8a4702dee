import asyncio
import random

import pytest
from sqlalchemy import event

from hub_core.db.counters import read_counters
from hub_core.fields import MAX_LISTED
from subscriptions.users import member_sync

TEAM, OTHER = "team/web", "team/ops"


async def members(hub, key=TEAM):
    return {each["user"]: each["roles"] for each in await hub.items(f"/members/{key}?count=1000")}


async def ties(hub, user):
    return {each["entity"]: (each["roles"], each["follow"]) for each in await hub.items(f"/users/{user}/memberships")}


async def stars(hub, user):
    return {each["entity"] for each in await hub.items(f"/users/{user}/stars")}


async def counters(hub):
    return await hub.parts.database.read(read_counters)


async def as_reader(hub, user, method, path, body=None):
    return await hub.call(method, path, body, key=(await hub.call("POST", f"/users/{user}/links"))["widget_token"])


def refusal(reply):
    return reply.status, reply.json.get("index"), reply.json.get("field")


async def test_the_list_becomes_the_whole_set(hub, relay):
    await hub.users("ann", "bob", "cy", "di", memberships=[TEAM, OTHER])
    token = await hub.token("ann")
    listed = [{"user": "bob", "roles": ["manager"]}, {"user": "cy", "follow": False}, {"user": "di"}, {"user": "ed"}]
    await hub.publish(TEAM, silent=True)
    assert (await hub.get(f"/subscribe/{TEAM}?token={token}")).status == 200
    assert await hub.call("PUT", f"/members/{TEAM}", listed) == {"added": 1, "changed": 2, "removed": 1}
    assert await members(hub) == {"bob": ["manager"], "cy": ["member"], "di": ["member"], "ed": ["member"]}
    assert len(await members(hub, OTHER)) == 4
    assert (await hub.get(f"/subscribe/{TEAM}?token={token}")).status == 404
    await hub.publish(TEAM)
    await hub.work()
    assert sorted(relay.readers()) == ["bob", "di"]


async def test_an_empty_list_makes_the_entity_but_no_body_removes_no_one(hub):
    await hub.call("PUT", f"/members/{OTHER}", [])
    assert await members(hub, OTHER) == {}
    await hub.users("ann", memberships=[TEAM])
    assert refusal(await hub.api("PUT", f"/members/{TEAM}")) == (422, None, "body")
    assert await members(hub) == {"ann": ["member"]}


async def test_random_syncs_in_small_steps_agree_with_a_dictionary(hub, monkeypatch):
    monkeypatch.setattr(member_sync, "CHANGES_IN_A_COMMIT", 3)
    chance, before = random.Random(1), {}
    for _ in range(12):
        users = chance.sample("abcdefgh", chance.randrange(9))
        now = {user: (chance.choice([[], ["member"], ["é", "manager"]]), chance.random() < 0.7) for user in users}
        listed = [{"user": user, "roles": roles, "follow": follow} for user, (roles, follow) in now.items()]
        assert await hub.call("PUT", f"/members/{TEAM}", listed) == {
            "added": len(now.keys() - before.keys()),
            "changed": sum(now[user] != before[user] for user in now.keys() & before.keys()),
            "removed": len(before.keys() - now.keys()),
        }
        assert {user: (await ties(hub, user))[TEAM] for user in await members(hub)} == now
        before = now


async def test_only_the_rows_that_differ_are_written(hub):
    listed = [{"user": f"u{n}"} for n in range(1500)]
    await hub.call("PUT", f"/members/{TEAM}", listed)
    written = []

    @event.listens_for(hub.parts.database.engine, "after_cursor_execute")
    def count(connection, cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")) and "counters" not in statement:
            written.append(statement)

    before = await counters(hub)
    assert await hub.call("PUT", f"/members/{TEAM}", listed) == {"added": 0, "changed": 0, "removed": 0}
    assert (written, await counters(hub)) == ([], before)
    listed[700]["roles"] = ["member", "manager"]
    assert await hub.call("PUT", f"/members/{TEAM}", listed) == {"added": 0, "changed": 1, "removed": 0}
    assert len(written) == 2
    assert (await counters(hub)).access == before.access


@pytest.mark.parametrize(
    ("bad", "status", "field"),
    [({"user": "new"}, 422, "user"), ({"user": "x", "roles": "a"}, 422, "roles"), ({"user": "old"}, 409, "user")],
)
async def test_a_refused_list_names_the_row_and_changes_nothing(hub, monkeypatch, bad, status, field):
    monkeypatch.setattr(member_sync, "CHANGES_IN_A_COMMIT", 1)
    await hub.users("old", memberships=[TEAM])
    await hub.call("POST", "/rename", {"from": "user/old", "to": "user/ann"})
    before = await counters(hub)
    assert refusal(await hub.api("PUT", f"/members/{TEAM}", [{"user": "new"}, bad])) == (status, 1, field)
    assert (await members(hub), await counters(hub)) == ({"ann": ["member"]}, before)


async def test_a_former_key_and_too_long_a_list_are_refused(hub):
    await hub.entity(OTHER)
    await hub.call("POST", "/rename", {"from": OTHER, "to": TEAM})
    assert (await hub.api("PUT", f"/members/{OTHER}", [])).json["code"] == "renamed"
    assert (await hub.api("PUT", f"/members/{TEAM}", [0] * (member_sync.MAX_MEMBERS + 1))).status == 413


async def test_syncs_at_once_leave_one_of_their_lists(hub, monkeypatch):
    monkeypatch.setattr(member_sync, "CHANGES_IN_A_COMMIT", 1)
    lists = ["abc", "def", "ghi"]
    await asyncio.gather(*(hub.call("PUT", f"/members/{TEAM}", [{"user": id} for id in ids]) for ids in lists))
    assert "".join(sorted(await members(hub))) in lists


async def test_a_write_between_comparing_and_writing_is_noticed(hub, monkeypatch):
    database = hub.parts.database
    write = database.write

    async def write_after_another(*arguments):
        monkeypatch.undo()
        await hub.users("late", memberships=[TEAM])
        return await write(*arguments)

    monkeypatch.setattr(database, "write", write_after_another)
    await hub.call("PUT", f"/members/{TEAM}", [{"user": "ann"}])
    assert await members(hub) == {"ann": ["member"]}


async def test_memberships_may_be_objects_and_adding_keeps_what_is_omitted(hub):
    await hub.users("ann", memberships=[{"entity": TEAM, "roles": ["manager"], "follow": False}, OTHER])
    await hub.users("ann", memberships=[TEAM, {"entity": OTHER, "follow": False}])
    assert await ties(hub, "ann") == {TEAM: (["manager"], False), OTHER: (["member"], False)}
    for bad, field in (({"entity": TEAM, "role": "x"}, ".role"), ({}, ".entity"), ("web", ""), (7, "")):
        reply = await hub.api("POST", "/users", [{"id": "bob"}, {"id": "ann", "memberships": [bad]}])
        assert refusal(reply) == (422, 1, f"memberships[0]{field}")


async def test_replacing_touches_only_the_lists_that_are_given(hub):
    await hub.users("ann", "bob", "cy", stars=["a/1", "a/2"], memberships=[{"entity": TEAM, "roles": ["boss"]}, OTHER])
    await hub.call("POST", "/users?replace=true", [{"id": "ann", "memberships": [TEAM]}, {"id": "bob", "stars": []}])
    assert (await ties(hub, "ann"), await stars(hub, "ann")) == ({TEAM: (["member"], True)}, {"a/1", "a/2"})
    assert (len(await ties(hub, "bob")), await stars(hub, "bob")) == (2, set())
    assert (len(await ties(hub, "cy")), len(await stars(hub, "cy"))) == (2, 2)


async def test_what_readers_chose_outlasts_every_sync(hub, relay):
    for key in ("blog/own", "blog/dropped"):
        await hub.entity(key, visibility="public")
    await hub.users("ann", stars=["blog/dropped"], memberships=[TEAM])
    await as_reader(hub, "ann", "PUT", "/me/stars/blog/own", {})
    await as_reader(hub, "ann", "DELETE", "/me/stars/blog/dropped")
    await as_reader(hub, "ann", "PUT", f"/me/stars/{TEAM}", {"email_frequency": "off"})
    await hub.call("POST", "/users?replace=true", [{"id": "ann", "stars": [], "memberships": []}])
    await hub.call("POST", "/users?replace=true", [{"id": "ann", "stars": ["blog/dropped"]}])
    await hub.call("PUT", f"/members/{TEAM}", [{"user": "ann"}])
    assert await stars(hub, "ann") == {"blog/own"}
    await hub.publish(TEAM)
    await hub.work()
    assert relay.mails == []


async def test_saving_the_same_again_empties_no_cache(hub):
    user = {"id": "ann", "email": "ann@example.org", "name": "Ann", "timezone": "Europe/Oslo", "stars": ["a/1"]}
    calls = {
        "/users?replace=true": [user | {"memberships": [{"entity": TEAM, "roles": ["manager"]}]}],
        "/entities": [{"key": TEAM, "title": "Web", "parent": OTHER, "visibility": "private"}],
    }
    seen = []
    for _ in range(2):
        for path, body in calls.items():
            await hub.call("POST", path, body)
        seen.append(await counters(hub))
    assert seen[0] == seen[1]


async def test_a_refused_replacement_names_the_row_and_changes_nothing(hub):
    await hub.users("ann", memberships=[OTHER])
    await hub.call("POST", "/rename", {"from": OTHER, "to": TEAM})
    batch = [{"id": "ann", "memberships": []}, {"id": "bob", "memberships": [OTHER]}]
    assert refusal(await hub.api("POST", "/users?replace=true", batch)) == (409, 1, "memberships")
    assert await members(hub) == {"ann": ["member"]}


async def test_a_replacement_lists_and_removes_only_so_much_in_all(hub, monkeypatch):
    monkeypatch.setattr("subscriptions.users.accounts.MAX_REPLACED", 3)
    await hub.users("ann", stars=["a/1", "a/2"], memberships=[TEAM])
    too_much = {"id": "ann", "stars": ["a/3"], "memberships": []}
    assert (await hub.api("POST", "/users?replace=true", [too_much])).status == 413
    await hub.call("POST", "/users?replace=true", [{"id": "ann", "stars": ["a/1"], "memberships": []}])
    assert (await stars(hub, "ann"), await ties(hub, "ann")) == ({"a/1"}, {})


async def test_a_batch_lists_only_so_much_in_all(hub):
    keys, rows = ["a/1"] * 100, MAX_LISTED // 100
    events, users = [{"sender": TEAM, "receivers": keys}] * rows, [{"id": "ann", "stars": keys}] * rows
    for path, full, one_more in (
        ("/events", events, {"sender": TEAM, "mentions": ["ann"]}),
        ("/users", users, {"id": "ann", "memberships": [TEAM]}),
    ):
        before = await counters(hub)
        assert refusal(await hub.api("POST", path, [*full, one_more])) == (413, None, "body")
        assert await counters(hub) == before
        await hub.call("POST", path, full)
    cloud = {"specversion": "1.0", "id": "1", "source": "/ci", "type": "starfeed.event", "data": events[0]}
    headers = {"Content-Type": "application/cloudevents-batch+json"}
    assert (await hub.api("POST", "/cloudevents", [cloud] * (rows + 1), headers=headers)).status == 413


async def test_an_empty_address_is_none(hub):
    await hub.users("ann", "bob")
    assert (await hub.call("PUT", "/users/ann", {"email": ""}))["email"] is None
    await hub.call("POST", "/users", [{"id": "bob", "email": ""}])
    assert (await hub.call("GET", "/users/bob"))["email"] is None
    assert refusal(await hub.api("PUT", "/users/ann", {"email": False})) == (422, None, "email")


async def test_entities_are_saved_in_bulk_whole_or_not_at_all(hub):
    batch = [{"key": "document/a", "parent": TEAM}, {"key": TEAM, "title": "Web", "parent": OTHER}]
    assert refusal(await hub.api("POST", "/entities", [*batch, {"key": OTHER, "parent": TEAM}])) == (422, 2, "parent")
    assert await hub.items("/entities?q=team") == []
    assert await hub.call("POST", "/entities", batch) == {"count": 2}
    found = {each["key"]: (each["title"], each["parent"]) for each in (await hub.items("/entities"))[:3]}
    assert found == {"document/a": (None, TEAM), TEAM: ("Web", OTHER), OTHER: (None, None)}
