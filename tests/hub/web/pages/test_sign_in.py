import logging
import re

import pytest
from lxml import html
from sqlalchemy import select

from hub_core.clock import DAY, HOUR, MINUTE
from hub_core.db.schema import metadata
from subscriptions.auth.sessions import sessions
from tests.support.visitor import Visitor, signed_in


@pytest.fixture(autouse=True)
async def ann(hub):
    await hub.users("ann", name="Ann")


async def links(hub):
    return await hub.call("POST", "/users/ann/links")


async def ask(hub, address="ann@example.org", at="/login"):
    reply = await Visitor(hub).post(at, email=address)
    await hub.work()
    return reply


def link_in(mail):
    return re.search(r"http\S+/login/\S+", mail.part())[0]


async def is_in(visitor):
    return (await visitor.get("/inbox")).status == 200


async def test_a_link_survives_scanners_and_works_once(hub):
    link, visitor = (await links(hub))["login_url"], Visitor(hub)
    assert [(await visitor.get(link)).status for _ in range(2)] == [200, 200]
    assert not visitor.cookies
    cookie = (await visitor.sign_in(link)).headers["Set-Cookie"]
    assert ("HttpOnly" in cookie, "SameSite=Lax" in cookie, "Secure" in cookie) == (True, True, False)
    assert (await visitor.get("/")).headers["Location"] == "/inbox"
    await visitor.post("/logout")
    assert (await Visitor(hub).post(link)).status == 404


@pytest.mark.parametrize("fate", ["expired", "altered", "cut", "revoked", "deleted"])
async def test_a_dead_link_says_so_and_offers_a_new_one(hub, fate):
    link = (await links(hub))["login_url"]
    link = {"altered": link[:-4] + "AAAA", "cut": link[:-30]}.get(fate, link)
    if fate == "expired":
        hub.clock.advance(10 * MINUTE)
    if fate in ("revoked", "deleted"):
        await hub.call("DELETE", "/users/ann/links" if fate == "revoked" else "/users/ann")
    for method in ("GET", "POST"):
        reply = await hub.request(method, link)
        assert (reply.status, "Set-Cookie" in reply.headers) == (404, False)
        assert "no longer works" in reply.text
        assert html.fromstring(reply.text).xpath("//form[@action='/login']//input[@name='email']")


async def test_a_mailed_link_goes_at_once_whatever_the_settings(hub, relay):
    await hub.users("ann", email="Ann@Example.org", email_frequency="off")
    await hub.users("bob", email_frequency="daily", quiet_hours={"from": "00:01", "to": "00:00"})
    await ask(hub, " ANN@example.org", "/login?next=/profile")
    await ask(hub, "bob@example.org")
    assert relay.readers() == ["Ann", "bob"]
    assert (await Visitor(hub).sign_in(link_in(relay.mails[0]))).headers["Location"] == "/profile"


async def test_no_link_or_cookie_is_stored_or_logged(hub, relay, caplog):
    caplog.set_level(logging.DEBUG, "hub")
    await ask(hub)
    link, visitor = link_in(relay.mails[0]), Visitor(hub)
    await visitor.sign_in(link)
    stored = await hub.parts.database.read(lambda tx: repr([tx.rows(select(t)) for t in metadata.tables.values()]))
    assert "ann@example.org" in stored
    for secret in (link[-24:], visitor.cookies["starfeed_session"]):
        assert secret not in stored + caplog.text


async def test_the_form_answers_alike_for_everyone_and_is_limited(hub, relay):
    for expected in (200, 200, 200, 429):
        known, unknown = await ask(hub), await ask(hub, "zed@example.org")
        assert (known.status, unknown.status) == (expected, expected)
        assert html.fromstring(known.text.replace("ann@", "zed@")).text_content() == (
            html.fromstring(unknown.text).text_content()
        )
    await hub.start()
    assert (await ask(hub, "ANN@example.org")).status == 429
    assert relay.readers() == ["ann"] * 3


async def test_a_stranger_who_keeps_asking_leaves_a_link_that_works(hub, relay):
    for _ in range(12):
        await ask(hub)
        hub.clock.advance(7 * MINUTE)
        await ask(hub)
        assert (await hub.get(link_in(relay.mails[-1]))).status == 200
    assert len(relay.mails) <= 9


async def test_a_link_that_expired_in_the_queue_is_not_sent(hub, relay):
    await Visitor(hub).post("/login", email="ann@example.org")
    await hub.work(after=HOUR)
    assert [each["reason"] for each in await hub.items("/deliveries")] == ["expired"]
    assert not relay.mails


async def test_a_bad_address_is_kept_in_the_form(hub):
    reply = await ask(hub, '"><b>ann')
    assert reply.status == 422
    assert html.fromstring(reply.text).xpath("//input[@aria-invalid]/@value") == ['"><b>ann']


async def test_next_stays_on_the_site(hub):
    ann = await signed_in(hub, "ann")
    for bad in ("//a.example", "/\\a.example", "https://a.example", "/\t/a.example", "/..//a.example", "/%2E%2e/x"):
        assert (await ann.get("/login", params={"next": bad})).headers["Location"] == "/inbox", bad
    assert (await hub.get("/inbox?unread=1")).headers["Location"] == "/login?next=/inbox%3Funread%3D1"
    assert (await ann.get("/login?next=/inbox%3Funread%3D1")).headers["Location"] == "/inbox?unread=1"


async def test_sessions_end(hub):
    first, second, third = [await signed_in(hub, "ann") for _ in range(3)]
    copied = dict(first.cookies)
    await first.post("/logout")
    first.cookies = copied
    assert [await is_in(each) for each in (first, second, third)] == [False, True, True]
    await second.post("/logout", everywhere="1")
    assert not await is_in(third)

    revoked = await signed_in(hub, "ann")
    await hub.call("DELETE", "/users/ann/links")
    assert not await is_in(revoked)

    old = await signed_in(hub, "ann")
    hub.clock.advance(30 * DAY)
    assert not await is_in(old)

    def count(tx):
        return len(tx.rows(select(sessions)))

    deleted = await signed_in(hub, "ann")
    await hub.collect_garbage()
    assert await hub.parts.database.read(count) == 1
    await hub.call("DELETE", "/users/ann")
    await hub.users("ann")
    assert not await is_in(deleted)
    assert await hub.parts.database.read(count) == 0


async def test_forms_need_their_token_and_their_site(hub):
    ann, other = await signed_in(hub, "ann"), await signed_in(hub, "ann")
    for token in ("", other.csrf, "é"):
        assert (await ann.post("/logout", csrf=token)).status == 403
    link = (await links(hub))["login_url"]
    for headers in ({"Origin": "https://a.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
        assert (await hub.request("POST", link, headers=headers)).status == 403
    assert (await hub.request("POST", link, headers={"Origin": hub.url})).status == 303
    assert await is_in(ann)


async def test_other_tokens_are_not_sign_ins(hub):
    given = await links(hub)
    for token in (given["widget_token"], given["feed_token"]):
        headers = {"Authorization": f"Bearer {token}", "Cookie": f"starfeed_session={token}"}
        assert (await hub.get("/profile/data.json", headers=headers, params={"token": token})).status == 303
        assert (await hub.request("POST", f"/login/{token}")).status == 404


async def test_links_and_cookies_follow_the_base_url(hub):
    await hub.start(STARFEED_BASE_URL="https://news.example/hub")
    await hub.publish("project/apollo", receivers=["user/ann"])
    ann = Visitor(hub)
    reply = await ann.sign_in((await links(hub))["login_url"].removeprefix("https://news.example/hub"))
    assert reply.headers["Location"] == "/hub/inbox"
    assert re.search("Path=/hub;.*Secure", reply.headers["Set-Cookie"])
    for path in ("/inbox", "/profile", "/profile?entity=project/apollo", "/e/project/apollo"):
        found = (await ann.page(path)).xpath("//@href | //@src | //@action | //@formaction | //@data-stream")
        allowed = ("/hub/", "https://news.example/hub/", "#", "https://app.example/")
        assert len(found) > 5
        assert [link for link in found if not link.startswith(allowed)] == []
