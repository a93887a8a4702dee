"""One reader changes a choice in two real tabs."""

import re

import pytest
from playwright.async_api import expect

from hub_core.clock import DAY
from tests.support.browser import PHONE, assert_accessible, sign_in
from tests.support.choices import name_types

APOLLO = "project/apollo"


@pytest.fixture
async def open_tabs(hub, new_page):
    await name_types(hub)
    await hub.users("ann", stars=[APOLLO], email_frequency="daily")

    async def open_twice(address, *, signed_in):
        first = await new_page(viewport=PHONE)
        if signed_in:
            await sign_in(first, hub, "ann")
        second = await first.context.new_page()
        for tab in (first, second):
            await tab.goto(address)
        return first, second

    return open_twice


async def press(tab, name):
    await tab.get_by_role("button", name=name, exact=True).click()


async def save_in_both(first, second, button, field, other_field):
    """The second tab changes the field that the first has saved, and another."""
    await first.get_by_label(field).select_option("weekly")
    await press(first, button)
    await expect(first.get_by_role("status")).to_contain_text("Saved")

    other = await second.get_by_label(other_field).select_option(index=3)
    await second.get_by_label(field).select_option("hourly")
    await press(second, button)
    conflict = second.get_by_role("group", name=field)
    await expect(conflict.get_by_label("Saved meanwhile")).to_have_value("Weekly")
    await expect(conflict.get_by_label("Yours")).to_have_value("Hourly")
    await assert_accessible(second)
    await press(second, "Go back and edit")
    await expect(second.get_by_label(other_field)).to_have_value(other[0])
    await expect(second.get_by_label(field)).to_have_value("hourly")
    await press(second, button)
    await press(second, "Save mine")
    await expect(second.get_by_role("status")).to_contain_text("Saved")


async def test_the_types_of_news_show_a_conflict(hub, open_tabs):
    tabs = await open_tabs(f"{hub.url}/profile", signed_in=True)
    await save_in_both(*tabs, "Save choices by type", "Mail for Comments", "Mail for Review")
    by_type = (await hub.call("GET", "/users/ann"))["by_type"]
    assert by_type == {"commented": {"email_frequency": "hourly"}, "review_requested": {"email_frequency": "daily"}}


async def test_a_mails_settings_show_a_conflict_to_one_who_is_not_signed_in(hub, relay, open_tabs):
    await hub.publish(APOLLO)
    await hub.work()
    await hub.work(after=DAY)
    tabs = await open_tabs(re.search(r"Mail settings: (\S+)", relay.mails[0].part())[1], signed_in=False)
    await save_in_both(*tabs, "Save", "How often", "Digests arrive at")
    account = await hub.call("GET", "/users/ann")
    assert (account["email_frequency"], account["digest_hour"]) == ("hourly", "03:00")


async def test_an_old_tab_does_not_undo_a_choice_of_language(hub, open_tabs):
    first, second = await open_tabs(f"{hub.url}/profile", signed_in=True)
    await first.get_by_label("Language of your pages").select_option("en")
    for tab in (first, second):
        await press(tab, "Save language")
        await expect(tab.get_by_role("status")).to_have_text("Saved your language.")
    assert (await hub.call("GET", "/users/ann"))["locale"] == "en"
