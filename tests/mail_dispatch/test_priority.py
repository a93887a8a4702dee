import threading

import pytest

from tests.support.waiting import until

APOLLO = "project/apollo"
CROWD = [f"reader{number}" for number in range(300)]


@pytest.fixture(autouse=True)
async def big_fanout(hub):
    await hub.users(*CROWD, stars=[APOLLO])
    await hub.users("urgent")
    await hub.publish(APOLLO)


async def test_a_direct_mail_takes_the_next_room_in_the_quota(hub, relay):
    await hub.start(STARFEED_MAIL_RATE="1/minute")
    await hub.work()
    await hub.publish(APOLLO, direct=True, receivers=["user/urgent"])
    await hub.work(after=61)

    assert [mail.to for mail in relay.mails[1:]] == ["urgent@example.org"]


async def test_a_direct_mail_overtakes_a_fanout_under_way(hub, relay):
    await hub.start(STARFEED_SMTP_CONNECTIONS="1")
    queued = threading.Event()
    relay.refuse = lambda address: None if queued.wait(20) else "451 Gave up"
    hub.start_worker()
    await until(lambda: relay.tried)
    await hub.publish(APOLLO, direct=True, receivers=["user/urgent"])
    await until(lambda: hub.items("/deliveries?user=urgent"))
    queued.set()
    await until(lambda: "urgent@example.org" in relay.tried)

    assert relay.tried.index("urgent@example.org") < len(CROWD) / 3
