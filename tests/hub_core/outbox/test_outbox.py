from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from hub.events.fanout import fan_out
from hub_core.db.transaction import Tx
from hub_core.outbox.deliveries import Priority, deliveries
from hub_core.outbox.drain import LEASE_SECONDS
from hub_core.outbox.lane import Lane
from hub_core.outbox.outcome import Outcome
from hub_core.outbox.queue import CLAIM_SIZE, Capacity, Lease
from hub_core.outbox.queue_group import QueueGroup
from hub_core.outbox.transport import queues_of
from hub_core.run import Run
from subscriptions.notifications.event_views import EventViews

APOLLO = "project/apollo"
QUEUE = queues_of("mail")[Priority.SMALL]


@pytest.fixture
async def queued(hub):
    await hub.users("ann", "bob", "cat", stars=[APOLLO])
    event = await hub.publish(APOLLO)
    await fan_out(hub.parts.database, (), Run())
    return event


async def test_rows_of_a_silent_worker_fall_due_again_and_it_cannot_settle_them_late(hub, relay, queued):
    lease = Lease(holder=1, until=hub.clock.now() + LEASE_SECONDS)
    rows = await hub.parts.database.write(QUEUE.claim, lease, 2)
    await hub.work()
    assert len(relay.mails) == 1

    await hub.work(after=LEASE_SECONDS)
    assert relay.readers() == ["ann", "bob", "cat"]

    late = [(row, Outcome("failed", response="late")) for row in rows]
    await hub.parts.database.write(QUEUE.settle, lease.holder, late, [])
    assert [(each["state"], each["attempts"]) for each in await hub.items("/deliveries")] == [("sent", 1)] * 3


async def test_a_mail_that_cannot_be_built_holds_up_no_other(hub, relay, queued, monkeypatch):
    viewpoint = EventViews.viewpoint

    def broken_for_bob(self, event, person, via_id):
        if person.email.startswith("bob"):
            raise RuntimeError
        return viewpoint(self, event, person, via_id)

    with monkeypatch.context() as patch:
        patch.setattr(EventViews, "viewpoint", broken_for_bob)
        await hub.work()
    assert relay.readers() == ["ann", "cat"]
    assert (await hub.why(queued, "bob"))["reason"] == "internal_error"

    await hub.work(after=60)
    assert relay.readers() == ["ann", "bob", "cat"]


async def test_a_big_fan_out_through_several_receivers_reaches_each_reader_once(hub):
    readers = [f"r{n}" for n in range(1500)]
    await hub.users(*readers[:900], stars=[APOLLO])
    await hub.users(*readers[600:], memberships=["team/crew"])
    event = await hub.publish(APOLLO, receivers=["team/crew", "user/r700"])
    await fan_out(hub.parts.database, (), Run())

    first = await hub.call("GET", f"/deliveries?event={event}&state=queued&count=1000")
    rest = await hub.items(f"/deliveries?event={event}&state=queued&count=1000&cursor={first['next']}")
    assert sorted(each["user"] for each in first["items"] + rest) == sorted(readers)


async def test_a_lane_has_one_worker_whatever_the_priority_of_its_rows(hub, queued):
    group, until = QueueGroup(list(queues_of("mail").values())), hub.clock.now() + LEASE_SECONDS
    write, one_lane = hub.parts.database.write, deliveries.update().values(lane="push.example")
    await write(Tx.execute, one_lane)
    [first] = await write(group.claim_across_lanes, Lease(1, until), Capacity(1, {}, 10))
    await write(Tx.execute, one_lane.where(deliveries.c.id != first.id).values(priority=Priority.DIRECT.value))

    assert await write(group.claim_across_lanes, Lease(2, until), Capacity(10, {}, 10)) == []
    assert len(await write(group.claim_across_lanes, Lease(1, until), Capacity(10, {}, 10))) == 2


@pytest.mark.parametrize(("sending_seconds", "wanted"), [(0.01, CLAIM_SIZE), (0.25, 64), (8, 16)])
def test_a_lane_holds_a_second_of_work_however_long_it_waited_for_a_claim(monkeypatch, sending_seconds, wanted):
    now = SimpleNamespace(monotonic=lambda: seconds)
    monkeypatch.setattr("hub_core.outbox.lane.time", now)
    seconds = 0
    lane = Lane(nullcontext(), least_backlog=16)
    lane.add_sender()
    seconds, lane.done = sending_seconds, 16
    lane.remove_sender()
    seconds += 0.9

    assert (lane.is_forgettable, lane.capacity()) == (False, wanted)
    seconds += 0.2
    assert lane.is_forgettable
