"""PostgreSQL's write locks. Another process is played by a connection of the test's own."""

import asyncio
import threading
from contextlib import asynccontextmanager, contextmanager

import pytest
from sqlalchemy import text

from hub.events.fanout import fan_out
from hub.files.tables import CHUNK_BYTES, file_chunks
from hub_core.db import locks
from hub_core.db.counters import advance, counters, delivery_counters, next_count
from hub_core.db.faulty_items import attempt
from hub_core.db.locks import Lock, begin_migration, begin_write
from hub_core.db.transaction import Tx
from hub_core.errors import Unavailable
from hub_core.hourly_stats import add_to_stats, totals
from hub_core.outbox.deliveries import deliveries
from hub_core.outbox.drain import LEASE_SECONDS
from hub_core.outbox.outcome import Outcome
from hub_core.outbox.queue import Lease, Queue
from hub_core.outbox.transport import Transport
from hub_core.run import Run
from tests.support.waiting import until

APOLLO = "project/apollo"
WAITERS = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
SLEEPERS = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"


@pytest.fixture
def env(env, servers):
    return env | servers


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(locks, "_LOOK_EVERY_SECONDS", 0.05)


@pytest.fixture
def two_unsettled(monkeypatch):
    monkeypatch.setattr(Transport, "max_unsettled", 2)


@contextmanager
def held(hub, lock):
    """With the row of counters that goes with the lock."""
    with hub.parts.database.engine.connect() as connection:
        begin_write(connection, lock)
        connection.execute((counters if lock is Lock.EVENTS else delivery_counters).update().values(id=1))
        yield connection
        connection.invalidate()


async def test_no_event_waits_for_a_worker_nor_for_a_write_that_does(hub, monkeypatch):
    monkeypatch.setattr(locks, "STALLED_SECONDS", 600)
    await hub.users("ann")
    await hub.publish("document/old")
    events = [
        {"id": "named", "sender": "document/new", "actor": "bob", "mentions": ["cy"]},
        {"sender": {"key": "document/old", "parent": APOLLO, "visibility": "private", "title": "Moved"}},
        {"sender": APOLLO, "publish_at": "2099-01-01T00:00:00Z"},
        {"sender": APOLLO, "transactional": True, "receivers": ["user/ann"]},
    ]
    with held(hub, Lock.DELIVERY):
        other = asyncio.create_task(hub.call("PUT", "/users/ann", {"name": "Ann"}))
        await until(lambda: hub.parts.database.read(lambda tx: tx.scalar(text(WAITERS))))
        await asyncio.wait_for(asyncio.gather(*(hub.call("POST", "/events", each) for each in events)), 10)
        assert not other.done()

    assert (await other)["name"] == "Ann"


async def test_fan_out_and_sending_do_not_wait_for_events(hub, relay, subscriber, monkeypatch):
    monkeypatch.setattr(locks, "STALLED_SECONDS", 600)
    await hub.users("ann", stars=[APOLLO])
    await hub.subscribe(hub.topic(APOLLO), subscriber.url)
    await hub.publish(APOLLO, title="Launch")
    with held(hub, Lock.EVENTS):
        await asyncio.wait_for(hub.work(), 10)

    assert (relay.readers(), subscriber.titles()) == (["ann"], ["Launch"])


@pytest.mark.parametrize("stops", ["between statements", "within a statement", "before it has read an answer"])
async def test_a_stopped_process_loses_its_lock_and_what_it_had_begun(hub, impatient, monkeypatch, stops):
    monkeypatch.setattr(locks, "STALLED_SECONDS", 0.2)
    with held(hub, Lock.ALL) as stopped:
        stopped.execute(text("UPDATE entities SET title = 'Half done'"))
        line = stopped.connection.driver_connection.pgconn
        if stops == "within a statement":
            line.enter_pipeline_mode()
            line.send_query_params(b"SELECT 1", None)
            line.send_flush_request()
        elif stops != "between statements":
            line.send_query(b"SELECT repeat('x', 1000) FROM generate_series(1, 100000)")
        line.flush()

        await asyncio.wait_for(hub.publish(APOLLO), 10)

    assert (await hub.call("GET", f"/entities/{APOLLO}"))["title"] == "Apollo"


@pytest.mark.parametrize("ended", ["before its last statements", "among them"])
@pytest.mark.parametrize("in_savepoint", [False, True])
async def test_a_write_whose_session_is_ended_is_not_acknowledged_and_the_next_one_works(hub, ended, in_savepoint):
    database, end = hub.parts.database, text("SELECT pg_terminate_backend(:pid, 10000)")

    def write(tx):
        pid = tx.scalar(text("SELECT pg_backend_pid()"))
        advance(tx, "inbox")
        if ended == "among them":
            tx.send(end, pid=pid)
        else:
            with database.engine.connect() as other:
                other.execute(end, {"pid": pid})
        advance(tx, "inbox")

    with pytest.raises(Unavailable):
        await (database.write(attempt, write) if in_savepoint else database.write(write))

    assert await database.write(next_count, "inbox") == 1


async def test_a_write_that_only_inserts_is_not_silent_and_does_not_gather_its_rows_in_memory(hub):
    def copy(tx):
        connection = tx.connection
        for number in range(20):
            tx.insert(file_chunks, [{"file_id": 1, "number": number, "data": bytes(CHUNK_BYTES // 4)}])
        return connection.scalar(text("SELECT count(*) FROM file_chunks"))

    assert await hub.parts.database.write(copy) >= 16


async def test_a_long_statement_keeps_its_lock_and_a_waiter_gets_a_503(hub, impatient, monkeypatch):
    monkeypatch.setattr(locks, "STALLED_SECONDS", 0.1)
    monkeypatch.setattr(locks, "LOCK_WAIT_SECONDS", 0.5)
    with held(hub, Lock.ALL) as busy:
        driver = busy.connection.driver_connection
        driver.pgconn.send_query(b"SELECT pg_sleep(60)")
        await until(lambda: hub.parts.database.read(lambda tx: tx.scalar(text(SLEEPERS))))
        reply = await hub.api("POST", "/events", {"sender": APOLLO})
        driver.cancel_safe()

    assert (reply.status, "Retry-After" in reply.headers) == (503, True)
    assert await hub.titles(APOLLO) == []


async def test_a_migration_may_be_silent_while_it_works_through_rows(hub, impatient, monkeypatch):
    monkeypatch.setattr(locks, "STALLED_SECONDS", 0.1)
    monkeypatch.setattr(locks, "LOCK_WAIT_SECONDS", 0.5)
    with hub.parts.database.engine.connect() as migrating:
        begin_migration(migrating)
        reply = await hub.api("POST", "/events", {"sender": APOLLO})

        assert reply.status == 503
        assert migrating.scalar(text("SHOW idle_in_transaction_session_timeout")) == "30min"


async def test_sent_mail_is_settled_while_another_process_holds_the_lock_of_delivery(
    two_unsettled, hub, relay, monkeypatch
):
    monkeypatch.setattr(locks, "STALLED_SECONDS", 600)
    await hub.users(*(f"r{n}" for n in range(12)), stars=[APOLLO])
    await hub.publish(APOLLO)
    may_answer = threading.Event()
    relay.refuse = lambda address: not may_answer.wait(20)

    async def is_all_sent():
        return len(await hub.items("/deliveries?state=sent")) == 12

    working = asyncio.create_task(hub.work())
    await until(lambda: relay.tried)
    with held(hub, Lock.DELIVERY):
        may_answer.set()
        await until(is_all_sent)
    await working

    assert len(relay.mails) == await hub.parts.database.read(lambda tx: totals(tx)["mail sent"].amount) == 12


async def test_a_write_that_holds_all_locks_sees_no_delivery_settled_under_it(hub):
    with held(hub, Lock.ALL):
        settling = asyncio.create_task(hub.parts.database.settling.write(lambda tx: "begun"))
        await until(lambda: hub.parts.database.read(lambda tx: tx.scalar(text(WAITERS))))
        assert not settling.done()

    assert await settling == "begun"


@asynccontextmanager
async def settling_too_late(hub):
    """Another worker has marked Ann's mail as sent and has not committed that, and its lease has ended."""
    database, queue = hub.parts.database, Queue(deliveries)
    await hub.users("ann", "bob", stars=[APOLLO])
    await hub.publish(APOLLO)
    await fan_out(database, (), Run())
    [row] = await database.write(queue.claim, Lease(1, hub.clock.now() + LEASE_SECONDS), 1)
    with database.engine.connect() as connection:
        begin_write(connection, Lock.SETTLING)
        queue.settle(Tx(connection, hub.clock.now()), 1, [(row, Outcome("sent", response="250"))], [])
        hub.clock.advance(LEASE_SECONDS)
        yield connection
        connection.invalidate()


async def test_mail_that_is_settled_as_another_worker_claims_it_does_not_go_again(hub, relay):
    async with settling_too_late(hub) as late:
        working = asyncio.create_task(hub.work())
        await until(lambda: hub.parts.database.read(lambda tx: tx.scalar(text(WAITERS))))
        late.exec_driver_sql("COMMIT")
        await working

    assert relay.readers() == ["bob"]


async def test_a_worker_that_stops_while_it_settles_loses_its_rows(hub, relay, impatient, monkeypatch):
    monkeypatch.setattr(locks, "STALLED_SECONDS", 0.2)
    async with settling_too_late(hub):
        await asyncio.wait_for(hub.work(), 10)

    assert relay.readers() == ["ann", "bob"]


@pytest.mark.parametrize(("stopped_under", "writer"), [(Lock.SETTLING, "delivery"), (Lock.DELIVERY, "settling")])
async def test_a_stopped_worker_does_not_keep_the_hourly_figures(hub, impatient, monkeypatch, stopped_under, writer):
    monkeypatch.setattr(locks, "STALLED_SECONDS", 0.2)
    database = hub.parts.database
    with held(hub, stopped_under) as stopped:
        add_to_stats(Tx(stopped, hub.clock.now()), {"mail sent": 5})
        await asyncio.wait_for(getattr(database, writer).write(add_to_stats, {"mail sent": 1}), 10)

    assert await database.read(lambda tx: totals(tx)["mail sent"].amount) == 1


async def test_a_fault_in_early_settling_is_logged_and_repeats_nothing(two_unsettled, hub, relay, monkeypatch, caplog):
    await hub.users(*(f"r{n}" for n in range(12)), stars=[APOLLO])
    await hub.publish(APOLLO)

    async def fail_once(work):
        monkeypatch.delattr(hub.parts.database.settling, "write")
        raise RuntimeError

    monkeypatch.setattr(hub.parts.database.settling, "write", fail_once)
    await hub.work()

    assert "could not be settled early" in caplog.text
    assert len(relay.mails) == len(await hub.items("/deliveries?state=sent")) == 12
