import re

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_words_are_whole
from tests.support.client import KEY


async def sign_in(page, hub):
    await page.goto(hub.url + "/admin")
    await page.get_by_label("Admin API key").fill(KEY)
    await press(page, "Sign in")
    await page.wait_for_url(hub.url + "/admin")


async def press(page, name):
    await page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
async def test_every_page_is_accessible(hub, pages, new_page, viewport, scheme):
    page = await new_page(viewport=viewport, color_scheme=scheme)
    await sign_in(page, hub)
    await press(page, "Pause outgoing mail")
    await page.get_by_role("button", name="Resume mail").wait_for()
    for address in pages:
        await page.goto(hub.url + address)
        await assert_accessible(page)
        await assert_words_are_whole(page)

    await page.goto(hub.url + "/admin/deliveries?state=failed")
    await page.get_by_label("Tick all").check()
    await press(page, "Retry ticked")
    await expect(page.get_by_text("Queued again: 2.")).to_be_visible()


async def test_an_operator_needs_no_javascript(hub, busy, relay, new_page):
    page = await new_page(java_script_enabled=False)
    await sign_in(page, hub)
    await page.get_by_role("searchbox").fill("bob@example.org")
    await press(page, "Search")
    await press(page, "Lift")
    await expect(page.get_by_text("Yes: nothing in their account")).to_be_visible()

    relay.refuse = lambda address: None
    await press(page, "Retry all failed")
    await press(page, "Send again")
    await expect(page.get_by_text("Queued again: 1.")).to_be_visible()
    await hub.work()
    assert relay.readers() == ["ann", "ann", "bob"]

    await page.get_by_role("link", name="Keys").click()
    await page.get_by_label("Name").fill("Shop")
    await press(page, "Create key")
    key = await page.get_by_label("The new key for Shop").input_value()
    assert (await hub.api("POST", "/events", {"sender": "shop/one"}, key=key)).status == 202

    await page.get_by_role("link", name="Templates").click()
    await page.get_by_role("link", name="Edit").click()
    await page.get_by_label("HTML").fill("<p>News: {{ title }}</p>")
    await press(page, "Preview")
    mail = page.frame_locator("[name=preview]").frame_locator("iframe")
    await expect(mail.get_by_text("News: Spec: new pricing section")).to_be_visible()
    await press(page, "Save")
    await expect(page.get_by_text("The template is saved.")).to_be_visible()
    assert (await hub.call("GET", "/templates/event"))["html"] == "<p>News: {{ title }}</p>"


async def test_a_key_is_revoked_only_after_a_yes(hub, new_page):
    key = (await hub.call("POST", "/keys", {"name": "Shop", "scope": "metrics"}))["key"]
    page = await new_page(viewport=PHONE)
    await sign_in(page, hub)
    await page.get_by_role("link", name="Keys").click()

    for answer, status in (("No, go back", 200), ("Revoke key", 401)):
        await press(page, "Revoke")
        await expect(page.get_by_role("heading", name=f"Revoke the key “Shop” ({key[:9]}…)?")).to_be_visible()
        await assert_accessible(page)
        await press(page, answer)
        await expect(page.get_by_role("heading", name="API keys")).to_be_visible()
        assert (await hub.get("/metrics", headers={"Authorization": f"Bearer {key}"})).status == status


async def test_the_overview_tells_of_an_outage_and_sends_what_waited(hub, relay, page):
    await hub.users("ann", stars=["project/apollo"])
    relay.refuse = lambda address: "421 4.3.2 Shutting down"
    await hub.publish("project/apollo")
    await hub.work()
    await sign_in(page, hub)
    await expect(page.get_by_role("alert")).to_contain_text("Shutting down")
    await expect(page.get_by_role("link", name="Mail waiting")).to_contain_text("The relay takes no mail")
    await assert_accessible(page)

    relay.refuse = lambda address: None
    await press(page, "Send waiting mail now")
    await expect(page.get_by_text("being tried now")).to_be_visible()
    await hub.work()
    await page.reload()

    assert relay.readers() == ["ann"]
    await expect(page.get_by_role("alert")).to_have_count(0)
    await expect(page.get_by_text("Nothing holds it up")).to_be_visible()


async def test_an_operator_in_tokyo_finds_a_person_and_adds_a_webhook_by_name(hub, subscriber, new_page):
    await hub.start(STARFEED_ALLOW_NETWORKS="127.0.0.0/8")
    await hub.users("x1", name="Ann Lee", stars=["project/apollo"])
    page = await new_page(viewport=PHONE, timezone_id="Asia/Tokyo")
    await sign_in(page, hub)
    await expect(page.get_by_text("in Asia/Tokyo")).to_be_visible()

    await page.get_by_role("searchbox").fill("ann lee ")
    await press(page, "Search")
    await page.get_by_role("link", name="Apollo").click()
    await expect(page.get_by_role("heading", name="Apollo")).to_be_visible()

    await page.get_by_role("link", name="Webhooks").click()
    await page.get_by_role("link", name="Add a webhook").click()
    await page.get_by_label("Address", exact=True).fill(subscriber.url)
    await page.get_by_label("Only for this entity").fill("Apollo")
    await press(page, "Add webhook")
    await expect(page.get_by_label("Its secret")).to_have_value(re.compile("^whsec_"))
    await assert_accessible(page)
    assert [each["entity"] for each in await hub.items("/webhooks")] == ["project/apollo"]
