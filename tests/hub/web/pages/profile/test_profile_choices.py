"""The profile's choices by type, for mentions and for push, in a browser without JavaScript."""

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible, sign_in
from tests.support.choices import MARKUP_LABEL, give_destination, name_types
from tests.support.visitor import signed_in

APOLLO = "project/apollo"
OFF = {"email_frequency": "off"}


@pytest.fixture(autouse=True)
async def ann(hub):
    await name_types(hub)
    await hub.users("ann", stars=[APOLLO], by_type={"liked": OFF}, email_delay="PT7M")
    return await signed_in(hub, "ann")


@pytest.fixture
async def plain(hub, new_page):
    page = await new_page(java_script_enabled=False)
    await sign_in(page, hub, "ann")
    await page.goto(f"{hub.url}/profile")
    return page


async def save(page, button):
    await page.get_by_role("button", name=button, exact=True).click()
    await expect(page.get_by_role("status").filter(has_text="Saved")).to_be_visible()


async def test_the_grid_saves_only_the_cells_that_were_changed(hub, ann, plain):
    await expect(plain.get_by_role("columnheader")).to_have_text(["Type", "Mail"])
    await expect(plain.get_by_label(f"Mail for {MARKUP_LABEL}").locator(":checked")).to_have_text("Usual (off)")
    await ann.post("/profile/types", **{"email_frequency.review_requested": "off"})
    await plain.get_by_label("Mail for Comments").select_option("daily")
    await save(plain, "Save choices by type")
    await hub.users("ann", by_type={})
    chosen = {"review_requested": OFF, "commented": {"email_frequency": "daily"}}
    assert (await hub.call("GET", "/users/ann"))["by_type"] == chosen

    await plain.get_by_label("Mail for Comments").select_option("usual")
    await save(plain, "Save choices by type")
    assert (await ann.post("/profile/types", **{"email_frequency.liked": "never"})).status == 422
    assert (await hub.call("GET", "/users/ann"))["by_type"] == {"review_requested": OFF}


async def test_mentions_and_the_delay_are_saved_and_what_is_left_alone_stays_the_apps(hub, plain):
    await expect(plain.get_by_label("Wait before mailing").locator(":checked")).to_have_text("7 minutes")
    await plain.get_by_label("Mentions").select_option("off")
    await save(plain, "Save mail settings")
    await hub.users("ann", email_delay="PT9M", mention_frequency="daily")
    user = await hub.call("GET", "/users/ann")
    assert (user["mention_frequency"], user["email_delay"]) == ("off", "PT9M")
    await plain.get_by_label("Wait before mailing").select_option("PT0S")
    await plain.get_by_role("button", name="Save mail settings").click()
    await expect(plain.get_by_label("Saved meanwhile")).to_have_value("9 minutes")
    await save(plain, "Save mine")
    assert (await hub.call("GET", "/users/ann"))["email_delay"] == "PT0S"


async def test_a_star_has_push_only_with_a_destination(hub, plain):
    await plain.goto(f"{hub.url}/profile?entity={APOLLO}")
    await expect(plain.get_by_label("Push")).to_have_count(0)
    await give_destination(hub, "ann")
    await plain.reload()
    await plain.get_by_label("Push").select_option("all")
    await plain.get_by_label("Unread count").select_option("false")
    await save(plain, "Save")
    [star] = await hub.items("/users/ann/stars")
    assert (star["push"], star["inbox"]) == ("all", False)
    await plain.goto(f"{hub.url}/profile?entity={APOLLO}")
    await expect(plain.get_by_label("Unread count")).to_have_value("false")


async def test_the_grid_is_accessible_at_both_widths_in_light_and_dark(hub, page):
    await give_destination(hub, "ann")
    await sign_in(page, hub, "ann")
    await page.goto(f"{hub.url}/profile")
    await expect(page.get_by_role("columnheader")).to_have_text(["Type", "Mail", "Push"])
    await page.locator(".follow summary").click()
    for viewport, scheme in ((DESKTOP, "light"), (PHONE, "dark")):
        await page.set_viewport_size(viewport)
        await page.emulate_media(color_scheme=scheme)
        await assert_accessible(page)
