"""PostgreSQL plans from statistics, which can lead it to read a whole table for a few rows."""

import pytest
from sqlalchemy import text

from feeds.listing import list_items
from hub.cleanup.subtrees import _delete_leaves, begin_deletion, has_unfinished_deletions
from hub.events.fanout import _step
from hub_core.auth.user_tokens import generations_of
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree, id_of_user
from hub_core.paging import Window
from tests.support.hubs import InProcessHub

ROWS_READ = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = '{}'"
FOLLOWS_READ, ENTITIES_READ, EVENTS_READ = (text(ROWS_READ.format(each)) for each in ("follows", "entities", "events"))
ITEMS_READ = text(ROWS_READ.format("feed_items"))


async def stop_autovacuum(hub):
    for table in ("entities", "events", "feed_items"):
        await hub.parts.database.write(Tx.execute, text(f"ALTER TABLE {table} SET (autovacuum_enabled = false)"))


async def test_events_that_no_one_follows_do_not_read_the_followers_of_another_entity(env, servers):
    def rows_read(tx):
        before = tx.scalar(FOLLOWS_READ)
        _step(tx, ())
        return tx.scalar(FOLLOWS_READ) - before

    hub = await InProcessHub(env | servers).start()
    try:
        await hub.users(*(f"reader{n}" for n in range(2000)), stars=["project/popular"])
        await hub.parts.database.write(Tx.execute, text("ANALYZE"))
        await hub.call("POST", "/events", [{"sender": f"document/{n}"} for n in range(50)])

        assert await hub.parts.database.write(rows_read) <= 50
    finally:
        await hub.stop()


async def test_the_ancestors_of_many_entities_are_found_without_reading_all_the_others(env, servers):
    def rows_read(tx):
        before = tx.scalar(ENTITIES_READ)
        Tree(tx).load_keys(f"topic/{n}" for n in range(20))
        return tx.scalar(ENTITIES_READ) - before

    hub = await InProcessHub(env | servers).start()
    try:
        for first in range(0, 5000, 1000):
            topics = [{"key": f"topic/{n}", "parent": "project/big"} for n in range(first, first + 1000)]
            await hub.call("POST", "/events", [{"sender": each} for each in topics])
        await hub.parts.database.write(Tx.execute, text("ANALYZE"))

        assert await hub.parts.database.read(rows_read) <= 100
    finally:
        await hub.stop()


async def test_a_page_of_a_feed_that_has_outgrown_the_statistics_does_not_read_the_whole_feed(env, servers):
    def rows_read(tx):
        before = tx.scalar(EVENTS_READ)
        assert len(list_items(tx, "project/big", Window(20)).items) == 20
        return tx.scalar(EVENTS_READ) - before

    hub = await InProcessHub(env | servers).start()
    try:
        await stop_autovacuum(hub)
        for _ in range(5):
            await hub.call("POST", "/events", [{"sender": "project/big"}] * 1000)

        assert await hub.parts.database.read(rows_read) <= 100
    finally:
        await hub.stop()


@pytest.fixture
async def never_analyzed(env, servers):
    hub = await InProcessHub(env | servers).start()
    try:
        await stop_autovacuum(hub)
        for first in range(0, 20_000, 1000):
            topics = [{"key": f"topic/{n}", "parent": "project/big"} for n in range(first, first + 1000)]
            await hub.call("POST", "/events", [{"sender": each} for each in topics])
        yield hub
    finally:
        await hub.stop()


async def test_without_statistics_a_deletion_is_looked_for_and_taken_a_step_in_few_rows(never_analyzed):
    def rows_read(tx, work):
        before = [tx.scalar(each) for each in (ENTITIES_READ, EVENTS_READ, ITEMS_READ)]
        work(tx)
        return sum(tx.scalar(each) for each in (ENTITIES_READ, EVENTS_READ, ITEMS_READ)) - sum(before)

    def delete_some(tx):
        _delete_leaves(tx, [Tree(tx).follow(f"topic/{n}").id for n in range(10)])

    database = never_analyzed.parts.database
    await never_analyzed.users("ann")
    ann = await database.read(id_of_user, "ann")
    assert await database.read(rows_read, has_unfinished_deletions) <= 10
    assert await database.read(rows_read, lambda tx: generations_of(tx, [ann])) <= 10
    await database.write(begin_deletion, "project/big", True)
    assert await database.write(rows_read, delete_some) <= 500
