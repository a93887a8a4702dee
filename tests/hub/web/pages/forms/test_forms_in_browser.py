"""Forms as people use them: twice, in two tabs, after the sign-in has ended, and with no connection."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from hub.web.pages import routing
from hub_core.clock import DAY
from tests.support.browser import PHONE, assert_accessible, sign_in
from tests.support.client import KEY
from tests.support.deadlines import mailed, put_record

APOLLO = "project/apollo"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.fixture
async def plain(new_page):
    return await new_page(java_script_enabled=False)


@pytest.fixture
def double_click(monkeypatch):
    """On a link so slow that the second click comes before the first answer, which the browser then drops."""

    async def click(control):
        has_acted, is_repeated, act_once = asyncio.Event(), asyncio.Event(), routing.act_once

        async def slowly(request, act):
            if has_acted.is_set():
                is_repeated.set()
            response = await act_once(request, act)
            has_acted.set()
            await is_repeated.wait()
            return response

        await control.scroll_into_view_if_needed()
        box = await control.bounding_box()
        with monkeypatch.context() as patch:
            patch.setattr(routing, "act_once", slowly)
            for event in (has_acted, is_repeated):
                await control.page.mouse.click(box["x"] + 9, box["y"] + 9)
                await asyncio.wait_for(event.wait(), 20)

    return click


async def sign_in_as_admin(page):
    await page.get_by_label("Admin API key").fill(KEY)
    await button(page, "Sign in").click()
    await expect(page).not_to_have_url(re.compile("/login"))


async def test_a_double_click_signs_in_approves_and_reminds_once(hub, relay, desk, plain, double_click):
    await desk.give_role("manager", APOLLO, "meg")
    await hub.users("ann", memberships=[APOLLO])
    await put_record(hub, "1", "ann", entity=APOLLO)
    await plain.goto((await hub.call("POST", "/users/meg/links"))["login_url"])
    await double_click(button(plain, "Sign in"))
    await expect(plain).to_have_url(f"{hub.url}/inbox")

    await plain.goto(f"{hub.url}/tasks/remind?entity={APOLLO}")
    await double_click(button(plain, "Send reminder"))
    await expect(plain.get_by_role("status")).to_contain_text("1 person")
    await plain.go_back()
    await button(plain, "Send reminder").click()
    await expect(plain.get_by_role("heading", name="Do it a second time?")).to_be_visible()
    assert len(await mailed(hub, relay)) == len(relay.mails) == 1

    await plain.goto(f"{hub.url}/tasks?task={await desk.ask(['meg'])}")
    await double_click(button(plain, "Approve"))
    await expect(plain.get_by_role("status")).to_have_text("Approved.")
    await expect(plain.get_by_text("Nothing was changed")).to_have_count(0)


async def test_a_double_click_on_a_fast_link_does_not_press_what_takes_the_buttons_place(hub, page):
    await hub.users("ann", stars=[APOLLO])
    for title in ("One", "Two", "Three"):
        await hub.publish(APOLLO, title=title)
    await hub.work()
    await sign_in(page, hub, "ann")
    await page.goto(f"{hub.url}/inbox")
    await button(page, "Archive: Three").click()
    await expect(page.locator(".updates h3")).to_have_text(["Two", "One"])
    await button(page, "Archive: Two").hover()
    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)
    # Presses are answered in turn, so this one's answer comes after any to the click before.
    await button(page, "Mark as read: One").click()
    await expect(button(page, "Mark as unread: One")).to_be_visible()
    await expect(page.locator(".updates h3")).to_have_text(["Two", "One"])


async def test_an_open_task_follows_a_change_of_role_and_keeps_what_was_typed(hub, desk, page):
    await hub.entity("project/gemini")
    for entity in (APOLLO, "project/gemini"):
        await desk.give_role("manager", entity, "meg")
    await hub.users("ann", memberships=[APOLLO])
    task = await desk.ask(["ann"])
    await sign_in(page, hub, "meg")
    await page.goto(f"{hub.url}/tasks?open={task}")
    await page.get_by_label("Comment").fill("Half a thought")
    await expect(page.locator(".own")).to_contain_text("gemini")

    await desk.give_role("member", "project/gemini", "meg")
    await expect(page.locator(".own")).not_to_contain_text("gemini")
    await expect(page.get_by_label("Comment")).to_have_value("Half a thought")
    await desk.give_role("member", APOLLO, "meg")
    await expect(page.locator(f"#task-{task}")).to_have_count(0)


async def test_reloading_the_new_keys_page_shows_the_same_key(hub, plain):
    await plain.goto(f"{hub.url}/admin/keys")
    await sign_in_as_admin(plain)
    await plain.get_by_label("Name").fill("The app")
    await button(plain, "Create key").click()
    key = await plain.locator("input[readonly]").input_value()
    await plain.reload()
    await expect(plain.locator("input[readonly]")).to_have_value(key)
    assert len(await hub.items("/keys")) == 1


async def test_an_old_profile_tab_leaves_mail_off_and_shows_a_conflict(hub, relay, new_page):
    await hub.users("ann", stars=[APOLLO])
    await hub.publish(APOLLO)
    await hub.work()
    page = await new_page(viewport=PHONE)
    await sign_in(page, hub, "ann")
    await page.goto(f"{hub.url}/profile")
    await hub.request("POST", re.search(r"http\S+/unsubscribe/\S+", relay.mails[0].part())[0] + "?do=stop_all")
    await hub.users("ann", timezone="Asia/Tokyo")
    await page.get_by_label("Time zone").fill("Europe/Oslo")
    await button(page, "Save mail settings").click()
    await expect(page.get_by_label("Saved meanwhile")).to_have_value("Asia/Tokyo")
    await assert_accessible(page)
    await button(page, "Go back and edit").click()
    await expect(page.get_by_label("Time zone")).to_have_value("Europe/Oslo")
    await assert_accessible(page)
    await button(page, "Save mail settings").click()
    await button(page, "Save mine").click()
    await expect(page.get_by_role("status")).to_have_text("Saved your mail settings.")
    user = await hub.call("GET", "/users/ann")
    assert (user["email_frequency"], user["timezone"]) == ("off", "Europe/Oslo")


async def test_saying_no_leads_back_to_what_was_typed(hub, desk, new_page):
    await desk.give_role("manager", APOLLO, "meg")
    id, page = await desk.hold(DAY), await new_page(viewport=PHONE)
    await sign_in(page, hub, "meg")
    await page.goto(f"{hub.url}/tasks?task={id}")
    await page.get_by_label("New time").fill("2001-01-01T10:00")
    await page.get_by_label("New time").press("Enter")
    await expect(button(page, "No, go back")).to_be_visible()
    await assert_accessible(page)
    await button(page, "No, go back").click()
    await expect(page.get_by_label("New time")).to_have_value("2001-01-01T10:00")
    assert not (await desk.task(id))["run_at"].startswith("2001")


async def test_a_comment_outlasts_claiming_and_someone_elses_decision(hub, desk, plain):
    await hub.users("ann", "bob")
    id, comment = await desk.ask(["ann", "bob"]), "\nFine <b>but</b>\nsee page 2"
    await sign_in(plain, hub, "ann")
    await plain.goto(f"{hub.url}/tasks?open={id}")
    await plain.get_by_label("Comment").fill(comment)
    await button(plain, "Claim").click()
    await expect(plain.get_by_text("Claimed.")).to_be_visible()
    await expect(plain.get_by_label("Comment")).to_have_value(comment)
    await desk.do("cancel", id)
    await button(plain, "Approve").click()
    await expect(plain.get_by_label("Not saved:")).to_have_value(comment)


async def test_a_frequency_outlasts_starring(hub, plain):
    await hub.users("ann")
    await hub.entity(APOLLO)
    await sign_in(plain, hub, "ann")
    await plain.goto(f"{hub.url}/profile?entity={APOLLO}")
    await plain.get_by_label("Mail", exact=True).select_option("weekly")
    await button(plain, "Star").click()
    await expect(plain.get_by_text("not saved yet")).to_be_visible()
    await button(plain, "Save").click()
    await expect(plain.get_by_role("status")).to_contain_text("Saved")
    assert [star["email_frequency"] for star in await hub.items("/users/ann/stars")] == ["weekly"]


async def test_a_template_draft_outlasts_the_sign_in(hub, plain):
    await plain.goto(f"{hub.url}/admin/template?type=event")
    await sign_in_as_admin(plain)
    draft = "<p>Blåbær & {{ title }}</p></textarea>\n" * 500
    await plain.get_by_label("HTML").fill(draft)
    await hub.work(after=DAY)
    await button(plain, "Save").click()
    await sign_in_as_admin(plain)
    await expect(plain.get_by_role("status")).to_contain_text("Your sign-in had ended")
    await button(plain, "Save").click()
    await expect(plain.get_by_role("status")).to_have_text("The template is saved.")
    assert (await hub.call("GET", "/templates/event"))["html"] == draft


async def test_typing_outlasts_another_forms_button_and_a_lost_connection(hub, page):
    await hub.users("ann", stars=[APOLLO])
    await sign_in(page, hub, "ann")
    await page.goto(f"{hub.url}/profile")
    await page.get_by_label("Time zone").fill("Europe/Oslo")
    await page.locator("#following summary").click()
    await button(page, "Remove star").click()
    await expect(page.get_by_text("Removed your star")).to_be_visible()
    await expect(page.get_by_label("Time zone")).to_have_value("Europe/Oslo")

    await page.context.set_offline(True)
    await button(page, "Save mail settings").click()
    await expect(page.get_by_text("no connection")).to_be_visible()
    await page.context.set_offline(False)
    # The device is online, and the hub cannot be reached.
    await page.route("**/profile", lambda route: route.abort(), times=1)
    async with page.expect_event("load"):
        await button(page, "Save mail settings").click()
    await page.go_back()
    await expect(page.get_by_label("Time zone")).to_have_value("Europe/Oslo")


async def test_marking_as_read_while_offline_waits_for_the_connection(hub, page):
    await hub.users("ann")
    await hub.publish(APOLLO, title="Launch", receivers=["user/ann"])
    await hub.work()
    await sign_in(page, hub, "ann")
    await page.context.set_offline(True)
    await button(page, "Mark as read: Launch").click()
    await expect(page.get_by_text("no connection")).to_be_visible()
    await assert_accessible(page)
    await page.context.set_offline(False)
    await expect(button(page, "Mark as unread: Launch")).to_be_visible()
    await expect(page.get_by_text("no connection")).to_have_count(0)
