from copy import deepcopy

import pytest

from hub.web.pages.rendering.clock import ReaderClock
from hub.web.pages.snooze import snooze_choices
from hub_core.clock import DAY, HOUR, rfc3339
from hub_core.times import parse_time
from tests.support.desk import Desk
from tests.support.files import give_role, transmit
from tests.support.snoozes import SNOOZES
from tests.support.visitor import signed_in

APOLLO = "project/apollo"


def titles(page, state="read"):
    return [each.text_content() for each in page.xpath(f"//li[contains(@class, '{state}')]//h3")]


async def press(visitor, page, id):
    """Answers the page that follows."""
    [button] = page.xpath("//button[@id=$id]", id=id)
    [form] = button.xpath("ancestor::form")
    fields = dict(form.form_values()) | ({button.get("name"): button.get("value")} if button.get("name") else {})
    return await visitor.page((await visitor.post(form.action, **fields)).headers["Location"])


async def follow(visitor, page, id):
    return await visitor.page(page.get_element_by_id(id).get("href"))


def outcome(page):
    return page.get_element_by_id("outcome").text


async def test_what_is_back_from_a_snooze_stands_under_the_day_of_its_return(hub):
    for id in ("snoozed", "left"):
        await hub.publish(APOLLO, id=id, title=id, receivers=["user/ann"])
    until = rfc3339(hub.clock.now() + 3 * DAY)
    await hub.call("POST", "/users/ann/inbox/archive", {"events": ["snoozed"], "until": until})
    await hub.work(after=3 * DAY + 1)
    page = await (await signed_in(hub, "ann")).page("/inbox")
    today, first, _, second = (each.text_content() for each in page.xpath("//h2[@class='day'] | //li//h3"))
    assert (today, first, second) == ("Today", "snoozed", "left")


async def test_a_search_goes_on_past_pages_without_a_match(hub, monkeypatch):
    monkeypatch.setattr("subscriptions.inbox.search.LOOKED_AT", 2)
    words = ["far", *["hay"] * 20, "near", *["hay"] * 5]
    await hub.call("POST", "/events", [{"sender": APOLLO, "title": each, "receivers": ["user/ann"]} for each in words])
    ann = await signed_in(hub, "ann")
    assert titles(await ann.page("/inbox?q=near")) == ["near"]
    assert titles(await follow(ann, await ann.page("/inbox?q=far"), "search-on")) == ["far"]


async def test_items_have_their_payload_and_their_reason(hub):
    await hub.users("ann", stars=[APOLLO])
    await hub.publish(APOLLO, title="starred", payload="Nine euros")
    await hub.publish("review/9", title="direct", receivers=["user/ann"], payload="long " * 200 + "end")
    await hub.work()
    direct, starred = (
        each.text_content() for each in (await (await signed_in(hub, "ann")).page("/inbox")).xpath("//li")
    )
    assert ("It was sent to you." in direct, "long end" in direct) == (True, True)
    assert ("You starred Apollo." in starred, "Nine euros" in starred) == (True, True)


async def test_filters_last_through_paging_and_bound_what_is_marked(hub):
    await hub.users("ann", stars=[APOLLO], memberships=["team/a"])
    await hub.publish("team/a", title="team", update_type="created")
    await hub.publish(APOLLO, title="change")
    await hub.call(
        "POST", "/events", [{"sender": APOLLO, "title": str(n), "update_type": "created"} for n in range(21)]
    )
    await hub.work()
    ann = await signed_in(hub, "ann")
    first = await ann.page("/inbox", entity=APOLLO, type="created")
    assert titles(await ann.page(first.xpath("string(//a[@rel='next']/@href)"))) == ["0"]

    marked = await press(ann, first, "read-all")
    assert (len(titles(marked)), titles(marked, "unread"), outcome(marked)) == (20, [], "Marked as read: 21 items")
    unread = await ann.page("/inbox", unread=1)
    assert titles(unread) == ["change", "team"]
    await press(ann, unread, "read-all")
    assert "all caught up" in (await ann.page("/inbox", unread=1)).text_content()


@pytest.mark.parametrize("button", ["u-a", "u-b", "e-a", "e-b", "tomorrow-b", "read-all"])
async def test_each_action_can_be_undone_without_a_script(hub, button):
    await hub.users("ann")
    for id in "ab":
        await hub.publish(APOLLO, id=id, receivers=["user/ann"])
    await hub.work()
    await hub.call("POST", "/users/ann/inbox/read", {"events": ["b"]})
    ann, before = await signed_in(hub, "ann"), await hub.items("/users/ann/inbox")
    done = await press(ann, await ann.page("/inbox"), button)
    assert await hub.items("/users/ann/inbox") != before
    other_tab = deepcopy(done)
    for token in other_tab.xpath("//input[@name='once']"):
        token.value = (await ann.page("/inbox")).xpath("string(//input[@name='once']/@value)")
    assert outcome(await press(ann, done, "undo")) == "Undone."
    assert await hub.items("/users/ann/inbox") == before
    assert outcome(await press(ann, other_tab, "undo")).startswith("Too late")


async def test_a_group_opens_to_its_own_items_and_is_archived_whole(hub):
    await hub.users("ann", stars=[APOLLO])
    await hub.publish(APOLLO, id="a", title="first", actor="bob")
    await hub.publish({"key": "document/spec", "parent": APOLLO}, title="below")
    await hub.publish(APOLLO, id="b", title="second", actor="cleo")
    await hub.work()
    ann = await signed_in(hub, "ann")
    grouped = await follow(ann, await ann.page("/inbox"), "grouping")
    assert titles(grouped) == ["second", "below"]
    assert "2 from Apollo cleo, bob" in " ".join(grouped.text_content().split())
    assert titles(await follow(ann, grouped, f"group-{APOLLO}")) == ["second", "first"]
    rest = await press(ann, grouped, f"e-{APOLLO}")
    assert (titles(rest), outcome(rest)) == (["below"], "Archived: 2 items")
    archived = await follow(ann, rest, "view-archived")
    assert titles(await press(ann, archived, f"e-{APOLLO}")) == []
    assert titles(await ann.page("/inbox", q="FIRST")) == ["first"]


async def test_tasks_and_mentions_are_labelled_among_the_messages(hub):
    await hub.users("ann", stars=[APOLLO])
    await give_role(hub, "ann", "reviewer")
    await hub.publish(APOLLO, title="plain")
    await hub.publish(APOLLO, mentions=["ann"])
    await Desk(hub).ask(["ann"])
    await transmit(hub)
    await hub.work()
    ann = await signed_in(hub, "ann")
    page = await ann.page("/inbox")
    assert sorted(page.xpath("//li//*[@class='badge info']/text()")) == ["Approval", "Mention", "Transmittal"]
    for_me = await follow(ann, page, "view-personal")
    assert set(titles(page)) - set(titles(for_me)) == {"plain"}
    [archive] = for_me.xpath("//li[.//*[text()='Approval']]//button[@value='archive']/@id")
    assert "Approval" not in (await press(ann, for_me, archive)).xpath("//li//text()")


@pytest.mark.parametrize(("now", "tomorrow", "next_week"), SNOOZES)
def test_a_snooze_ends_on_the_readers_morning(now, tomorrow, next_week):
    choices = snooze_choices(ReaderClock(parse_time(now), "Europe/Berlin"))
    assert [each.until for each in choices.values()] == [
        parse_time(now) + HOUR,
        *map(parse_time, (tomorrow, next_week)),
    ]


def test_times_are_told_in_the_readers_zone():
    now = parse_time("2030-07-01T22:30:00Z")
    clock = ReaderClock(now, "Europe/Berlin")
    assert clock.exact(now) == "Tue 2 Jul 2030, 00:30 CEST"
    assert [clock.day(now - ago) for ago in (0, HOUR, 2 * DAY)] == ["Today", "Yesterday", "Sunday 30 June"]
    assert clock.day("2029-12-31T12:00:00Z") == "Monday 31 December 2029"
    told = [clock.relative(now + ahead) for ahead in (-59, -60, -2 * HOUR, 3 * DAY)]
    assert told == ["just now", "1 minute ago", "2 hours ago", "in 3 days"]


@pytest.mark.parametrize("query", [{}, {"type": "created"}, {"q": "news"}, {"entity": APOLLO}, {"personal": 1}])
async def test_a_long_unread_view_is_marked_whole_and_only_then_caught_up(hub, query):
    event = {"sender": APOLLO, "title": "news", "update_type": "created", "receivers": ["user/ann"]}
    await hub.call("POST", "/events", [event] * 41)
    await hub.work()
    ann = await signed_in(hub, "ann")
    last = await ann.page("/inbox", unread=1, **query)
    while older := last.xpath("string(//a[@rel='next']/@href)"):
        last = await ann.page(older)
    emptied = await press(ann, last, last.xpath("string(//button[@data-key='u']/@id)"))
    assert (emptied.get_element_by_id("unread").text, "caught up" in emptied.text_content()) == ("40", False)

    await press(ann, emptied, "read-all")
    assert "all caught up" in (await ann.page("/inbox", unread=1)).text_content()


async def test_items_that_are_not_counted_can_be_marked_together(hub):
    await hub.call("PUT", f"/users/ann/stars/{APOLLO}", {"inbox": False})
    await hub.publish(APOLLO)
    await hub.work()
    ann = await signed_in(hub, "ann")
    assert titles(await press(ann, await ann.page("/inbox"), "read-all"), "unread") == []


async def test_the_filters_offer_every_star_and_type_by_name(hub):
    await hub.users("x1", name="Xavier")
    await hub.entity("user/x1", visibility="public")
    await hub.entity("note/other", title="Not followed", visibility="public")
    notes = [f"note/{n}" for n in range(45)]
    await hub.users("ann", stars=["user/x1", *notes], memberships=notes)
    await hub.call("PUT", "/types/liked", {"label": "Likes"})
    await hub.publish("user/x1", title="Hello")
    await hub.work()
    ann = await signed_in(hub, "ann")

    offered = (await ann.page("/inbox", entity="note/other")).xpath("//option/text()")
    assert set(offered) >= {"Xavier", "Likes", "Not followed", *notes}
    for path in ("/inbox", "/e/user/x1", "/profile?q=xav", "/profile?entity=user/x1"):
        text = (await ann.page(path)).text_content()
        assert ("Xavier" in text, "user/x1" in text) == (True, False), path


@pytest.mark.parametrize(("readable", "is_cut"), [(3, False), (4, True)])
async def test_the_filter_is_filled_with_what_may_be_read(hub, monkeypatch, readable, is_cut):
    monkeypatch.setattr("subscriptions.inbox.view._MOST_OFFERED", 3)
    older, closed = [f"note/{n}" for n in range(readable)], [f"secret/{n}" for n in range(9)]
    for key in older + closed:
        await hub.entity(key, visibility="public" if key in older else "private")
    await hub.users("ann", stars=older + closed)
    page = await (await signed_in(hub, "ann")).page("/inbox")
    assert page.xpath("//select[@name='entity']/option/@value") == ["", *older[-3:]]
    assert ("more than the filter can list" in page.text_content()) == is_cut
