"""The widget under a double click, in an old tab, and while the connection or the token address comes and goes."""

import pytest
from playwright.async_api import expect

from tests.support.streams import widget_token
from tests.support.widget_site import APOLLO

MERGER = "project/merger"
MEMBERSHIP = f"/users/ann/memberships/{MERGER}"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def second_click(page):
    """The second half of a double click, wherever the mouse is."""
    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)


async def stop_timers(page):
    await page.clock.install(time=0)
    await page.clock.pause_at(3600)


@pytest.fixture
async def secrets(hub, site):
    await hub.entity(MERGER, title="Secret merger", visibility="private")
    await hub.users("ann", memberships=[MERGER])
    for title in ("Secret price", "Secret date"):
        await hub.publish(MERGER, title=title)
    await hub.work()
    site.elements = "<starfeed-bell></starfeed-bell>"


async def test_a_double_click_on_a_fast_link_stars_once(hub, site, page):
    await page.goto(site.url)
    await button(page, "Star").click()
    await expect(button(page, "Star")).to_have_attribute("aria-pressed", "true")
    await page.evaluate("window.saved = new Promise(go => addEventListener('starfeed-star', () => go(1))); 0")
    await button(page, "Star").click()
    await page.evaluate("saved")
    await second_click(page)
    assert await button(page, "Star").get_attribute("aria-pressed") == "false"


async def test_a_double_click_on_a_fast_link_opens_the_bell_and_archives_one_item(hub, site, secrets, page):
    await page.goto(site.url)
    await button(page, "Inbox, 2 unread").dblclick()
    await button(page, "Archive: Secret date").click()
    await expect(button(page, "Archive: Secret date")).to_have_count(0)
    await second_click(page)
    # Markings take turns, so this one is answered after any that the click began.
    await button(page, "Mark as read: Secret price").click()
    await expect(page.get_by_text("Marked as read: Secret price")).to_be_visible()
    assert len(await hub.items("/users/ann/inbox")) == 1


async def test_the_apps_own_button_in_a_box_gets_both_clicks(hub, site, page):
    site.elements = f'<starfeed-updates entity="{APOLLO}"><button>More</button></starfeed-updates>'
    await page.goto(site.url)
    await page.get_by_role("heading").wait_for()
    await button(page, "More").evaluate("button => { button.onclick = () => button.append('!') }")
    await button(page, "More").dblclick()
    await expect(page.get_by_role("button")).to_have_text("More!!")


async def test_the_way_back_from_a_group_drops_its_name_with_the_access(hub, site, secrets, page):
    await page.goto(site.url)
    await button(page, "Inbox, 2 unread").click()
    await button(page, "By sender").click()
    await button(page, "2 from Secret merger").click()
    await page.get_by_text("Secret price").wait_for()
    await hub.publish("note/n", receivers=["user/ann"])
    await hub.users("ann", memberships=[MERGER, APOLLO])
    await hub.work()
    await expect(button(page, "Inbox, 3 unread")).to_be_visible()
    await expect(button(page, "Back from Secret merger to all senders")).to_be_visible()
    await hub.call("DELETE", MEMBERSHIP)
    await expect(page.get_by_text("Secret")).to_have_count(0)
    await expect(page.get_by_label("Secret")).to_have_count(0)


async def test_a_bell_that_was_refused_comes_back_with_its_next_try(hub, site, secrets, page):
    # As a proxy may answer during an upgrade. No stream opens after that, so nothing else starts the bell again.
    await page.route("**/stream/**", lambda route: route.abort())
    refusal = {"status": 404, "headers": {"Access-Control-Allow-Origin": "*"}}
    await page.route("**/stream/**", lambda route: route.fulfill(**refusal), times=1)
    async with page.expect_response("**/stream/**"):
        await page.goto(site.url)
    await hub.publish("note/n", receivers=["user/ann"])
    await expect(button(page, "Inbox, 3 unread")).to_be_visible()


async def test_what_was_lost_while_offline_goes_as_soon_as_the_connection_is_back(hub, site, secrets, page):
    await stop_timers(page)
    await page.route("**/stream/**", lambda route: route.abort(), times=1)
    async with page.expect_event("requestfailed"):
        await page.goto(site.url)
    await page.context.set_offline(True)
    await hub.call("DELETE", MEMBERSHIP)
    async with page.expect_response("**/stream/**"):
        await page.context.set_offline(False)
    await page.clock.resume()
    await expect(button(page, "Inbox, 0 unread")).to_be_visible()


async def test_a_token_that_comes_back_between_two_tries_is_used_for_the_stream(hub, site, secrets, page):
    site.is_down, site.elements = True, f'<starfeed-updates entity="{APOLLO}"></starfeed-updates>'
    await hub.entity(APOLLO)
    await stop_timers(page)
    await page.goto(site.url)
    await expect(page.get_by_text("No updates yet")).to_be_visible()

    # The widget still waits to ask again, so the new bell's own request is the first to get a token.
    site.is_down = False
    async with page.expect_response("**/stream/user/**") as stream:
        await page.evaluate("document.body.append(document.createElement('starfeed-bell'))")
    assert (await stream.value).status == 200
    await expect(button(page, "Inbox, 2 unread")).to_be_visible()


async def test_an_open_page_outlasts_a_token_address_that_is_down_when_its_token_ends(hub, site, secrets, page):
    await hub.publish(MERGER, title="Secret plan", receivers=[APOLLO])
    await hub.work()
    site.elements += f'<starfeed-updates entity="{APOLLO}"></starfeed-updates>'
    await page.goto(site.url)
    await expect(page.get_by_text("Secret plan")).to_be_visible()
    site.is_down = True
    hub.clock.advance(3601)
    await hub.publish(APOLLO, title="Open news")
    await expect(page.get_by_text("Secret")).to_have_count(0)
    await expect(page.get_by_text("Open news")).to_be_visible()
    site.is_down = False
    await expect(page.get_by_text("Secret plan")).to_be_visible()
    await expect(button(page, "Inbox, 3 unread")).to_be_visible()


async def test_an_old_tab_keeps_the_types_and_hours_that_were_chosen_since(hub, site, page):
    await hub.entity(APOLLO)
    await hub.users("ann", stars=[APOLLO], quiet_hours={"from": "22:00", "to": "07:00"})
    site.elements = "<starfeed-settings></starfeed-settings>"
    await page.goto(site.url)
    await page.locator("summary").click()
    token = await widget_token(hub, "ann")
    await hub.call("PATCH", f"/me/stars/{APOLLO}", {"update_types": ["created"]}, key=token)
    await hub.call("PUT", "/me", {"quiet_hours": {"from": "20:00", "to": "07:00"}}, key=token)

    await page.get_by_label("Deleted").check()
    await expect(page.get_by_label("Created")).to_be_checked()
    await page.get_by_label("Until").fill("06:30")
    await expect(page.get_by_label("From", exact=True)).to_have_value("20:00")
    assert (await hub.call("GET", "/users/ann"))["quiet_hours"] == {"from": "20:00", "to": "06:30"}
