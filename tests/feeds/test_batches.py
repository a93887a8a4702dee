"""Feeds that miss the cache together share their statements, and each reader still gets only their own."""

import gc
import tracemalloc
from random import Random
from unittest.mock import Mock

import pytest
from sqlalchemy import event

from feeds import entries, recent
from feeds.rendering import FeedRequest, Renderer
from feeds.tables import events, feed_items
from hub_core.db.counters import read_counters
from subscriptions.inbox.feed_access import open_feeds

TEAMS = ["team/red", "team/blue", "team/green"]
USERS = ["ann", "bob", "cy", "di"]


def new_renderer(hub):
    return Renderer(hub.parts.links, hub.parts.signer, open_feeds)


async def bodies(hub, requests, renderer=None):
    def read(tx):
        rendered = (renderer or new_renderer(hub)).render(tx, requests, read_counters(tx))
        return {request: each.body for request, each in rendered.items()}

    return await hub.parts.database.read(read)


@pytest.mark.parametrize("seed", range(2))
async def test_feeds_that_are_read_together_equal_those_read_alone(hub, seed):
    random = Random(seed)
    await hub.entity("org/acme", visibility="public")
    for team, exposure in zip(TEAMS, ["kind", "title", "none"], strict=True):
        await hub.entity(team, parent="org/acme", visibility="private", exposure=exposure)
    for user, teams, locale in zip(USERS, [TEAMS, TEAMS, TEAMS[:1], []], ["en", "de", "en", "en"], strict=True):
        await hub.users(user, memberships=teams, stars=["org/acme"], locale=locale, email_frequency="off")
    posted = [
        {
            "id": f"e{n}",
            "sender": {"key": f"note/{n}", "parent": random.choice(["org/acme", *TEAMS])},
            "receivers": random.choice([[], [], [f"user/{random.choice(USERS)}"]]),
            "actor": random.choice(USERS),
        }
        for n in range(60)
    ]
    await hub.call("POST", "/events", posted)
    await hub.work()
    for each in random.sample(posted, 4):
        await hub.call("DELETE", f"/events/{each['id']}")
    tokens = {user: await hub.token(user) for user in USERS} | {"nobody": None, "forger": "1.0.0." + "x" * 24}
    requests = [
        FeedRequest(key, random.choice(["atom", "atom", "rss", "json"]), token, before)
        for user, token in tokens.items()
        for key in ["org/acme", TEAMS[1], f"user/{user}"]
        for before in (None, 30)
    ]

    alone = {}
    for request in requests:
        alone |= await bodies(hub, [request])
    assert 20 < len(alone) < len(requests)
    assert any(b"deleted-entry" in body for body in alone.values())
    assert await bodies(hub, requests) == alone
    renderer, in_turns = new_renderer(hub), {}
    for first in range(5):
        in_turns |= await bodies(hub, requests[first::5], renderer)
    assert in_turns == alone


async def test_readers_of_the_same_events_share_no_name_that_only_one_may_see(hub):
    await hub.entity("org/acme", visibility="public")
    await hub.entity("note/a", title="Merger", visibility="private")
    await hub.users("ann", memberships=["note/a"])
    await hub.users("bob")
    await hub.publish("note/a", receivers=["org/acme", "user/bob"])
    ann, bob = [FeedRequest("org/acme", token=await hub.token(user)) for user in ("ann", "bob")]

    found = await bodies(hub, [ann, bob])
    assert (b"Merger" in found[ann], b"Merger" in found[bob]) == (True, False)


async def test_more_feeds_take_no_more_statements(hub):
    keys = [f"team/{n}" for n in range(8)]
    await hub.call("POST", "/events", [{"sender": key, "actor": "ann"} for key in keys * 25])
    await hub.call("POST", "/users", [{"id": f"u{n}", "memberships": [key]} for n, key in enumerate(keys)])
    await hub.call("DELETE", f"/events/{await hub.publish('team/other')}")
    requests = [FeedRequest(key, token=await hub.token(f"u{n}")) for n, key in enumerate(keys)]
    statements, counts = [], []
    event.listen(hub.parts.database.engine, "before_cursor_execute", lambda *_: statements.append(1))

    for some in (requests[:2], requests):
        statements.clear()
        assert [body.count(b"<entry") for body in (await bodies(hub, some)).values()] == [20] * len(some)
        counts.append(len(statements))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(("room", "made"), [(2**20, 1), (100, 2)])
async def test_the_next_reader_gets_the_entries_that_were_made_if_there_was_room(hub, monkeypatch, room, made):
    await hub.users("ann", "bob", memberships=["team/red"])
    await hub.publish("team/red")
    monkeypatch.setattr(recent, "_MAX_BYTES", room)
    monkeypatch.setattr(entries, "_entries", make := Mock(wraps=entries._entries))
    for token in [await hub.token(user) for user in ("ann", "bob")]:
        assert await hub.titles("team/red", token=token) == ["team/red was modified"]
    assert make.call_count == made


async def memory_kept_after(hub, requests):
    """With what the renderer itself counted."""
    renderer = new_renderer(hub)
    tracemalloc.start()
    try:
        await bodies(hub, requests, renderer)
        counted = renderer._recent._bytes if renderer._recent else 0
        gc.collect()
        before, renderer._recent = tracemalloc.get_traced_memory()[0], None
        return before - tracemalloc.get_traced_memory()[0], counted
    finally:
        tracemalloc.stop()


async def test_what_is_kept_for_the_next_reader_stays_within_its_room(hub, monkeypatch):
    await hub.entity("org/acme", visibility="public")
    # In a Python string, one emoji makes every character take four bytes.
    await hub.call("POST", "/events", [{"sender": "org/acme", "title": "Done 🎉", "summary": "x" * 400}] * 20)
    requests = [FeedRequest("org/acme")]
    kept, counted = await memory_kept_after(hub, requests)
    assert counted / 2 < kept < counted * 1.25

    monkeypatch.setattr(recent, "_MAX_BYTES", counted // 2)
    kept, _ = await memory_kept_after(hub, requests)
    assert kept < counted // 2


async def test_a_personal_feed_passes_over_an_inbox_item_whose_event_was_just_collected(hub):
    await hub.users("ann", stars=["project/apollo"])
    await hub.call("POST", "/events", [{"sender": "project/apollo", "title": title} for title in ("Old", "New")])
    await hub.work()

    def collect_first(tx):
        seq = tx.scalar(events.delete().filter_by(title="Old").returning(events.c.seq))
        tx.execute(feed_items.delete().filter_by(event_seq=seq))

    await hub.parts.database.write(collect_first)
    requests = [FeedRequest("user/ann", token=await hub.token("ann")), FeedRequest("project/apollo")]
    assert [body.count(b"<entry") for body in (await bodies(hub, requests)).values()] == [1, 1]
