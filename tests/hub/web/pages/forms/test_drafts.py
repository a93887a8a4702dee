"""What was typed comes back, to its author alone."""

import pytest
from sqlalchemy import select

from hub.web.pages.profile import mail_form
from hub_core.errors import Unavailable
from hub_core.kept_forms import form_drafts
from tests.support.forms import filled, followed, parsed
from tests.support.visitor import Visitor, signed_in

TYPED = '"><script>Blåbær</script>'


@pytest.fixture
async def ann(hub):
    await hub.users("ann", "bob")
    return await signed_in(hub, "ann")


async def mail_settings(visitor, **typed):
    return filled(await visitor.page("/profile"), "Save mail settings", **typed)


async def drafts(hub):
    return await hub.parts.database.read(lambda tx: tx.rows(select(form_drafts)))


@pytest.mark.parametrize(("next_user", "shown"), [("ann", TYPED), ("bob", "UTC")])
async def test_a_draft_waits_unreadable_for_its_authors_next_sign_in(hub, ann, next_user, shown):
    form = await mail_settings(ann, timezone=TYPED + "\x00")
    await ann.post("/logout")
    assert (await form.send(ann)).headers["Location"] == "/login?next=/profile"
    [row] = await drafts(hub)
    assert "script" not in repr(row)
    ann.cookies |= (await signed_in(hub, next_user)).cookies
    assert [(await mail_settings(ann)).fields["timezone"] for _ in range(2)] == [shown, "UTC"]


async def test_a_form_of_an_earlier_sign_in_is_refused_and_can_be_taken_back(hub, ann):
    form = await mail_settings(ann, digest_hour="09:15")
    ann.cookies |= (await signed_in(hub, "ann")).cookies
    await hub.users("ann", timezone="Asia/Tokyo")
    refused = await form.send(ann)
    assert refused.status == 403
    page = await followed(ann, await filled(parsed(refused), "Back to the form").send(ann))
    await filled(page, "Save mail settings").send(ann)
    user = await hub.call("GET", "/users/ann")
    assert (user["digest_hour"], user["timezone"]) == ("09:15", "Asia/Tokyo")


async def test_a_form_can_be_tried_again_after_an_outage(hub, ann, monkeypatch):
    def fail(*_):
        raise Unavailable("gone")

    with monkeypatch.context() as patch:
        patch.setattr(mail_form, "save_own_preferences", fail)
        refused = await (await mail_settings(ann, digest_hour="09:15")).send(ann)
    await filled(parsed(refused), "Try again").send(ann)
    assert (refused.status, (await hub.call("GET", "/users/ann"))["digest_hour"]) == (503, "09:15")


async def test_strangers_store_no_draft_and_an_author_only_a_few(hub, ann):
    form = await mail_settings(ann)
    visitors_token = (await Visitor(hub).page("/login")).xpath("string(//input[@name='once']/@value)")
    for token in (visitors_token, "made-up"):
        await form._replace(fields=form.fields | {"once": token}).send(Visitor(hub))
    assert await drafts(hub) == []
    for _ in range(22):
        await form.send(Visitor(hub))
    assert len(await drafts(hub)) == 20


async def test_an_outage_while_a_draft_is_fetched_is_a_page_and_the_draft_waits(ann, monkeypatch):
    def fail(*_):
        raise Unavailable("gone")

    await (await mail_settings(ann, digest_hour="09:15", go_back="1")).send(ann)
    with monkeypatch.context() as patch:
        patch.setattr("hub.web.pages.forms.drafts.take_draft", fail)
        refused = await ann.get("/profile")
    assert (refused.status, refused.headers["Content-Type"]) == (503, "text/html; charset=utf-8")
    assert (await mail_settings(ann)).fields["digest_hour"] == "09:15"
