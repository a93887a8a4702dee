"""A cached feed follows every change, whichever process made it."""

import pytest

from tests.support.hubs import InProcessHub
from tests.support.waiting import free_port

APOLLO = "project/apollo"


@pytest.fixture(params=["the same hub", "another hub"])
async def writer(request, hub):
    if request.param == "the same hub":
        yield hub
        return
    other = InProcessHub(hub.env | {"PORT": str(free_port())})
    try:
        yield await other.start()
    finally:
        await other.stop()


async def test_the_etag_changes_only_with_what_the_reader_sees(hub):
    path = f"/subscribe/{APOLLO}"
    etag = (await hub.get(path)).headers["ETag"]
    await hub.publish({"key": "note/hidden", "parent": APOLLO, "visibility": "private"})
    await hub.users("ann", memberships=[APOLLO])
    hub.clock.advance(60)

    for known in (etag, f"W/{etag}", f'"other", {etag}', "*"):
        reply = await hub.get(path, headers={"If-None-Match": known})
        assert (reply.status, reply.body, reply.headers["ETag"]) == (304, b"", etag)
    assert (await hub.request("HEAD", path)).headers["ETag"] == etag

    await hub.publish(APOLLO)
    assert (await hub.get(path, headers={"If-None-Match": etag})).status == 200


async def test_a_change_of_content_shows_on_the_next_read(hub, writer):
    assert await hub.titles(APOLLO) == []
    id = await writer.publish({"key": "note/a", "parent": APOLLO}, actor="ann")
    assert await hub.titles(APOLLO) == ["note/a was modified"]
    await writer.call("POST", "/rename", {"from": "note/a", "to": "note/b"})
    assert await hub.titles(APOLLO) == ["note/b was modified"]
    await writer.publish({"key": "note/b", "title": "Plan"}, receivers=["user/bob"], direct=True)
    assert await hub.titles(APOLLO) == ["Plan was modified"]
    await writer.users("ann", name="Ann")
    assert (await hub.feed(APOLLO)).entries[0].author == "Ann"
    await writer.call("DELETE", f"/events/{id}")
    assert await hub.titles(APOLLO) == []


async def test_a_change_of_access_shows_on_the_next_read(hub, writer):
    await writer.publish({"key": "note/a", "parent": "team/red"}, receivers=[APOLLO], title="Plan")
    await writer.users("ann")
    token = await writer.token("ann")
    for method, path, body, titles in [
        ("PUT", "/users/ann/memberships/team/red", {}, ["Plan"]),
        ("DELETE", "/users/ann/memberships/team/red", None, ["A note was modified"]),
        ("PUT", "/entities/team/red", {"exposure": "none"}, []),
        ("PUT", "/entities/note/a", {"parent": APOLLO}, ["Plan"]),
    ]:
        assert await hub.titles(APOLLO, token=token) != titles
        await writer.call(method, path, body)
        assert await hub.titles(APOLLO, token=token) == titles

    etag = (await hub.get(f"/subscribe/{APOLLO}")).headers["ETag"]
    await writer.entity(APOLLO, visibility="private")
    assert (await hub.get(f"/subscribe/{APOLLO}", headers={"If-None-Match": etag})).status == 404


async def test_a_personal_feed_follows_the_fan_out_and_its_token(hub, writer):
    await writer.users("ann", stars=[APOLLO])
    token = await writer.token("ann")
    await writer.publish(APOLLO, title="News")
    await hub.feed("user/ann", token=token)

    await writer.work()
    assert await hub.titles("user/ann", token=token) == ["News"]

    await writer.call("DELETE", "/users/ann/links")
    assert (await hub.get(f"/subscribe/user/ann?token={token}")).status == 404
