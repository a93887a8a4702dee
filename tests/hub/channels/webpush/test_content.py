"""What pushes say, when they go, and what a click on one marks."""

import json
import random
from datetime import UTC, datetime

from hub.cleanup import subtrees
from hub_core.clock import HOUR
from tests.support.deadlines import ESSAY, put_record
from tests.support.files import give_role, transmit
from tests.support.widget_site import APOLLO


def shown(browser):
    return [(each["title"], each["body"], each["url"]) for each in browser.messages]


async def be_quiet(hub):
    hour = datetime.fromtimestamp(hub.clock.now(), UTC).hour
    await hub.call("PUT", "/users/ann", {"quiet_hours": {"from": hour, "to": (hour + 2) % 24}})


async def unread(hub):
    return [item["title"] for item in await hub.items("/users/ann/inbox?unread=true")]


async def click(hub, message):
    return (await hub.request("POST", message["read_url"])).status


async def test_a_push_has_the_title_summary_and_link_and_no_payload(hub, ann):
    private = {"payload": "only in mail", "data": {"note": "only in mail"}}
    await hub.publish(APOLLO, title="Launch", summary="On Friday", url="https://app.example/7", **private)
    await hub.publish("note/n", title="No link", receivers=["user/ann"], **private)
    await hub.work()

    assert sorted(shown(ann)) == [("Launch", "On Friday", "https://app.example/7"), ("No link", "", f"{hub.url}/inbox")]
    assert "only in mail" not in json.dumps(ann.messages)


async def test_only_pushes_about_one_known_sender_replace_each_other(hub, push_service, ann):
    second = await push_service.add_browser("ann")
    for sender in (APOLLO, APOLLO, {"key": "document/spec", "parent": APOLLO}):
        await hub.publish(sender)
    await hub.work()
    for _ in range(2):
        await hub.publish({"key": "note/hidden", "visibility": "private"}, receivers=["user/ann"], direct=True)
    await hub.work()

    topics = [push.headers["Topic"] for push in ann.pushes]
    assert [topics.index(topic) for topic in topics] == [0, 0, 2, 3, 4]
    assert topics == [message["tag"] for message in ann.messages]
    assert second.pushes[0].headers["Topic"] not in topics


async def test_long_text_is_cut_to_fit_and_a_link_never_is(hub, ann):
    chance, events = random.Random(1), []
    for letters in ("a", "😀", '"\\', 'aé語😀\n"'):
        for url_length in (10, 600, 2000):
            title, summary, path = ("x" + "".join(chance.choices(letters, k=k)) + "x" for k in (998, 3998, url_length))
            events.append({"title": title, "summary": summary, "url": "https://app.example/" + "".join(path.split())})
    await hub.call("POST", "/events", [{"sender": APOLLO, **event} for event in events])
    await hub.work()

    for event, push in zip(events, ann.pushes, strict=True):
        assert push.message["body"].endswith("…")
        assert event["summary"].startswith(push.message["body"][:-1])
        assert push.message["url"] in (event["url"], f"{hub.url}/inbox")
        assert int(push.headers["Content-Length"]) > 4070
    assert [message["url"] for message in ann.messages[:3]] == [event["url"] for event in events[:3]]


async def test_quiet_hours_end_in_one_push_without_what_was_read(hub, ann):
    await be_quiet(hub)
    _, read, _ = [await hub.publish(APOLLO, title=title, payload="only in mail") for title in ("One", "Two", "Three")]
    await hub.work()
    await hub.call("POST", "/users/ann/inbox/read", {"events": [read]})
    assert ann.pushes == []

    await hub.work(after=2 * HOUR)
    assert shown(ann) == [("2 updates held for you", "Three\nOne", f"{hub.url}/inbox")]
    assert (await click(hub, ann.messages[0]), await unread(hub)) == (204, ["Three", "One"])


async def test_a_lone_held_event_comes_as_itself(hub, ann):
    await be_quiet(hub)
    read, _ = [await hub.publish(APOLLO, title=title, summary="Words") for title in ("One", "Two")]
    await hub.work()
    await hub.call("POST", "/users/ann/inbox/read", {"events": [read]})
    await hub.work(after=2 * HOUR)

    assert shown(ann) == [("Two", "Words", "https://app.example/apollo")]
    assert (await click(hub, ann.messages[0]), await unread(hub)) == (204, [])


async def test_a_flood_is_gathered_with_the_mention_first(hub, ann):
    await hub.start(STARFEED_READER_RATE="2/minute")
    events = [{"sender": APOLLO, "title": f"n{n}", **({"mentions": ["ann"]} if n == 9 else {})} for n in range(60)]
    await hub.call("POST", "/events", events)
    await hub.work()
    await hub.work(after=60)

    assert ann.titles == ["n0", "n1", "58 updates held for you"]
    lines = ann.messages[-1]["body"].splitlines()
    assert (lines[:3], lines[-1]) == (["n9", "n59", "n58"], "and 8 more")


async def test_a_click_marks_its_own_item_while_the_browser_is_there(hub, ann):
    for title in ("One", "Two"):
        await hub.publish(APOLLO, title=title)
    await hub.work()
    one, two = ann.messages

    assert (await hub.get(one["read_url"])).status == 405
    assert await click(hub, {"read_url": one["read_url"].rpartition(".")[0] + two["read_url"][-25:]}) == 404
    assert (await click(hub, one), await unread(hub)) == (204, ["Two"])
    await hub.call("DELETE", f"/users/ann/destinations/{ann.id}")
    assert (await click(hub, two), await unread(hub)) == (404, ["Two"])


async def test_a_user_who_is_being_deleted_gets_no_push_and_marks_nothing(hub, ann, monkeypatch):
    monkeypatch.setattr(subtrees, "_ENTITIES_A_STEP", 1)
    monkeypatch.setattr("hub.worker.jobs.has_unfinished_deletions", lambda tx: False)
    await hub.entity("note/anns", parent="user/ann")
    await hub.publish(APOLLO, title="Before")
    await hub.work()
    assert await hub.parts.database.write(subtrees.begin_deletion, "user/ann", True)
    await hub.publish(APOLLO, title="After")
    await hub.work()

    assert (ann.titles, await click(hub, ann.messages[0])) == (["Before"], 404)


async def test_approvals_reminders_and_transmittals_read_well_and_are_marked(hub, ann):
    for title in ("Story", "Poem"):
        event = {"sender": APOLLO, "title": title, "payload": "only in mail"}
        await hub.call("POST", "/approvals", {"event": event, "assignees": ["ann"]})
        await hub.work()
    await put_record(hub, "r", "ann")
    await hub.call("POST", f"/reminders/review/{ESSAY}")
    await hub.work()
    await give_role(hub, "ann", "reviewer")
    await transmit(hub)
    await hub.work()

    items = [item for item in await hub.items("/users/ann/inbox") if item["event"].startswith("starfeed:")][::-1]
    pushes = [each for each in ann.messages if each["title"] in [item["title"] for item in items]]
    assert [(each["title"], each["body"]) for each in pushes] == [(item["title"], item["summary"]) for item in items]
    assert (len({each["tag"] for each in pushes}), pushes[0]["url"]) == (4, items[0]["url"])
    assert not any(text in json.dumps(ann.messages) for text in ("only in mail", "/download/"))
    for push in pushes:
        before = await unread(hub)
        await click(hub, push)
        assert set(before) - set(await unread(hub)) == {push["title"]}
