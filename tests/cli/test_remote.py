"""The commands that talk to a running hub."""

import json

from tests.support.waiting import free_port, until

APOLLO = "project/apollo"


async def test_publish_then_ask_why(hub, starfeed):
    await hub.users("ann")
    event = (await starfeed("publish", APOLLO, "Lift-off", "--to", "user/ann", "--type", "launched")).strip()
    await hub.work()
    assert await hub.titles(APOLLO) == ["Lift-off"]
    assert (await starfeed("why", event, "ann")).startswith("sent\n")
    assert json.loads(await starfeed("why", event, "bob", "--json"))["reason"] == "not_subscribed"
    assert "there is no event" in await starfeed("why", "unknown", "ann", status=1)


async def test_publish_a_file(hub, starfeed):
    lines = "".join(json.dumps({"sender": APOLLO, "id": id, "title": id}) + "\n\n" for id in ("one", "two"))
    assert "line 5" in await starfeed("publish", "--file", "-", input=lines + "{", status=1)
    assert await starfeed("publish", "--file", "-", input=lines) == "one\ntwo\n"
    assert await starfeed("publish", "--file", "-", input=lines) == "one (duplicate)\ntwo (duplicate)\n"
    assert await hub.titles(APOLLO) == ["two", "one"]


async def test_exit_codes_tell_the_kinds_of_failure_apart(hub, starfeed):
    assert "sender" in await starfeed("publish", "no-kind", status=1)
    assert "SENDER" in await starfeed("publish", status=2)
    assert "cannot reach" in await starfeed("publish", APOLLO, PORT=str(free_port()), status=3)


async def test_a_key_works_until_it_is_revoked(hub, starfeed):
    key = (await starfeed("keys", "create", "billing")).strip()
    [listed] = json.loads(await starfeed("keys", "list", "--json"))
    await starfeed("publish", APOLLO, STARFEED_API_KEY=key)
    await starfeed("keys", "revoke", listed["id"])
    assert "valid key" in await starfeed("publish", APOLLO, STARFEED_API_KEY=key, status=1)


async def test_tail_shows_each_item_once_and_as_one_line(hub, processes):
    def titles():
        return [line.split("  ")[-1] for line in processes.log.read_text().splitlines()]

    await hub.call("POST", "/events", [{"sender": APOLLO, "title": title} for title in ("a", "b", "c\n\x9bd")])
    processes.spawn("tail", APOLLO, "-n", "2")
    await until(lambda: titles() == ["b", "c d"])
    new = [f"new {number}" for number in range(50)]
    await hub.call("POST", "/events", [{"sender": APOLLO, "title": title} for title in new])
    await until(lambda: titles() == ["b", "c d", *new])
    await hub.publish(APOLLO, title="last")
    await until(lambda: titles() == ["b", "c d", *new, "last"])
