"""A form that is sent again acts once."""

import asyncio

import pytest
from sqlalchemy import select

from hub.web.pages.forms import repeats
from hub_core.clock import DAY, MINUTE
from hub_core.errors import Unavailable
from hub_core.kept_forms import sent_forms
from tests.support.forms import filled, parsed
from tests.support.hubs import InProcessHub
from tests.support.visitor import Visitor, signed_in_as_admin
from tests.support.waiting import free_port


@pytest.fixture
async def admin(hub):
    return await signed_in_as_admin(hub)


@pytest.fixture
async def new_key(admin):
    return filled(await admin.page("/admin/keys"), "Create key", name="The app")


def key_in(reply):
    return parsed(reply).xpath("string(//input[@readonly]/@value)")


async def stored(hub):
    return await hub.parts.database.read(lambda tx: tx.rows(select(sent_forms)))


async def test_two_servers_that_get_a_form_at_once_make_one_key(hub, admin, new_key):
    second = await InProcessHub(hub.env | {"PORT": str(free_port())}, hub.clock).start()
    try:
        elsewhere = Visitor(second)
        elsewhere.cookies = admin.cookies
        replies = await asyncio.gather(*(new_key.send(each) for each in (admin, elsewhere) * 3))
    finally:
        await second.stop()
    [key] = {key_in(reply) for reply in replies}
    assert len(await hub.items("/keys")) == 1
    assert (await hub.api("POST", "/events", {"sender": "project/apollo"}, key=key)).status == 202


async def test_a_new_key_is_not_stored_readable_nor_repeated_after_signing_out(hub, admin, new_key):
    key = key_in(await new_key.send(admin))
    rows = await stored(hub)
    assert [bool(row.answer) for row in rows].count(True) == 1
    assert (key in repr(rows), new_key.fields["once"] in repr(rows)) == (False, False)
    cookies = dict(admin.cookies)
    await admin.post("/admin/logout")
    admin.cookies = cookies
    assert (await new_key.send(admin)).headers["Location"].startswith("/admin/login")
    await hub.collect_garbage(after=DAY + 1)
    assert await stored(hub) == []


async def test_other_values_act_and_the_same_ones_from_a_new_page_ask(hub, admin, new_key):
    await new_key.send(admin)
    await new_key._replace(fields=new_key.fields | {"name": "Another"}).send(admin)
    asked = await filled(await admin.page("/admin/keys"), "Create key", name="The app").send(admin)
    assert ("Do it a second time?" in asked.text, len(await hub.items("/keys"))) == (True, 2)
    assert ((await admin.agree(asked)).status, len(await hub.items("/keys"))) == (201, 3)


async def test_a_form_whose_answer_was_never_stored_asks_before_it_acts_again(hub, admin, new_key, monkeypatch):
    def fail(*_):
        raise Unavailable("gone")

    with monkeypatch.context() as patch:
        patch.setattr(repeats, "_settle", fail)
        assert (await new_key.send(admin)).status == 201
    await hub.work(after=MINUTE)
    assert "may have been done already" in (await new_key.send(admin)).text
    assert len(await hub.items("/keys")) == 1


async def test_a_refused_form_can_be_sent_again(hub, admin):
    page = await admin.page("/admin/webhooks/new")
    form = filled(
        page, page.xpath("string(//form[.//@name='url']//button)"), url="https://app.example/", entity="team/a"
    )
    assert (await form.send(admin)).status == 422
    await hub.entity("team/a")
    assert (await form.send(admin)).status == 201


async def test_a_spent_link_signs_in_only_the_browser_that_spent_it(hub):
    await hub.users("ann")
    link = (await hub.call("POST", "/users/ann/links"))["login_url"]
    own, other = [filled(await Visitor(hub).page(link), "Sign in")._replace(address=link) for _ in range(2)]
    assert [(await form.send(Visitor(hub))).status for form in (own, own, other)] == [303, 303, 404]
    await hub.work(after=11 * MINUTE)
    assert (await own.send(Visitor(hub))).status == 404
