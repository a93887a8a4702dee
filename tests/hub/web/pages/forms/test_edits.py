"""A form changes only what its user changed."""

import random

import pytest

from hub_core.clock import DAY
from tests.support.deadlines import ESSAY, put_deadline
from tests.support.forms import filled, followed, parsed
from tests.support.visitor import signed_in, signed_in_as_admin

APOLLO = "project/apollo"
EDITOR = "/admin/template?type=event"


@pytest.fixture
async def admin(hub):
    return await signed_in_as_admin(hub)


def compared(reply):
    assert reply.status == 409
    return [area.value.removeprefix("\n") for area in parsed(reply).xpath("//textarea")]


async def test_an_old_tab_keeps_a_newer_mute_and_types(hub):
    await hub.users("ann", stars=[APOLLO])
    ann = await signed_in(hub, "ann")
    page = await ann.page("/profile", entity=APOLLO)
    await filled(page, "Save", email_frequency="off", **{"type.created": "created"}).send(ann)
    await filled(page, "Save", inbox="false", **{"type.deleted": "deleted"}).send(ann)
    [star] = await hub.items("/users/ann/stars")
    assert (star["email_frequency"], star["inbox"], star["update_types"]) == ("off", False, ["created", "deleted"])
    assert compared(await filled(page, "Save", email_frequency="daily").send(ann)) == ["Off", "Daily"]


async def test_two_managers_edit_one_deadline(hub, admin):
    await put_deadline(hub, "review", 9 * DAY, remind_before=["P1D"])
    page = await admin.page("/tasks/deadlines", entity=ESSAY, name="review")
    await filled(page, "Save deadline", due_at="2099-01-01T10:00").send(admin)
    await filled(page, "Save deadline", remind_before="2 days").send(admin)
    deadline = await hub.call("GET", f"/deadlines/review/{ESSAY}")
    assert (deadline["due_at"][:16], deadline["remind_before"]) == ("2099-01-01T10:00", ["P2D"])
    refused = await filled(page, "Save deadline", due_at="2098-01-01T10:00").send(admin)
    assert compared(refused) == ["2099-01-01 10:00", "2098-01-01 10:00"]
    assert await hub.call("GET", f"/deadlines/review/{ESSAY}") == deadline
    await admin.agree(refused)
    assert (await hub.call("GET", f"/deadlines/review/{ESSAY}"))["due_at"].startswith("2098")


async def test_two_managers_move_one_publication(admin, desk):
    id = await desk.hold(DAY)
    page = await admin.page("/tasks", task=id)
    label = page.xpath("string(//button[@value='reschedule'])")
    await filled(page, label, run_at="2099-01-01T10:00").send(admin)
    assert compared(await filled(page, label, run_at="2098-01-01T10:00").send(admin))[0] == "2099-01-01 10:00"
    assert (await desk.task(id))["run_at"].startswith("2099")


async def test_a_conflict_outlasts_an_error_and_going_back_and_a_yes_holds_for_what_was_shown(hub, admin):
    page = await admin.page(EDITOR)
    await hub.call("PUT", "/templates/event", {"subject": "Theirs"})
    page = parsed(await filled(page, "Save", subject="{{ mine").send(admin))
    refused = await filled(page, "Save", subject="Mine").send(admin)
    page = await followed(admin, await filled(parsed(refused), "Go back and edit").send(admin))
    refused = await filled(page, "Save").send(admin)
    assert compared(refused) == ["Theirs", "Mine"]
    await hub.call("PUT", "/templates/event", {"subject": "A third"})
    assert compared(await admin.agree(refused)) == ["A third", "Mine"]


async def test_no_edit_of_a_template_is_lost_unasked(hub, admin):
    chance, saved = random.Random(1), {"subject": "First", "text": "\nOne\ntwo\n", "html": "<p>One</p>"}
    await hub.call("PUT", "/templates/event", saved)
    tabs = []
    for step in range(20):
        tabs.append((await admin.page(EDITOR), dict(saved)))
        (page, seen), part = chance.choice(tabs[-4:]), chance.choice(list(saved))
        reply = await filled(page, "Save", **{part: f"Edit {step}"}).send(admin)
        assert reply.status == (303 if seen[part] == saved[part] else 409)
        if reply.status == 303:
            saved[part] = f"Edit {step}"
        assert saved.items() <= (await hub.call("GET", "/templates/event")).items()
