import pytest

APOLLO = "project/apollo"


@pytest.fixture(autouse=True)
async def bounce(hub, relay):
    relay.refuse = lambda address: "550 5.1.1 No such user" if address == "ann@example.org" else None
    await hub.users("ann", "bob", stars=[APOLLO])
    await hub.publish(APOLLO, id="bounced")
    await hub.work()
    assert relay.readers() == ["bob"]
    relay.refuse = lambda address: None
    relay.mails.clear()


async def test_a_dead_address_fails_at_once_and_gets_no_more_mail(hub, relay):
    await hub.users("ann", "twin", email="ANN@Example.org", stars=[APOLLO])
    event = await hub.publish(APOLLO)
    await hub.work(after=3601)

    [failed] = await hub.items("/deliveries?state=failed")
    assert (failed["user"], failed["attempts"], failed["last_response"]) == ("ann", 1, "550 5.1.1 No such user")
    assert relay.readers() == ["bob"]
    assert (await hub.why(event, "twin"))["reason"] == "suppressed"
    assert [each["address"] for each in await hub.items("/suppressions")] == ["ann@example.org"]


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [("DELETE", "/suppressions/Ann@example.org", None), ("PUT", "/users/ann", {"email": "ann@new.example"})],
)
async def test_mail_flows_again_once_the_address_is_cleared_or_replaced(hub, relay, method, path, body):
    await hub.call(method, path, body)
    await hub.publish(APOLLO)
    await hub.work()

    assert relay.readers() == ["ann", "bob"]


async def test_a_retry_lifts_the_suppression(hub, relay):
    [failed] = await hub.items("/deliveries?state=failed")
    await hub.call("POST", f"/deliveries/{failed['id']}/retry")
    await hub.work()

    assert relay.readers() == ["ann"]
    assert await hub.items("/suppressions") == []
