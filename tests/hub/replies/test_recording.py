"""Which replies count, and what the record says of the others."""

import json
import random
from email.message import EmailMessage

import pytest

from hub.cleanup import subtrees
from hub_core.clock import DAY
from hub_core.links import mail_settings_url
from tests.support.replies import answer_to, hand_in


async def test_a_reply_reaches_the_app_once(hub, mail, subscriber):
    raw = answer_to(mail, "Friday suits me.\n\nOn Mon, 4 Jan 2027 at 10:00, Hub <hub@example.org> wrote:\n> Which day?")
    assert [await hand_in(hub, each) for each in (raw, b"Received: by mx\n" + raw)] == ["accepted", "duplicate"]
    await hub.work()
    [call] = [json.loads(each.body) for each in subscriber.accepted]
    data = {"event": "question", "user": "ann", "sender": "document/plan", "text": "Friday suits me."}
    assert (call["type"], call["data"]) == ("replied", data)


async def test_without_a_message_id_the_text_tells_replies_apart(hub, mail):
    first, second = (answer_to(mail, text, Message_ID=None) for text in ("Yes.", "No."))
    results = [await hand_in(hub, raw) for raw in (first, second, b"Received: by mx\n" + first)]
    assert results == ["accepted", "accepted", "duplicate"]


async def test_the_token_counts_in_any_case_and_in_any_recipients_header(hub, mail):
    address = mail.message["Reply-To"]
    for headers in (
        {"To": address.upper(), "From": '"Okafor, Ann" <ANN@Example.org>'},
        {"To": "bob@example.org", "Cc": f"Hub <{address}>"},
        {"To": None, "Delivered_To": address},
        {"Auto_Submitted": "no", "Authentication_Results": "mx.example.org; spf=fail; dmarc=pass"},
    ):
        assert await hand_in(hub, answer_to(mail, **headers)) == "accepted", headers


async def test_forged_and_automatic_mail_reaches_no_app_and_is_explained(hub, mail, relay, subscriber):
    address = mail.message["Reply-To"]
    cases = [
        ("no_token", {"To": "reply@example.org"}),
        ("other_sender", {"From": "bob@example.org"}),
        ("other_sender", {"From": '"ann@example.org" <bob@example.org>'}),
        ("other_sender", {"From": "ann@example.org, bob@example.org"}),
        ("other_sender", {"From": None}),
        ("failed_dmarc", {"Authentication_Results": "mx.example.org; spf=fail; dmarc=fail header.from=example.org"}),
        ("automatic", {"Auto_Submitted": "auto-replied"}),
        ("automatic", {"Precedence": "bulk"}),
        ("automatic", {"Return_Path": "<>"}),
        ("automatic", {"X_Autoreply": "yes"}),
        ("automatic", {"Subject": "Automatic reply: Question"}),
        ("empty", {"text": "> Which day?"}),
    ]
    for at in range(len("reply+"), address.index("@")):
        cases.append(("bad_token", {"To": address[:at] + ("a" if address[at] != "a" else "b") + address[at + 1 :]}))
    assert [await hand_in(hub, answer_to(mail, **headers)) for _, headers in cases] == [reason for reason, _ in cases]
    await hub.work()
    assert (subscriber.pushes, len(relay.mails)) == ([], 1)
    listed = await hub.items("/replies?user=ann&result=ignored&count=100")
    assert [each["reason"] for each in reversed(listed)] == [reason for reason, _ in cases]
    assert await hub.items("/replies?result=accepted") == await hub.items("/replies?user=nobody") == []
    assert {each["reason"] for each in await hub.items("/replies?event=question")}.isdisjoint({"bad_token", "no_token"})


async def test_a_forgery_does_not_use_up_the_real_replys_id(hub, mail):
    forged, real = (answer_to(mail, From=author, Message_ID="<1@x>") for author in ("bob@example.org", mail.to))
    results = [await hand_in(hub, raw) for raw in (forged, real, forged, real)]
    assert results == ["other_sender", "accepted", "other_sender", "duplicate"]


async def test_a_hubs_own_mail_is_no_reply(hub, mail):
    """As if a user's address were a reply address, and the hub wrote from the reader's."""
    looped = mail.raw.replace(b"hub@example.org", mail.to.encode())
    looped = f"Delivered-To: {mail.message['Reply-To']}\r\n".encode() + looped
    for header in (b"Auto-Submitted", b"X-Starfeed-Mail"):
        assert await hand_in(hub, looped.replace(header, b"X-Dropped")) == "automatic"


@pytest.mark.parametrize(
    ("reason", "calls"),
    [
        ("revoked", [("PUT", "/users/ann", {"email": f"{name}@example.org"}) for name in ("new", "ann")]),
        ("revoked", [("DELETE", "/users/ann/links")]),
        ("revoked", [("DELETE", "/users/ann"), ("PUT", "/users/ann", {"email": "ann@example.org"})]),
        ("no_access", [("DELETE", "/users/ann/memberships/document/plan")]),
        ("retracted", [("DELETE", "/events/question")]),
        ("retracted", [("DELETE", "/entities/document/plan")]),
    ],
)
async def test_what_ends_the_right_to_answer(hub, mail, reason, calls):
    for call in calls:
        await hub.call(*call)
    assert await hand_in(hub, answer_to(mail)) == reason


async def test_a_user_who_is_being_deleted_cannot_answer(hub, mail, monkeypatch):
    monkeypatch.setattr(subtrees, "_ENTITIES_A_STEP", 1)
    await hub.entity("note/anns", parent="user/ann")
    assert await hub.parts.database.write(subtrees.begin_deletion, "user/ann", True)
    assert await hand_in(hub, answer_to(mail)) == "revoked"


async def test_mail_after_a_revocation_can_be_answered(hub, mail, relay):
    await hub.call("DELETE", "/users/ann/links")
    await hub.publish("document/plan", replyable=True)
    await hub.work()
    assert await hand_in(hub, answer_to(relay.mails[1])) == "accepted"


async def test_an_event_past_retention_cannot_be_answered(hub, mail):
    await hub.collect_garbage(91 * DAY)
    assert await hand_in(hub, answer_to(mail)) == "too_old"


async def test_an_ignored_reply_counts_once_its_cause_is_mended(hub, mail, webhook):
    raw = answer_to(mail)
    await hub.call("PUT", f"/webhooks/{webhook['id']}", {"update_types": None})
    assert await hand_in(hub, raw) == "no_webhook"
    await hub.call("PUT", f"/webhooks/{webhook['id']}", {"update_types": ["replied"]})
    assert await hand_in(hub, raw) == "accepted"
    assert [each["result"] for each in await hub.items("/replies")] == ["accepted"]


async def test_bodies_of_every_build(hub, mail, texts):
    head = f"From: {mail.to}\nTo: {mail.message['Reply-To']}\n".encode()
    pictured = EmailMessage()
    pictured.set_content("Above")
    pictured.add_attachment(b"x", "image", "png", disposition="inline")
    pictured.add_attachment("Below", disposition="inline")
    pictured.add_attachment("A file", filename="notes.txt")
    both = EmailMessage()
    both.set_content("Plain")
    both.add_alternative("<p>Rich</p>", "html")
    bodies = {
        "Grüße": b"Content-Type: text/plain; charset=iso-8859-1\n\nGr\xfc\xdfe\x00",
        "One long line.\nNext": b"Content-Type: text/plain; format=flowed\n\nOne long \nline.\nNext\n-- \nAnn",
        "Above\n\nBelow": bytes(pictured),
        "Plain": bytes(both),
        "é" * 2**15: b"\n" + "é".encode() * 50_000,
        "Mail settings:": f"\nMail settings: {mail_settings_url(mail.unsubscribe_url)}?group=1".encode(),
        "See reply@example.org or": f"\nSee {mail.message['Reply-To']} or {mail.unsubscribe_url}".encode(),
    }
    for body in bodies.values():
        assert await hand_in(hub, head + body) == "accepted"
    assert await hand_in(hub, head + b"Content-Type: text/plain; charset=martian\n\nx") == "unreadable"
    await hub.work()
    assert sorted(texts()) == sorted(bodies)


async def test_no_garbled_mail_is_an_error(hub, mail):
    chance = random.Random(1)
    pieces = [b"\0", b"\xff", b"\n", b"\n\n", b"(" * 1500, b"<", b'"', b"; charset*0*=a'", b"=?x?b?", b"@", b"\n "]
    for subtype in ("plain", "html") * 50:
        raw = answer_to(mail, "<p>Yes <a href='http://x'>y</a></p>", subtype)
        for _ in range(3):
            at = chance.randrange(len(raw))
            raw = raw[:at] + chance.choice(pieces) + raw[at:]
        await hand_in(hub, raw)
    assert await hand_in(hub, b"") == "no_token"
