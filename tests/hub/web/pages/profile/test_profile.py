import random

import pytest
from lxml import etree, html

from tests.support.visitor import signed_in

APOLLO = "project/apollo"


@pytest.fixture
async def ann(hub):
    await hub.users("ann", name="Ann", stars=[APOLLO])
    return await signed_in(hub, "ann")


async def submit(visitor, path, action, /, *, to=None, **changes):
    """Send a page's form as it stands, but for the changes. An empty value unticks a box."""
    form = (await visitor.page(path)).xpath(f"//form[@method='post'][@action='{action}']")[0]
    return await visitor.post(to or action, **dict(form.form_values()) | changes)


async def save(visitor, **changes):
    return await submit(visitor, "/profile", "/profile", **changes)


async def tune(visitor, key=APOLLO, **changes):
    return await submit(visitor, f"/profile?entity={key}", "/profile/follow", **changes)


def listed(page):
    return page.xpath("//details[contains(@class, 'follow')]/summary//b/text()")


async def test_own_settings_outlast_a_sync_and_the_rest_stay_the_apps(hub, ann):
    await save(ann, email_frequency="daily", digest_hour="17:30", quiet_from="22:00", quiet_to="07:00")
    await hub.users(
        "ann", email_frequency="hourly", timezone="Asia/Tokyo", quiet_hours={"from": "01:00", "to": "02:00"}
    )
    user = await hub.call("GET", "/users/ann")
    assert (user["email_frequency"], user["digest_hour"], user["timezone"]) == ("daily", "17:30", "Asia/Tokyo")
    assert user["quiet_hours"] == {"from": "22:00", "to": "07:00"}
    await save(ann, no_quiet="on")
    assert (await ann.page("/profile")).xpath("//input[@name='quiet_from']/@value") == [""]


async def test_the_switch_stops_and_restarts_mail(hub, ann, relay):
    for switch, mails in (("", 0), ("on", 1)):
        await save(ann, mail=switch)
        await hub.publish(APOLLO)
        await hub.work()
        assert len(relay.mails) == mails


async def test_a_form_with_errors_keeps_what_was_typed_and_saves_nothing(hub, ann):
    typed = {"timezone": '"><b>Mars', "email_frequency": "weekly", "quiet_from": "22:00", "digest_hour": "09:15"}
    reply = await save(ann, **typed)
    page = html.fromstring(reply.text)
    assert reply.status == 422
    assert dict(page.xpath("//section[@id='mail']/form")[0].form_values()).items() >= typed.items()
    assert page.xpath("//input[@aria-invalid]/@name") == ["timezone", "quiet_from", "quiet_to"]
    assert (await hub.call("GET", "/users/ann"))["email_frequency"] == "instant"

    typed = {"email_frequency": "daily", "update_types": "Not/valid", "type.created": "created"}
    reply = await tune(ann, **typed)
    assert reply.status == 422
    assert dict(html.fromstring(reply.text).forms[0].form_values()).items() >= typed.items()


async def test_a_stars_own_settings_win_over_the_apps(hub, ann):
    await hub.call("PUT", f"/users/ann/stars/{APOLLO}", {"email_frequency": "hourly", "update_types": ["created"]})
    await tune(ann, email_frequency="weekly", update_types="pushed, merged")
    await hub.call("PUT", f"/users/ann/stars/{APOLLO}", {"email_frequency": "daily", "update_types": ["deleted"]})
    [star] = await hub.items("/users/ann/stars")
    assert (star["email_frequency"], star["update_types"]) == ("weekly", ["created", "pushed", "merged"])
    await tune(ann, email_frequency="", **{f"type.{each}": "" for each in star["update_types"]})
    [star] = await hub.items("/users/ann/stars")
    assert (star["email_frequency"], star["update_types"]) == ("daily", [])


async def test_an_unsubscribe_is_listed_and_can_be_undone(hub, ann, relay):
    await hub.users("ann", memberships=["team/a"])
    await hub.publish("team/a")
    await hub.work()
    await hub.request("POST", relay.mails[0].unsubscribe_url)
    assert listed(await ann.page("/profile", show="muted")) == ["team/a"]
    await submit(ann, "/profile?show=muted", "/profile/follow", to="/profile/unmute")
    await hub.publish("team/a")
    await hub.work()
    assert len(relay.mails) == 2
    assert [star["entity"] for star in await hub.items("/users/ann/stars")] == [APOLLO]


async def test_the_readers_last_word_on_a_star_stands(hub, ann):
    choose, by_app, own = random.Random(3), True, None
    for _ in range(40):
        is_starring = choose.random() < 0.5
        if choose.random() < 0.6:
            await hub.call("PUT" if is_starring else "DELETE", f"/users/ann/stars/{APOLLO}")
            by_app = is_starring
        else:
            await tune(ann, to="/profile/star" if is_starring else "/profile/unstar")
            own = is_starring if is_starring or by_app or own is not None else None
        assert bool(await hub.items("/users/ann/stars")) == (by_app if own is None else own)


async def test_stars_are_paged_and_searched(hub, ann):
    keys = [f"team/t{n:02}" for n in range(45)]
    await hub.users("ann", memberships=keys)
    seen, address = [], "/profile"
    while address:
        page = await ann.page(address)
        seen += listed(page)
        address = page.xpath("string(//a[@rel='next']/@href)").partition("#")[0]
    assert seen == [*keys[::-1], "Apollo"]
    assert listed(await ann.page("/profile", q="APOL")) == ["Apollo"]
    assert listed(await ann.page("/profile", q="%")) == []


async def test_what_may_not_be_read_is_neither_named_nor_starred(hub, ann):
    await hub.entity("project/merger", title="Merger")
    await hub.users("bob", memberships=["project/merger"])
    [id] = (await (await signed_in(hub, "bob")).page("/e/project/merger")).xpath("//input[@name='entity']/@value")
    assert (await ann.get("/profile?entity=project/merger")).status == 404
    for entity, status in ((id, 404), ("999", 404), ("x", 422)):
        reply = await ann.post("/profile/star", entity=entity)
        assert (reply.status, "merger" in reply.text.lower()) == (status, False)

    await hub.users("ann", stars=["project/merger"])
    await hub.publish("project/merger")
    await hub.work()
    assert listed(await ann.page("/profile")) == ["A project that you cannot open", "Apollo"]
    assert listed(await ann.page("/profile", q="merg")) == []
    for path in ("/profile", "/inbox", "/profile/feeds.opml", "/profile/data.json"):
        assert "merger" not in (await ann.get(path)).text.lower()
    await ann.post("/profile/unstar", entity=id)
    assert listed(await ann.page("/profile")) == ["Apollo"]


async def test_opml_holds_feeds_that_work_until_they_are_revoked(hub, ann):
    await hub.entity("team/a", title='R&D <"team">')
    await hub.users("ann", memberships=["team/a"])

    async def feeds():
        outlines = etree.fromstring((await ann.get("/profile/feeds.opml")).body).iter("outline")
        return {each.get("text"): each.get("xmlUrl") for each in outlines}

    async def statuses(found):
        return [(await hub.get(url)).status for url in found.values()]

    old = await feeds()
    assert list(old) == ["Starfeed inbox", "Apollo", 'R&D <"team">']
    assert await statuses(old) == [200, 200, 200]
    assert (await hub.get(old["Starfeed inbox"].replace("user/ann", "team/a"))).status == 404
    await ann.post("/profile/revoke")
    assert (await statuses(old), await statuses(await feeds())) == ([404, 200, 404], [200, 200, 200])


async def test_the_download_holds_all_of_ones_own_data_and_no_one_elses(hub, ann):
    await hub.users("ann", memberships=["team/a"], email_frequency="off")
    await hub.users("bob", stars=[APOLLO], email_frequency="off")
    await hub.call("PUT", "/records/r1", {"user": "ann", "entity": "team/a", "type": "review", "title": "Owed"})
    await hub.call("POST", "/events", [{"sender": APOLLO, "title": str(n)} for n in range(450)])
    await hub.publish("team/a", actor="ann", title="Mine", payload="My words")
    await hub.work()
    await ann.post("/login", email="ann@example.org")
    await save(ann, timezone="Asia/Tokyo")
    reply = await ann.get("/profile/data.json")
    data = reply.json
    assert reply.headers["Content-Disposition"].startswith("attachment")
    assert (data["account"]["email"], data["account"]["set_by_you"]) == ("ann@example.org", {"timezone": "Asia/Tokyo"})
    assert [item["title"] for item in data["inbox"]] == ["Mine", *map(str, range(449, -1, -1))]
    assert [each["entity"] for each in data["following"]] == ["team/a", APOLLO]
    assert data["memberships"] == [{"entity": "team/a", "roles": ["member"]}]
    assert (data["actions"][0]["payload"], data["records"][0]["title"]) == ("My words", "Owed")
    assert [each["kind"] for each in data["mail"]] == ["sign_in"]
    assert "bob" not in reply.text


async def test_switching_mail_off_and_on_keeps_the_frequency_and_whose_it_is(hub, ann):
    async def off_and_on():
        await save(ann, mail="")
        await save(ann, timezone="Asia/Tokyo")
        assert (await hub.call("GET", "/users/ann"))["email_frequency"] == "off"
        await save(ann, mail="on")
        return (await hub.call("GET", "/users/ann"))["email_frequency"]

    await hub.users("ann", email_frequency="daily")
    assert await off_and_on() == "daily"
    await hub.users("ann", email_frequency="hourly")
    assert await off_and_on() == "hourly"
    await hub.users("ann", email_frequency="off")
    assert await off_and_on() == "instant"
    await save(ann, email_frequency="weekly")
    assert await off_and_on() == "weekly"
    assert (await save(ann, email_frequency="off")).status == 422


async def test_unmuting_brings_back_a_stars_own_frequency(hub, ann, relay):
    await hub.publish(APOLLO)
    await hub.work()
    await tune(ann, email_frequency="weekly")
    await hub.request("POST", relay.mails[0].unsubscribe_url)
    await tune(ann, to="/profile/unmute")
    assert (await hub.items("/users/ann/stars"))[0]["email_frequency"] == "weekly"
