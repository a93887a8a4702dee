"""Transactional events: who gets their mail, what stops it, and what is refused."""

import pytest

from feeds.tables import events
from hub.events.input import fingerprint
from hub.files.tables import file_uses, files
from hub_core.clock import DAY, HOUR, as_datetime
from hub_core.db.transaction import Tx
from hub_core.outbox.deliveries import deliveries
from mail_dispatch.relay.undoing import undo_failures
from subscriptions.notifications.sign_in_mail import ask_for_link
from subscriptions.notifications.transactional.secrets import transactional_secrets
from tests.support.files import attached, rows_in, upload

RESET = {
    "id": "reset",
    "sender": "account/ann",
    "receivers": ["user/ann"],
    "transactional": True,
    "title": "Reset your password",
    "payload": "code 4711",
}
BOTH = {"receivers": ["user/ann", "user/bob"]}


@pytest.fixture(autouse=True)
async def _users(hub):
    await hub.users("ann", "bob")


async def post(hub, **changes):
    return await hub.call("POST", "/events", RESET | changes)


async def fate(hub, user="ann", event="reset"):
    why = await hub.why(event, user)
    return why["state"], why["reason"]


async def retry(hub, user="ann"):
    return await hub.api("POST", f"/deliveries/{(await hub.why('reset', user))['delivery']['id']}/retry")


async def key_for(hub, scope):
    return (await hub.call("POST", "/keys", {"name": "app", "scope": scope}))["key"]


def in_an_hour(hub):
    return as_datetime(hub.clock.now() + HOUR).isoformat()


async def test_it_passes_all_that_a_reader_has_chosen_and_goes_to_the_actor_but_no_follower(hub, relay):
    now = as_datetime(hub.clock.now())
    quiet = {"from": f"{now:%H}:00", "to": f"{(now.hour + 2) % 24:02}:00"}
    await hub.users("ann", email_frequency="off")
    await hub.users("bob", email_frequency="weekly", quiet_hours=quiet)
    await hub.call("PUT", "/users/bob/stars/project/apollo", {"email_frequency": "off"})
    await hub.users("cy", stars=["project/apollo"])

    await post(hub, sender="project/apollo", actor="ann", url="https://app.example/reset?t=1", **BOTH)
    await hub.work()

    assert relay.readers() == ["ann", "bob"]
    for mail in relay.mails:
        assert mail.message["Subject"] == "Reset your password"
        assert not [name for name in mail.message if name.startswith("List-")]
        for part in (mail.part(), mail.part("html")):
            assert "code 4711" in part
            assert "https://app.example/reset?t=1" in part
            assert "nsubscribe" not in part
    assert await fate(hub) == ("sent", None)
    assert await fate(hub, "cy") == ("skipped", "not_subscribed")


async def test_a_template_for_its_update_type_words_it_with_its_data(hub, relay):
    template = {"subject": "Code {{ data.code }}", "text": "Type {{ data.code }}, {{ reader }}."}
    await hub.call("PUT", "/templates/event.reset", template)

    await post(hub, update_type="reset", data={"code": 4711})
    await hub.work()

    [mail] = relay.mails
    assert (mail.message["Subject"], mail.part().strip()) == ("Code 4711", "Type 4711, ann@example.org.")


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "once"}])
async def test_a_repeat_is_known_by_a_keyed_hash_even_after_erasure_and_collection(hub, relay, headers):
    body = {name: value for name, value in RESET.items() if not (headers and name == "id")}
    await hub.call("POST", "/events", body, headers=headers)
    stored = await hub.parts.database.read(Tx.row, events.select())
    checked = body | {"sender": {"key": "account/ann"}, "receivers": [{"key": "user/ann"}]}
    assert stored.fingerprint not in (None, fingerprint(checked))

    for step in (hub.work, lambda: hub.collect_garbage(after=400 * DAY), hub.work):
        assert (await hub.call("POST", "/events", body, headers=headers))["duplicate"]
        assert (await hub.api("POST", "/events", body | {"payload": "code 0815"}, headers=headers)).status == 409
        await step()

    assert relay.readers() == ["ann"]
    assert await rows_in(hub, events) == 0
    assert await hub.items("/deliveries") == []


async def test_an_ordinary_event_is_a_repeat_whether_or_not_it_came_beside_one(hub):
    news = {"id": "news", "sender": "project/apollo"}
    await hub.call("POST", "/events", [news, RESET], headers={"Idempotency-Key": "both"})

    again = await hub.call("POST", "/events", news), await post(hub)

    assert [each["duplicate"] for each in again] == [True, True]


async def test_retraction_skips_it_and_erases_it_at_once(hub, relay):
    await post(hub, files=[await upload(hub)])
    await hub.call("DELETE", "/events/reset")

    assert (await rows_in(hub, transactional_secrets), await rows_in(hub, file_uses)) == (0, 0)
    await hub.work()
    assert (relay.mails, await fate(hub)) == ([], ("skipped", "retracted"))


async def test_it_waits_out_a_pause_unless_it_expires(hub, relay):
    await hub.call("POST", "/mail/pause")
    await post(hub, expires_at=in_an_hour(hub))
    await post(hub, id="receipt", title="Receipt")
    await hub.work()
    assert await fate(hub) == ("queued", "paused")

    await hub.collect_garbage(after=2 * HOUR)
    await hub.collect_garbage(after=DAY)
    assert await rows_in(hub, transactional_secrets) == 1
    await post(hub, id="late", expires_at=in_an_hour(hub))
    await hub.call("POST", "/mail/resume")
    await hub.work(after=2 * HOUR)

    assert [mail.message["Subject"] for mail in relay.mails] == ["Receipt"]
    assert await fate(hub) == await fate(hub, event="late") == ("skipped", "expired")


@pytest.mark.parametrize("addresses", [["eve@example.org"], ["eve@example.org", "ann@example.org"], [None]])
async def test_it_is_skipped_if_the_address_changes(hub, relay, addresses):
    await post(hub)
    for address in addresses:
        await hub.users("ann", email=address)
    await hub.work()

    assert (relay.tried, await fate(hub)) == ([], ("skipped", "address_changed"))
    assert "ann@example.org" in (await hub.why("reset", "ann"))["detail"]


async def test_an_address_that_comes_later_does_not_get_it(hub, relay):
    await post(hub, receivers=["user/new"])
    await hub.users("new")
    await hub.work()

    assert (relay.tried, await fate(hub, "new")) == ([], ("skipped", "no_address"))


async def test_a_failure_can_be_retried_for_a_day(hub, relay):
    await hub.users("cy")
    relay.refuse_data = lambda address: "554 5.6.0 No"
    await post(hub, receivers=["user/ann", "user/bob", "user/cy"], files=[await upload(hub)])
    await hub.work()
    relay.refuse_data = lambda address: None

    await hub.collect_garbage(after=DAY - HOUR)
    await hub.users("cy", email="eve@example.org")
    assert "address has changed" in (await retry(hub, "cy")).json["detail"]
    assert (await retry(hub)).status == 200
    await hub.work()
    assert (relay.readers(), attached(relay.mails[0])) == (["ann"], {"plan.dwg": b"lines"})

    await hub.collect_garbage(after=DAY - HOUR)
    assert "can be retried" in (await hub.why("reset", "bob"))["detail"]
    await hub.collect_garbage(after=HOUR)
    refused = await retry(hub, "bob")
    assert (refused.status, "erased" in refused.json["detail"]) == (409, True)
    assert "erased" in (await hub.why("reset", "bob"))["detail"]
    assert await rows_in(hub, file_uses) == 0


async def test_erasing_its_last_waiting_reader_erases_it(hub, relay):
    await post(hub, **BOTH)
    await hub.call("DELETE", "/users/ann")
    assert await rows_in(hub, transactional_secrets) == 1
    await hub.call("DELETE", "/users/bob")
    assert await rows_in(hub, transactional_secrets) == 0

    await hub.users("ann", "bob")
    await hub.work()
    assert relay.tried == []


async def test_a_complaint_stops_neither_it_nor_a_sign_in_link_but_a_dead_address_does(hub, relay, report):
    async def tell_ann(id):
        before = len(relay.mails)
        await post(hub, id=id)
        await hub.publish("project/apollo", receivers=["user/ann"], title="News")
        await hub.parts.database.write(ask_for_link, hub.parts.signer, "ann@example.org", "/")
        await hub.work()
        return sorted(mail.message["Subject"].split()[0] for mail in relay.mails[before:])

    assert await tell_ann("first") == ["News", "Reset", "Sign"]
    await hub.call("POST", "/bounces", data=report("complaint", relay.mails[0]))
    assert await tell_ann("second") == ["Reset", "Sign"]
    await hub.call("POST", "/bounces", data=report("postfix", relay.mails[-1]))
    assert await tell_ann("third") == []
    assert await fate(hub, event="third") == ("skipped", "suppressed")
    assert "dead" in (await hub.why("third", "ann"))["detail"]


async def test_after_a_complaint_a_verdict_that_proves_to_be_the_relays_fault_is_undone(hub, relay, report):
    await post(hub, id="first")
    await post(hub, id="second")
    await hub.work()
    await hub.call("POST", "/bounces", data=report("complaint", relay.mails[0]))
    bounced = await hub.call("POST", "/bounces", data=report("postfix", relay.mails[1]))

    failed = deliveries.select().filter_by(id=int(bounced["delivery"]))
    await hub.parts.database.write(lambda tx: undo_failures(tx, tx.rows(failed)))
    await post(hub)
    await hub.work()

    assert await fate(hub) == ("sent", None)
    assert len(await hub.items("/suppressions")) == 1


async def test_its_files_are_held_until_it_is_sent_and_open_to_no_reader(hub, relay):
    invoice, terms = await upload(hub, "invoice.pdf", b"%PDF"), await upload(hub, "terms.txt.gz")
    await hub.call("POST", "/mail/pause")
    await post(hub, sender="project/apollo", files=[invoice, terms, invoice])

    assert (await hub.api("DELETE", f"/files/{invoice}")).status == 409
    assert (await hub.get(f"/files/{invoice}", params={"token": await hub.token("ann")})).status == 404
    await hub.collect_garbage(after=400 * DAY)
    await hub.call("POST", "/mail/resume")
    await hub.work()

    [mail] = relay.mails
    assert attached(mail) == {"invoice.pdf": b"%PDF", "terms.txt.gz": b"lines"}
    types = [part.get_content_type() for part in mail.message.iter_attachments()]
    assert types == ["application/pdf", "application/octet-stream"]
    await hub.collect_garbage()
    assert await rows_in(hub, files) == 0


async def test_files_that_are_missing_too_large_or_beyond_the_key_are_refused(hub):
    await hub.start(STARFEED_MAX_ATTACHMENT_SIZE="9")
    first, second, deleted = [await upload(hub) for _ in range(3)]
    await hub.call("DELETE", f"/files/{deleted}")
    publisher = await key_for(hub, "publish")

    missing = await hub.api("POST", "/events", RESET | {"files": [first, deleted]})
    large = await hub.api("POST", "/events", RESET | {"files": [first, second]})
    forbidden = await hub.api("POST", "/events", RESET | {"files": [first]}, key=publisher)

    assert (missing.status, large.status, forbidden.status) == (422, 422, 403)
    assert "files[1]" in missing.text
    assert "STARFEED_MAX_ATTACHMENT_SIZE allows 9" in large.text
    assert not (await hub.call("POST", "/events", RESET, key=publisher))["duplicate"]


async def test_bad_input_names_its_fields_and_stores_nothing_of_the_batch(hub):
    for changes, named in [
        ({"mentions": ["bob"]}, ["transactional", "mentions"]),
        ({"silent": True}, ["transactional", "silent"]),
        ({"publish_at": in_an_hour(hub)}, ["transactional", "publish_at"]),
        ({"transactional": False, "files": ["any"]}, ["transactional", "files"]),
        ({"receivers": []}, ["receivers", "1 to 100"]),
        ({"receivers": [f"user/{n}" for n in range(101)]}, ["receivers", "1 to 100"]),
        ({"receivers": ["user/ann", "project/apollo"]}, ["receivers[1]", "user"]),
    ]:
        reply = await hub.api("POST", "/events", [RESET, RESET | {"id": "bad"} | changes])
        assert reply.status == 422, changes
        assert all(name in reply.json["detail"] for name in ["[1]", *named]), reply.text

    approval = await hub.api("POST", "/approvals", {"event": RESET, "assignees": ["bob"]})
    task = {"type": "post_event", "entity": "project/apollo", "data": {"transactional": True}}
    for reply in (approval, await hub.api("POST", "/tasks", task)):
        assert (reply.status, "transactional" in reply.json["detail"]) == (422, True)
    assert await rows_in(hub, events) == 0
    await post(hub, mentions=[], silent=False, publish_at=None, files=[])


async def test_a_former_key_gets_none_and_waiting_mail_follows_the_user(hub, relay):
    await post(hub)
    await hub.call("POST", "/rename", {"from": "user/ann", "to": "user/anna"})

    refused = await hub.api("POST", "/events", RESET | {"id": "second"})
    await hub.work()

    assert (refused.status, refused.json["code"], "user/anna" in refused.text) == (409, "renamed", True)
    assert (await post(hub))["duplicate"]
    assert relay.readers() == ["ann"]


async def test_a_cloudevent_of_the_hubs_own_type_can_be_one(hub, relay):
    data = {name: value for name, value in RESET.items() if name != "id"} | {"files": [await upload(hub)]}
    event = {"specversion": "1.0", "id": "1", "source": "/app", "type": "starfeed.event", "data": data}
    headers = {"Content-Type": "application/cloudevents+json"}

    assert (
        await hub.api("POST", "/cloudevents", event, headers=headers, key=await key_for(hub, "publish"))
    ).status == 403
    receipts = [await hub.call("POST", "/cloudevents", event, headers=headers) for _ in range(2)]
    await hub.work()

    assert [each["duplicate"] for each in receipts] == [False, True]
    assert [attached(mail) for mail in relay.mails] == [{"plan.dwg": b"lines"}]


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("ACME {{ title }} {{ url }}", "does not show payload"),
        ("ACME {{ payload }}", "does not show url"),
        ("ACME {{ payload }} {{ url }} Unsubscribe: {{ unsubscribe_url }}", "offers to unsubscribe"),
        ("ACME {{ payload }} {{ url }}", None),
    ],
)
async def test_a_template_for_news_words_it_only_if_nothing_is_lost(hub, relay, source, fault):
    await hub.call("PUT", "/templates/event", {"text": source, "html": source})
    await hub.call("PUT", "/templates/event.modified", {"text": "{{ sender }} has changed."})

    await post(hub, url="https://app.example/reset?a=1&b=2")
    await hub.work()

    [mail] = relay.mails
    for part in (mail.part(), mail.part("html")):
        assert ("code 4711" in part, "reset?a=1" in part, "ACME" in part) == (True, True, not fault)
    assert (fault or "quote the mail)”.") in (await hub.why("reset", "ann"))["detail"]


async def test_the_template_for_its_update_type_beats_a_nearer_one_for_all_events(hub, relay):
    await hub.entity("account/ann")
    await hub.call("PUT", "/templates/event/account/ann", {"text": "News: {{ title }} {{ payload }}"})
    await hub.call("PUT", "/templates/event.reset", {"text": "Type {{ data.code }}."})

    await post(hub, update_type="reset", data={"code": 815})
    await hub.work()

    assert relay.mails[0].part().strip() == "Type 815."


async def test_what_has_expired_or_lost_its_address_is_promised_no_further_attempt(hub, relay):
    await hub.users("cy")
    relay.refuse = lambda to: "554 5.6.0 No" if to.startswith("ann") else "450 4.2.0 Later"
    await post(hub, receivers=["user/ann", "user/bob", "user/cy"], expires_at=in_an_hour(hub))
    await hub.work()
    await hub.users("cy", email="eve@example.org")
    assert "will be skipped" in (await hub.why("reset", "cy"))["detail"]
    assert "will be skipped" not in (await hub.why("reset", "bob"))["detail"]

    hub.clock.advance(HOUR + 1)

    assert "will be skipped" in (await hub.why("reset", "bob"))["detail"]
    assert "cannot be retried" in (await hub.why("reset", "ann"))["detail"]
    refused = await retry(hub)
    assert (refused.status, "expired" in refused.json["detail"]) == (409, True)


async def test_its_files_still_go_when_the_sender_is_deleted_and_its_events_are_kept(hub, relay):
    file = await upload(hub, "receipt.pdf", b"Paid")
    await post(hub, files=[file])
    await hub.call("DELETE", "/entities/account/ann?keep_events=true")
    await hub.work()

    assert await fate(hub) == ("sent", None)
    assert attached(relay.mails[0]) == {"receipt.pdf": b"Paid"}
    assert await rows_in(hub, file_uses) == 0
