from tests.support.relay import Relay

APOLLO = "project/apollo"


async def test_what_is_not_one_address_is_refused(hub):
    for address in (
        "ann",
        "é",
        "ann@",
        "a@b.org, c@d.org",
        "a@b.org>\r\nRSET",
        "a..b@c.org",
        "a b@c.org",
        "a@☃\u200d.org",
    ):
        reply = await hub.api("PUT", "/users/ann", {"email": address})
        assert (reply.status, "email" in reply.text) == (422, True), address


async def test_addresses_beyond_ascii_are_delivered(hub, relay):
    await hub.users("ann", email="ann@bücher.example", stars=[APOLLO])
    await hub.users("zoe", email="zoë@example.org", stars=[APOLLO])
    await hub.publish(APOLLO)
    await hub.work()

    assert sorted(mail.to for mail in relay.mails) == ["ann@xn--bcher-kva.example", "zoë@example.org"]


async def test_a_relay_without_smtputf8_fails_only_the_address_that_needs_it(hub):
    with Relay(enable_SMTPUTF8=False) as relay:
        await hub.start(SMTP_URL=relay.url)
        await hub.users("ann", email="ann@bücher.example", stars=[APOLLO])
        await hub.users("zoe", email="zoë@example.org", stars=[APOLLO])
        event = await hub.publish(APOLLO)
        await hub.work()
        why = await hub.why(event, "zoe")
        await hub.stop()

    assert relay.readers() == ["ann"]
    assert (why["state"], "SMTPUTF8" in why["detail"]) == ("failed", True)
