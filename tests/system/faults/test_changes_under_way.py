"""A change that ends a reader's news, made while other processes fan it out or hold it ready to send.

The relay and the push service hang meanwhile, so whatever reaches them later has left after the change.
"""

import asyncio
import json
from random import Random

import pytest
from yarl import URL

from hub_core.db.ownership import references_by_owner
from tests.support.push_service import Browser
from tests.support.subscriber import answering
from tests.support.waiting import until
from tests.system.faults.own_servers import PATIENCE

CHANGES = ("none", "leave", "erase", "unsubscribe", "retract", "delete")
FOR_EVERYONE = ("retract", "delete")
ROOMS = [f"room/{change}" for change in CHANGES]
CONNECTIONS = 2 * 8
# More than two steps of fan-out take.
CROWD = [f"crowd{number}" for number in range(1300)]


@pytest.fixture
def cluster_settings():
    return {"STARFEED_MAIL_RATE": "unlimited"}


class Rooms:
    """Each change has a room, with a witness and two members whom it concerns. One of those gets digests."""

    def __init__(self, cluster, push_service):
        self.cluster, self.push_service = cluster, push_service
        self.browsers = {change: Browser(f"{push_service.url}/{change}") for change in CHANGES}
        self.pushes_may_end = asyncio.Event()

    async def open(self):
        web, relay = self.cluster.web, self.cluster.relay
        self.push_service.answer_push = self._hang
        for change, browser in self.browsers.items():
            await web.users(f"witness-{change}", f"hourly-{change}", memberships=[f"room/{change}"])
            await web.users(f"instant-{change}", memberships=[f"room/{change}"], push="all")
            await web.call("POST", f"/users/instant-{change}/destinations", browser.destination)
        await web.call("POST", "/events", [{"sender": room, "title": "hello"} for room in ROOMS])
        await until(lambda: len(relay.mails) == 3 * len(CHANGES), PATIENCE)
        await until(lambda: len(self.push_service.pushes) >= len(CHANGES), PATIENCE)
        self.links = {mail.to.partition("@")[0]: URL(mail.unsubscribe_url).path for mail in relay.mails}
        await web.users(*(f"hourly-{change}" for change in CHANGES), email_frequency="hourly")

        await self.until_none("deliveries WHERE channel = 'mail' AND state = 'queued'")
        relay.hangs = True
        blockers = [f"blocker{number}" for number in range(3 * CONNECTIONS)]
        await web.users(*blockers)
        await web.publish("notice/1", id="block", receivers=[f"user/{user}" for user in blockers], direct=True)
        await until(self._are_all_connections_busy, PATIENCE)

    async def _are_all_connections_busy(self):
        await self._wake_workers()
        await asyncio.sleep(0.1)
        return self.cluster.relay.hanging >= CONNECTIONS

    async def _wake_workers(self):
        """Any new mail does, and sooner than the next sweep."""
        await self.cluster.web.publish("notice/1", receivers=["user/blocker0"], direct=True)

    async def post(self, *changes):
        events = [{"id": change, "sender": f"room/{change}", "title": f"secret-{change}"} for change in changes]
        await self.cluster.web.call("POST", "/events", events)

    async def change(self, web, change):
        if change == "retract":
            await web.call("DELETE", f"/events/{change}")
        if change == "delete":
            await web.call("DELETE", f"/entities/room/{change}")
        for user in (f"instant-{change}", f"hourly-{change}"):
            if change == "leave":
                await web.call("DELETE", f"/users/{user}/memberships/room/{change}")
            if change == "erase":
                await web.call("DELETE", f"/users/{user}")
            if change == "unsubscribe":
                assert (await web.request("POST", self.links[user])).status == 200

    async def make_digests_due(self):
        await self.until_none("counters, delivery_counters WHERE fanout_finished < sequence")
        due = "UPDATE deliveries SET due_at = created_at WHERE kind = 'digest' AND state = 'held' RETURNING id"
        assert self.cluster.postgresql.rows(due)
        await self._wake_workers()

    async def until_none(self, rows):
        await until(lambda: not self.cluster.postgresql.rows(f"SELECT 1 FROM {rows}"), PATIENCE)

    def let_go(self):
        self.cluster.relay.hangs = False
        self.pushes_may_end.set()

    async def let_go_and_check(self):
        cluster = self.cluster
        # The outcomes of these mails are recorded after their readers and their event have gone.
        for mail in cluster.relay.mails[-3:]:
            await cluster.web.call("DELETE", f"/users/{mail.to.partition('@')[0]}")
        await cluster.web.call("DELETE", "/events/block")
        # On a slow machine a hanging push times out, and lets the next one through before the change.
        early = len(self.push_service.pushes)
        self.let_go()
        await self.until_none("deliveries WHERE state IN ('queued', 'held', 'failed')")

        mailed = [mail.to.partition("@")[0] for mail in cluster.relay.mails if "secret-" in mail.part()]
        witnesses = [f"witness-{change}" for change in CHANGES if change not in FOR_EVERYONE]
        assert sorted(mailed) == sorted(["instant-none", "hourly-none", *witnesses])
        pushed = [json.loads(self._decrypt(push))["title"] for push in self.push_service.pushes]
        assert "secret-none" in pushed
        assert set(pushed[early:]) <= {"hello", "secret-none"}
        for column, reference in references_by_owner()["users"]:
            if reference.action == "delete":
                left = f"SELECT 1 FROM {column.table.name} WHERE {column.name} NOT IN (SELECT id FROM users)"
                assert not cluster.postgresql.rows(left), f"{column} names an erased user"
        assert "Traceback" not in cluster.log
        assert "deadlock" not in cluster.log

    def _decrypt(self, push):
        return self.browsers[push.target.lstrip("/")].decrypt(push.body)

    async def _hang(self, push):
        await self.pushes_may_end.wait()
        return await answering(201)(push)


@pytest.fixture
async def rooms(cluster, new_subscriber):
    rooms = Rooms(cluster, await new_subscriber())
    yield rooms
    rooms.let_go()


async def test_what_a_worker_holds_ready_does_not_leave_after_a_change(cluster, rooms):
    await rooms.open()
    await rooms.post(*CHANGES)
    await rooms.make_digests_due()
    await rooms.until_none("deliveries WHERE due_at IS NOT NULL AND lease IS NULL AND lane != 'direct'")
    for change in CHANGES:
        await rooms.change(cluster.webs["web2"], change)
    await rooms.let_go_and_check()


async def test_a_change_in_the_middle_of_a_large_fan_out_holds(cluster, rooms):
    random, webs, erased = Random(1), list(cluster.webs.values()), CROWD[::100]
    await cluster.web.users(*CROWD, memberships=ROOMS, email_frequency="off")
    await rooms.open()

    async def post_and_change(change):
        await rooms.post(change)
        await asyncio.sleep(random.uniform(0, 0.1))
        await rooms.change(random.choice(webs), change)

    async def erase_some():
        for user in erased:
            await random.choice(webs).call("DELETE", f"/users/{user}")

    await asyncio.gather(*map(post_and_change, CHANGES), erase_some())
    await rooms.make_digests_due()
    await rooms.let_go_and_check()
    told = "SELECT count(*) FROM inbox_items JOIN events ON seq = event_seq WHERE id = 'none'"
    assert cluster.postgresql.rows(told) == [(3 + len(CROWD) - len(erased),)]
    titles = {item["title"] for item in await cluster.web.items(f"/users/{CROWD[-1]}/inbox")}
    assert titles == {"hello", *(f"secret-{change}" for change in CHANGES if change not in FOR_EVERYONE)}
