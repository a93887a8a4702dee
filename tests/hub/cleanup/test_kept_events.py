"""Deleting an entity while its events stay."""

import re

import pytest

from hub_core.clock import DAY, HOUR
from hub_core.entities.tables import entities
from subscriptions.notifications.kept_follows import kept_follows
from tests.support.visitor import signed_in

TEAM, SPEC = "team/web", "document/spec"


@pytest.fixture(autouse=True)
async def _site(hub):
    """Ann is a member of the team. Bob is one too, but follows only the spec. Cy is a member of the spec alone."""
    await hub.entity(TEAM, visibility="private")
    await hub.entity(SPEC, parent=TEAM, title="Spec", url="https://app.example/spec")
    await hub.users("ann", memberships=[TEAM])
    await hub.users("bob", stars=[SPEC])
    await hub.call("PUT", f"/users/bob/memberships/{TEAM}", {"follow": False})
    await hub.users("cy", memberships=[SPEC])


async def announce_and_delete(hub, **fields):
    await hub.publish(SPEC, id="e", update_type="deleted", **fields)
    await hub.call("DELETE", f"/entities/{SPEC}?keep_events=true")


async def inboxes(hub):
    return {user for user in ("ann", "bob", "cy") if await hub.items(f"/users/{user}/inbox")}


def mailed(relay):
    return sorted(mail.to.partition("@")[0] for mail in relay.mails)


@pytest.mark.parametrize("frequency", ["instant", "hourly"])
async def test_all_are_mailed_but_only_surviving_members_keep_it(hub, relay, frequency):
    await hub.users("ann", "bob", "cy", email_frequency=frequency)
    await announce_and_delete(hub)
    await hub.users("cy", timezone="Europe/Berlin")
    await hub.collect_garbage()
    await hub.work()
    await hub.work(after=HOUR)
    assert mailed(relay) == ["ann", "bob", "cy"]
    for mail in relay.mails:
        assert "Spec was deleted" in mail.part()
        assert "app.example/spec" not in mail.part()
        for link in re.findall(rf"{hub.url}(/unsub\S+)", mail.part()):
            assert (await hub.get(link)).status == 200, link
    assert await inboxes(hub) == {"ann", "bob"}
    assert await hub.titles(TEAM, token=await hub.token("ann")) == ["Spec was deleted"]
    await hub.collect_garbage()
    assert not await hub.parts.database.read(lambda tx: tx.rows(kept_follows.select()))


async def test_the_template_of_an_entity_above_still_words_its_mail(hub, relay):
    await hub.call("PUT", f"/templates/event.deleted/{TEAM}", {"subject": "[Web] {{ title }}"})
    await announce_and_delete(hub)
    await hub.work()
    assert {mail.message["Subject"] for mail in relay.mails} == {"[Web] Spec was deleted"}


async def test_it_goes_with_the_surviving_membership_or_visibility(hub, relay):
    await hub.entity(TEAM, visibility="public")
    await announce_and_delete(hub)
    assert await inboxes(hub) == {"ann", "bob", "cy"}
    await hub.entity(TEAM, visibility="private")
    await hub.call("DELETE", f"/users/bob/memberships/{TEAM}")
    await hub.work()
    assert (await inboxes(hub), mailed(relay)) == ({"ann"}, ["ann", "cy"])


async def test_its_own_visibility_does_not_outlast_that_of_its_parent(hub):
    for key in (TEAM, SPEC, "board/news"):
        await hub.entity(key, visibility="public")
    await announce_and_delete(hub, title="Gone", receivers=["board/news"])
    assert await hub.titles("board/news") == ["Gone"]
    await hub.entity(TEAM, visibility="private")
    assert "Gone" not in await hub.titles("board/news")


async def test_what_was_public_below_a_private_parent_stays_so(hub):
    for key in (SPEC, "board/news"):
        await hub.entity(key, visibility="public")
    await announce_and_delete(hub, title="Gone", receivers=["board/news"])
    assert await hub.titles("board/news") == ["Gone"]


async def test_a_private_entity_stays_closed_to_the_members_above(hub, relay):
    await hub.entity(SPEC, visibility="private")
    await announce_and_delete(hub)
    await hub.work()
    assert (await inboxes(hub), mailed(relay)) == (set(), ["cy"])
    assert await hub.titles(TEAM, token=await hub.token("ann")) == []


async def test_mail_to_a_deleted_receiver_still_goes(hub, relay):
    await hub.publish("project/apollo", receivers=[SPEC], direct=True)
    await hub.call("DELETE", f"/entities/{SPEC}?keep_events=true")
    await hub.work()
    assert (await inboxes(hub), mailed(relay)) == (set(), ["cy"])


async def test_a_new_entity_with_its_key_inherits_nothing(hub):
    await announce_and_delete(hub)
    await hub.entity(SPEC, visibility="public")
    await hub.users("cy", memberships=[SPEC])
    assert (await hub.titles(SPEC), await inboxes(hub)) == ([], {"ann", "bob"})
    await hub.call("DELETE", f"/entities/{SPEC}")
    assert (await hub.call("GET", "/events/e"))["retracted"] is None


async def test_the_data_download_has_the_follow_that_is_kept(hub):
    await announce_and_delete(hub)
    reply = await (await signed_in(hub, "cy")).get("/profile/data.json")
    assert [(each["starred"], each["as_member"]) for each in reply.json["followed_until_deleted"]] == [(False, True)]
    assert SPEC not in reply.text


async def test_a_webhook_still_hears_of_it(hub, subscriber):
    await hub.start(STARFEED_ALLOW_NETWORKS="127.0.0.0/8")
    await hub.call("POST", "/webhooks", {"url": subscriber.url, "entity": TEAM})
    await announce_and_delete(hub)
    await hub.work()
    [call] = subscriber.pushes
    assert f'"sender":"{SPEC}"'.encode() in call.body


async def test_deleting_its_parent_erases_it_after_all(hub):
    await announce_and_delete(hub, summary="Secret")
    await hub.call("DELETE", f"/entities/{TEAM}")
    event = await hub.call("GET", "/events/e")
    assert (bool(event["retracted"]), event["summary"], event["sender"]) == (True, None, None)


async def test_its_name_goes_with_its_last_event(hub):
    await announce_and_delete(hub)
    await hub.call("POST", "/events", [{"sender": TEAM}] * 20)
    await hub.work()
    await hub.collect_garbage(after=400 * DAY)
    assert SPEC not in str(await hub.parts.database.read(lambda tx: tx.rows(entities.select())))


async def test_a_user_is_never_kept(hub):
    assert (await hub.api("DELETE", "/entities/user/cy?keep_events=true")).status == 422
    assert (await hub.api("DELETE", "/users/cy?keep_events=true")).status == 422
    await hub.entity("user/cy", parent=TEAM)
    await hub.call("POST", "/events", [{"id": "cy", "sender": "user/cy"}, {"id": "spec", "sender": SPEC}])
    await hub.call("DELETE", f"/entities/{TEAM}?keep_events=true&recursive=true")
    assert [bool((await hub.call("GET", f"/events/{id}"))["retracted"]) for id in ("cy", "spec")] == [True, False]
