"""A large deletion closes at once, goes on in short commits, and ends as a small one does."""

import pytest
from sqlalchemy import select

from feeds.tables import feed_items
from hub.cleanup import subtrees
from hub_core.db.transaction import Tx
from hub_core.entities.tables import IS_PRESENT, entities
from hub_core.entities.tree import Tree

SITE, TEAM = "site/main", "team/a"
TOPICS = [f"topic/{n}" for n in range(8)]
STEP = 3


@pytest.fixture
def env(env):
    return env | {"STARFEED_ALLOW_NETWORKS": "127.0.0.1/32"}


@pytest.fixture(autouse=True)
async def _site(hub, monkeypatch):
    monkeypatch.setattr(subtrees, "_ENTITIES_A_STEP", STEP)
    await hub.entity(SITE, visibility="public")
    await hub.entity(TEAM, parent=SITE, brand={"name": "Team"})
    await hub.users("ann", stars=[SITE])
    for key in TOPICS:
        await hub.entity(key, parent=TEAM)
        await hub.publish(key, title=key)


async def cut_off(hub, key=TEAM, how="erase"):
    assert await hub.parts.database.write(subtrees.begin_deletion, key, True, how)
    await hub.start()


async def present(hub):
    rows = await hub.parts.database.read(Tx.rows, select(entities.c.key, entities.c.last_key).where(IS_PRESENT))
    return {key or f"kept {last_key}" for key, last_key in rows} - {SITE, "user/ann", "project/apollo"}


async def test_no_commit_takes_many_and_the_answer_comes_at_the_end(hub, relay, monkeypatch):
    sizes, delete = [], subtrees.delete_entities
    monkeypatch.setattr(subtrees, "delete_entities", lambda tx, ids, kept: sizes.append(len(ids)) or delete(tx, ids))
    await hub.call("DELETE", f"/entities/{TEAM}?recursive=true")
    assert sizes == [3, 3, 2, 1]
    assert await present(hub) == set()
    await hub.work()
    assert not relay.mails


async def test_it_is_closed_at_once_and_a_worker_finishes_it(hub, relay, new_subscriber, monkeypatch):
    webhook = await new_subscriber()
    await hub.call("POST", "/webhooks", {"url": webhook.url})
    await hub.publish(TOPICS[0], title="direct", receivers=["user/ann"], direct=True)
    assert len(await hub.titles(SITE)) == 8
    await cut_off(hub)
    with monkeypatch.context() as patch:
        patch.setattr("hub.worker.jobs.has_unfinished_deletions", lambda tx: False)
        await hub.work()
    assert await present(hub) == {TEAM, *TOPICS}
    assert (await hub.titles(SITE), await hub.items("/users/ann/inbox")) == ([], [])
    assert (relay.mails, webhook.pushes) == ([], [])
    assert [(await hub.get(f"/subscribe/{key}")).status for key in (TEAM, TOPICS[0])] == [404, 404]

    await hub.work()
    assert await present(hub) == set()
    await hub.entity(TOPICS[0], visibility="public")
    assert await hub.titles(TOPICS[0]) == []


async def test_a_subscriber_above_gets_every_tombstone(hub, new_subscriber):
    subscriber = await new_subscriber()
    await hub.subscribe(hub.topic(SITE), subscriber.url)
    await cut_off(hub)
    await hub.work()
    await hub.work()
    assert sum(push.body.count(b"deleted-entry ") for push in subscriber.pushes) == 8


async def test_what_is_added_meanwhile_goes_and_what_is_moved_out_stays(hub, monkeypatch):
    """The app is refused such changes, but the steps must not count on that."""

    def move(tx, key, parent):
        tx.execute(entities.update().filter_by(key=key).values(parent_id=Tree(tx).follow(parent).id))

    await hub.entity("note/1")
    await cut_off(hub)
    database, read = hub.parts.database, hub.parts.database.read

    async def read_then_change(work, *args):
        found = await read(work, *args)
        if work is subtrees._left_below:
            monkeypatch.setattr(database, "read", read)
            await database.write(move, "note/1", TOPICS[0])
            await database.write(move, TOPICS[1], SITE)
        return found

    monkeypatch.setattr(database, "read", read_then_change)
    await hub.call("DELETE", f"/entities/{TEAM}?recursive=true")
    assert await present(hub) == {TOPICS[1]}


async def test_kept_events_stay_until_an_entity_above_is_erased(hub, relay):
    await hub.entity("user/bob", parent=TEAM)
    await hub.entity("note/1", parent="user/bob")
    await hub.call("DELETE", f"/entities/{TEAM}?recursive=true&keep_events=true")
    await hub.work()
    assert await present(hub) == {f"kept {key}" for key in (TEAM, *TOPICS)}
    assert (sorted(await hub.titles(SITE)), len(relay.mails)) == (TOPICS, 8)
    await hub.call("DELETE", f"/entities/{SITE}")
    assert (await present(hub), await hub.items("/users/ann/inbox")) == (set(), [])


@pytest.mark.parametrize("key", [TEAM, SITE])
async def test_a_later_wish_to_keep_events_does_not_undo_an_erasure(hub, key):
    await cut_off(hub)
    await hub.call("DELETE", f"/entities/{key}?recursive=true&keep_events=true")
    assert await present(hub) <= {f"kept {SITE}"}


async def test_the_last_commit_finds_no_long_feed_to_search(hub):
    await hub.publish(TEAM, title="Its own")
    team = await hub.parts.database.read(Tx.scalar, select(entities.c.id).filter_by(key=TEAM))
    await hub.call("DELETE", f"/entities/{TEAM}?recursive=true")
    assert len(await hub.parts.database.read(Tx.rows, select(feed_items).filter_by(receiver_id=team))) == 1
    assert await hub.titles(SITE) == []


@pytest.mark.parametrize("how", ["erase", "keep"])
async def test_a_step_that_another_process_has_taken_is_not_taken_again(hub, monkeypatch, how):
    await cut_off(hub, how=how)
    again = []
    ids = await hub.parts.database.read(Tx.column, select(entities.c.id).filter_by(key=TOPICS[0]))
    await hub.parts.database.write(subtrees._delete_leaves, ids)
    monkeypatch.setattr(subtrees, "delete_entities", lambda *_: again.append(True))
    await hub.parts.database.write(subtrees._delete_leaves, ids)
    assert not again
