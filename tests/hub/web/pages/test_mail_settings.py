"""The link "Mail settings" opens the settings behind its mail, and nothing more."""

import re

import pytest
from lxml import html
from playwright.async_api import expect

from hub_core.clock import DAY
from tests.support.browser import PHONE, assert_accessible
from tests.support.visitor import Visitor

APOLLO, GEMINI = "project/apollo", "project/gemini"


@pytest.fixture
async def link_of(hub, relay):
    await hub.entity(GEMINI, title="Gemini")
    await hub.users("ann", "bob", memberships=[APOLLO, GEMINI])

    async def mail(**event):
        relay.mails.clear()
        await hub.publish(APOLLO, **{"actor": "bob", **event})
        await hub.work()
        await hub.work(after=DAY)
        return settings_link(relay.mails[0])

    return mail


def settings_link(mail):
    link = re.search(r"Mail settings: (\S+)", mail.part())[1]
    assert html.fromstring(mail.part("html")).xpath("//a[.='Mail settings']/@href") == [link]
    return link


async def frequencies(hub, user="ann"):
    account, tuned = await hub.call("GET", f"/users/{user}"), await hub.items(f"/users/{user}/stars?starred=false")
    own = {each["entity"]: each["email_frequency"] for each in tuned}
    return account["email_frequency"], account["mention_frequency"], own


async def test_a_reader_changes_the_frequency_without_a_sign_in(hub, link_of, new_page):
    page = await new_page(viewport=PHONE)
    await page.goto(await link_of())
    await expect(page.get_by_text("You get mail about Apollo as it changes.")).to_be_visible()
    await page.get_by_label("How often").select_option("Weekly")
    await page.get_by_role("button", name="Save").click()
    await expect(page.get_by_text("You get mail about Apollo in your weekly digest.")).to_be_visible()
    await assert_accessible(page)

    assert await frequencies(hub) == ("instant", "instant", {APOLLO: "weekly"})
    await page.get_by_role("link", name="Your other settings").click()
    await expect(page.get_by_label("Mail address")).to_be_visible()


@pytest.mark.parametrize(
    ("event", "after"),
    [
        ({}, ("instant", "instant", {APOLLO: "daily"})),
        ({"mentions": ["ann"]}, ("instant", "hourly", {})),
        ({"direct": True, "receivers": ["user/ann"]}, ("daily", "instant", {})),
    ],
)
async def test_a_link_changes_only_what_is_behind_its_mail(hub, link_of, event, after):
    link, visitor = await link_of(**event), Visitor(hub)
    text = (await visitor.get(link)).text
    assert not any(private in text for private in ("Gemini", "ann@", "token="))
    reply = await visitor.post(link, email_frequency="daily", mention_frequency="hourly", push="off")

    assert (reply.status, await frequencies(hub)) == (303, after)
    assert (await hub.call("GET", "/users/ann"))["push"] == "personal"
    assert (await visitor.post(link, email_frequency="often")).status == 422


async def test_a_digest_has_a_link_for_itself_and_one_for_each_group(hub, relay, link_of, new_page):
    await hub.users("ann", email_frequency="daily")
    link = await link_of()
    await hub.users("ann", quiet_hours={"from": "01:00", "to": "02:00"})
    page = await new_page(viewport=PHONE)
    await page.goto(link)
    await assert_accessible(page)
    await hub.users("ann", timezone="Europe/Oslo")
    await page.get_by_label("Digests arrive at").select_option("18:00")
    await page.get_by_label("Quiet hours").select_option("None")
    await page.get_by_role("button", name="Save").click()
    await expect(page.get_by_label("Quiet hours")).to_have_count(0)
    account = await hub.call("GET", "/users/ann")
    assert (account["digest_hour"], account["timezone"]) == ("18:00", "Europe/Oslo")

    [group] = html.fromstring(relay.mails[0].part("html")).xpath("//a[.='Change']/@href")
    await Visitor(hub).post(group, email_frequency="off")
    assert await frequencies(hub) == ("daily", "instant", {APOLLO: "off"})
    for altered in (group[:-2], f"{link}?group=2"):
        assert (await hub.get(altered)).status == 404


async def test_a_group_of_another_readers_digest_opens_nothing(hub, relay, link_of):
    await hub.users("ann", "bob", email_frequency="daily")
    await hub.publish(GEMINI, actor="ann")
    await link_of()
    ann, bob = sorted(relay.mails, key=lambda mail: mail.to)
    [group] = html.fromstring(bob.part("html")).xpath("//a[.='Change']/@href")
    assert "Gemini" in (await hub.get(group)).text

    spliced = f"{settings_link(ann)}?{group.partition('?')[2]}"
    replies = await hub.get(spliced), await Visitor(hub).post(spliced, email_frequency="off")
    assert [reply.status for reply in replies] == [404, 404]
    assert await frequencies(hub) == ("daily", "instant", {})


async def test_the_usual_setting_lifts_the_apps_mute(hub, link_of):
    link = await link_of()
    await hub.call("PUT", f"/users/ann/stars/{APOLLO}", {"email_frequency": "off"})
    await Visitor(hub).post(link, email_frequency="usual")
    assert "You get mail about Apollo" in (await hub.get(link)).text


async def test_a_link_ends_with_its_address(hub, link_of):
    link = await link_of()
    await hub.users("ann", email="new@example.org")
    assert (await hub.get(link)).status == (await Visitor(hub).post(link, email_frequency="off")).status == 404


async def test_an_operators_template_has_the_same_links(hub, link_of, relay):
    await hub.users("ann", email_frequency="daily")
    text = "{% for group in groups %}Group: {{ group.settings_url }}\n{% endfor %}"
    await hub.call("PUT", "/templates/digest", {"text": text})
    link = await link_of()
    group = re.search(r"Group: (\S+)", relay.mails[0].part())[1]

    assert group.startswith(f"{link}?group=")
    assert "You get mail about Apollo" in (await hub.get(group)).text
    assert (await hub.api("PUT", "/templates/event", {"text": "{{ settings_url }}" * 101})).status == 422
