"""A page of forms, or one that answers a form, drops what its reader has lost, and never sends the form again."""

import asyncio

import pytest
from playwright.async_api import expect

from hub_core.clock import DAY
from tests.support.browser import sign_in
from tests.support.deadlines import put_record

MERGER = "project/merger"
MEMBERSHIP = f"/users/meg/memberships/{MERGER}"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.fixture
async def task(hub, desk, page):
    await hub.entity(MERGER, title="Secret merger", visibility="private")
    await hub.users("meg", stars=[MERGER], memberships=["project/other"])
    await desk.give_role("manager", MERGER, "meg")
    await hub.publish(MERGER, update_type="secret_offer")
    await sign_in(page, hub, "meg")
    return await desk.hold(DAY, MERGER, title="Secret price")


@pytest.fixture
def posts(page):
    """The forms that act. Going back from a question is none."""
    sent = []
    page.on("request", lambda each: each.method == "POST" and "go_back" not in each.post_data and sent.append(each.url))
    return sent


async def refuse_task(hub, page, task):
    await page.goto(f"{hub.url}/tasks?task={task}")
    await page.get_by_label("New time").fill("1960-01-01T10:00")
    await button(page, "Move publication").click()
    await expect(page.get_by_text("between the years")).to_be_visible()
    return page.get_by_label("New time"), "1960-01-01T10:00"


async def ask_about_task(hub, page, task):
    await page.goto(f"{hub.url}/tasks?task={task}")
    await page.get_by_label("New time").fill("2001-01-01T10:00")
    await button(page, "Move publication").click()
    await expect(button(page, "No, go back")).to_be_visible()
    return page.get_by_label("New time"), "2001-01-01T10:00"


async def refuse_deadline(hub, page, task):
    await page.goto(f"{hub.url}/tasks/deadlines?entity={MERGER}")
    await page.get_by_label("Name", exact=True).fill("review")
    await page.locator("[name=due_at]").fill("2090-01-01T10:00")
    await page.get_by_label("Remind before").fill("soon")
    await button(page, "Add deadline").click()
    await expect(page.get_by_text("is not a span")).to_be_visible()
    return page.get_by_label("Remind before"), "soon"


async def count_reminder(hub, page, task):
    await put_record(hub, "r", "meg", entity=MERGER)
    await page.goto(f"{hub.url}/tasks/remind?entity={MERGER}")
    await page.locator("textarea").fill("Please")
    async with page.expect_navigation():
        await page.get_by_role("button", name="Count").click()
    return page.locator("textarea"), "Please"


async def edit_follow(hub, page, task):
    await page.goto(f"{hub.url}/profile?entity={MERGER}")
    await page.get_by_label("Other types").fill("what ?")
    return page.get_by_label("Other types"), "what ?"


async def refuse_follow(hub, page, task):
    typed = await edit_follow(hub, page, task)
    await button(page, "Save").click()
    await expect(page.get_by_role("alert").filter(has_text="lower-case words")).to_be_visible()
    return typed


EVERY_WAY = [refuse_task, ask_about_task, refuse_deadline, count_reminder, edit_follow, refuse_follow]


async def expect_no_secret(page):
    await expect(page.locator("html")).not_to_contain_text("Secret", ignore_case=True)


@pytest.mark.parametrize("reach", EVERY_WAY)
async def test_what_is_lost_is_dropped(hub, page, task, posts, reach):
    await reach(hub, page, task)
    await expect(page.locator("main")).to_contain_text("Secret")
    posts.clear()
    await hub.call("DELETE", MEMBERSHIP)
    await expect_no_secret(page)
    assert posts == []


@pytest.mark.parametrize("reach", EVERY_WAY)
async def test_what_was_typed_outlasts_another_change_of_access(hub, page, task, posts, reach):
    field, typed = await reach(hub, page, task)
    posts.clear()
    await hub.call("DELETE", "/users/meg/memberships/project/other")
    await expect(page.get_by_text("not saved yet")).to_be_visible()
    await expect(field).to_have_value(typed)
    assert posts == []


async def test_when_the_sign_in_ends_only_the_edited_form_stays(hub, page, task):
    field, typed = await refuse_task(hub, page, task)
    await hub.call("DELETE", "/users/meg/links")
    await expect_no_secret(page)
    await expect(page.get_by_text("Your sign-in has ended.")).to_be_visible()
    await expect(field).to_have_value(typed)


@pytest.mark.parametrize("is_sent", [False, True])
async def test_a_comment_whose_task_was_decided_meanwhile_stays_for_copying(hub, desk, page, task, is_sent):
    approval, comment = await desk.ask(["meg"]), "Fine <b>but</b>\nsee page 2"
    await page.goto(f"{hub.url}/tasks?task={approval}")
    await page.get_by_label("Comment").fill(comment)
    await desk.do("cancel", approval)
    if is_sent:
        await button(page, "Approve").click()
        await expect(page.get_by_label("Not saved:")).to_have_value(comment)
    for membership in ("/users/meg/memberships/project/other", MEMBERSHIP):
        async with page.expect_event("load"):
            await hub.call("DELETE", membership)
        await expect(page.get_by_label("Not saved: Comment for the author (optional)", exact=True)).to_have_value(
            comment
        )


async def test_a_page_whose_form_was_stopped_on_its_way_follows_access_again(hub, page, task):
    await page.clock.install()
    await page.goto(f"{hub.url}/tasks?task={task}")
    # A browser stays on the page after a 204, as it does after its stop button.
    await page.route(f"**/tasks/{task}", lambda route: route.fulfill(status=204))
    async with page.expect_response(f"**/tasks/{task}"):
        await button(page, "Move publication").click()
    await hub.call("DELETE", MEMBERSHIP)
    await page.clock.fast_forward(3_000)
    await expect(page.locator("main")).to_be_hidden(timeout=2_000)
    assert "Secret" not in await page.title()
    await page.clock.fast_forward(12_000)
    await expect_no_secret(page)


async def test_a_slow_answer_is_not_cut_off_by_a_change_of_access(hub, page, task):
    await page.goto(f"{hub.url}/profile?entity={MERGER}")
    routes = asyncio.Queue()
    await page.route("**/profile/**", routes.put_nowait, times=1)
    # Playwright's assertions wait for a navigation to end, so the page reports for itself.
    await page.evaluate("new MutationObserver(() => console.log('hidden')).observe(content, { attributes: true })")
    async with page.expect_console_message(lambda message: message.text == "hidden"):
        await button(page, "Save").click(no_wait_after=True)
        held = await asyncio.wait_for(routes.get(), 20)
        await hub.call("DELETE", "/users/meg/memberships/project/other")
    await held.continue_()
    await expect(page.get_by_role("status")).to_contain_text("Saved")


async def ask_about_reminder(hub, page, task):
    typed = await count_reminder(hub, page, task)
    await hub.users("ann", memberships=[MERGER])
    await put_record(hub, "another", "ann", entity=MERGER)
    await page.get_by_role("button", name="Send").click()
    await expect(button(page, "No, go back")).to_be_visible()
    return typed


@pytest.mark.parametrize("reach", [count_reminder, ask_about_reminder])
async def test_a_message_stays_for_copying_when_its_page_is_gone(hub, page, task, reach):
    _, typed = await reach(hub, page, task)
    await hub.call("DELETE", MEMBERSHIP)
    await expect(page.get_by_text("There is nothing here")).to_be_visible()
    await expect(page.get_by_label("Not saved:")).to_have_value(typed)
