"""What the pages say of reminders is what happens, and people are picked by name."""

import pytest
from playwright.async_api import expect

from hub_core.clock import DAY, HOUR
from tests.support.browser import PHONE, assert_accessible, sign_in
from tests.support.deadlines import ESSAY, later, mailed, put_deadline, put_record
from tests.support.visitor import signed_in

LIST = f"/tasks/deadlines?entity={ESSAY}"
EDIT = f"{LIST}&name=review"
EXTEND, SEND = EDIT.replace("?", "/extension?"), EDIT.replace("?", "/remind?")
REMIND = f"/tasks/remind?entity={ESSAY}&type=review"


@pytest.fixture
async def meg(hub, desk):
    await hub.entity(ESSAY, title="Essay")
    await hub.users("ann", "bob", memberships=[ESSAY])
    await desk.give_role("manager", ESSAY, "meg")
    return await signed_in(hub, "meg")


async def shown(visitor, address):
    return " ".join((await visitor.page(address)).get_element_by_id("content").text_content().split())


async def badges(visitor):
    return (await visitor.page(LIST)).xpath("//ul[@class='schedule']//span[contains(@class, 'badge')]/text()")


async def review(hub):
    return await hub.call("GET", f"/deadlines/review/{ESSAY}")


async def test_bringing_a_deadline_forward_past_its_reminder_offers_one_now(hub, relay, meg, page):
    await hub.users("cat", memberships=[ESSAY], email_frequency="off")
    await put_deadline(hub, "review", 9 * DAY, remind_before=["P1D"], extensions={"bob": later(hub, 20 * DAY)})
    await sign_in(page, hub, "meg")
    await page.set_viewport_size(PHONE)
    await page.goto(hub.url + EDIT)
    await expect(page.locator(".schedule .badge")).to_have_text(["Scheduled"])
    await page.get_by_label("Due", exact=True).fill(later(hub, 5 * HOUR)[:16])
    await page.get_by_role("button", name="Save deadline").click()
    await expect(page.locator(".schedule .badge")).to_have_text(["Time has passed"])
    await expect(page.get_by_text("was not sent")).to_be_visible()
    await assert_accessible(page)
    await page.get_by_role("button", name="Send a reminder now").click()
    await expect(page.get_by_text("2 people will get this reminder by mail.")).to_be_visible()
    await expect(page.get_by_text("1 person has switched mail off.")).to_be_visible()
    assert await mailed(hub, relay) == []
    await page.get_by_role("button", name="Send reminder").click()
    await expect(page.get_by_text("Reminding 2 people")).to_be_visible()
    assert await mailed(hub, relay) == ["ann", "bob"]
    assert {mail.to[:3]: "Your extended" in mail.part() for mail in relay.mails} == {"ann": False, "bob": True}
    await page.reload()
    await expect(page.get_by_text("Reminded 1 person; 1 could not be mailed")).to_be_visible()
    await expect(page.get_by_text("was not sent")).to_have_count(0)


async def test_the_schedule_follows_the_tasks(hub, desk, meg):
    await put_deadline(hub, "review", 9 * DAY, remind_before=["P10D", "P8D", "P4D", "P3D", "P2D"])
    moved, cancelled = [task["id"] for task in await hub.items("/tasks")][:2]
    await desk.do("reschedule", moved, run_at=desk.at(10 * DAY))
    await desk.do("cancel", cancelled)
    await hub.work(after=DAY + 1)
    assert await badges(meg) == ["Time has passed", "Done", "Scheduled", "Cancelled", "Will not go"]


async def test_no_reminder_is_sent_of_a_deadline_that_has_passed(hub, meg):
    await put_deadline(hub, "review", -HOUR, remind_before=["P1D"])
    assert "Send a reminder now" not in await shown(meg, EDIT)
    assert ((await meg.post(SEND)).status, await hub.items("/tasks")) == (409, [])
    assert (await (await signed_in(hub, "ann")).post(SEND)).status == 404


async def test_a_due_time_in_the_past_asks_first(hub, meg):
    saved = await put_deadline(hub, "review", DAY, actions=["drop_outstanding_reviews"])
    asked = await meg.post(EDIT, due_at="2020-01-05T09:00")
    assert ("5 Jan 2020, 09:00 UTC, has passed" in asked.text, await review(hub)) == (True, saved)
    await meg.agree(asked)
    assert (await review(hub))["due_at"] == "2020-01-05T09:00:00.000Z"
    assert "has passed" in (await meg.post(EXTEND, user="ann", until="2020-01-06T09:00")).text
    assert (await review(hub))["extensions"] == {}


async def test_the_count_before_and_the_result_after_are_those_who_are_mailed(hub, relay, meg):
    await hub.users("off", email_frequency="off")
    for user in ("ann", "bob", "off", "unknown"):
        await put_record(hub, user, user)
    page = await shown(meg, REMIND)
    assert "2 people will get this reminder by mail. 1 person has switched mail off. 1 person has no mail" in page
    assert "has changed" in (await meg.post(REMIND, send="1", counted="1")).text
    await meg.post(REMIND, send="1", counted="2")
    assert await mailed(hub, relay) == ["ann", "bob"]
    [task] = await hub.items("/tasks")
    assert task["result"] == "Reminded 2 people; 2 could not be mailed"
    details = await shown(meg, f"/tasks?task={task['id']}")
    assert all(each in details for each in ("Sent: 2", "Switched mail off: 1", "No mail address: 1"))


async def test_mail_that_is_saved_for_want_of_a_relay_is_not_called_failed(hub, meg):
    await hub.start(SMTP_URL=None)
    await put_record(hub, "r", "ann")
    await meg.post(REMIND, send="1", counted="1")
    await hub.work()
    [task] = await hub.items("/tasks")
    assert "Saved on the hub, which has no mail server: 1" in await shown(meg, f"/tasks?task={task['id']}")


async def test_no_one_to_remind_comes_with_its_reason(hub, meg):
    assert "No one has anything of this kind open here." in await shown(meg, REMIND)
    await hub.call("PUT", f"/reminders/review/{ESSAY}", {"after": ["P1D"]})
    await put_record(hub, "r", "ann")
    assert "its rule's first reminder" in await shown(meg, REMIND)


@pytest.mark.parametrize(
    ("typed", "extended", "problem"),
    [
        (" åsa  LIND ", ["x1"], ""),
        ("x2 ", ["x2"], ""),
        ("Ann Lee", [], "Ann Lee (x2), Ann Lee (x3)"),
        ("Lind", [], "Åsa Lind (x1)"),
        ("Hidden", [], "No one with this id or name"),
        ("x4", [], "No one with this id or name"),
        ("Stranger", [], "No one with this id or name"),
    ],
)
async def test_an_extension_is_granted_by_name_among_those_that_the_manager_may_see(hub, meg, typed, extended, problem):
    for id, name in {"x1": "Åsa Lind", "x2": "Ann Lee", "x3": "Ann Lee"}.items():
        await hub.users(id, name=name, memberships=[ESSAY])
    await hub.users("x4", name="Hidden Person")
    await hub.users("x5", name="Stranger Person")
    await hub.entity("team/closed", parent=ESSAY, visibility="private")
    await put_record(hub, "r", "x4", entity="team/closed")
    await put_deadline(hub, "review", DAY)
    reply = await meg.post(EXTEND, user=typed, until="2040-06-01T12:00")
    assert (problem in reply.text, list((await review(hub))["extensions"])) == (True, extended)
    assert "Person" not in reply.text + (await meg.get(EDIT)).text


async def test_a_tab_that_is_out_of_date_changes_only_what_was_edited(hub, meg):
    await put_deadline(hub, "review", 9 * DAY, remind_before=["P1D"])
    [form] = (await meg.page(EDIT)).xpath("//form[.//input[@name='due_at']]")
    moved = await put_deadline(hub, "review", 20 * DAY)
    await meg.post(EDIT, **dict(form.form_values()) | {"remind_before": "2 days"})
    assert await review(hub) == moved | {"remind_before": ["P2D"]}
