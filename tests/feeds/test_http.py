"""Feeds skip aiohttp's `Response`. These tests read the bytes, so they fail if aiohttp changes under that."""

import asyncio
import http.client
from io import BytesIO

import pytest
from aiohttp import web

from tests.support.client import KEY

FEED = "/subscribe/project/apollo"


async def exchange(hub, *requests):
    """Sends them without waiting, and answers all that comes until the hub hangs up."""
    reader, writer = await asyncio.open_connection("127.0.0.1", hub.env["PORT"])
    writer.write("".join(requests).encode())
    async with asyncio.timeout(10):
        received = await reader.read()
    writer.close()
    return BytesIO(received)


def next_head(stream):
    return int(stream.readline().split()[1]), http.client.parse_headers(stream)


def request(method, *headers, version="1.1", path=FEED):
    return "\r\n".join([f"{method} {path} HTTP/{version}", "Host: hub", *headers, "", ""])


async def test_head_and_not_modified_leave_the_connection_in_step(hub):
    await hub.publish("project/apollo", title="Gö")
    usual = await hub.get(FEED)
    unchanged = request("GET", f"If-None-Match: {usual.headers['ETag']}")

    stream = await exchange(hub, request("HEAD"), unchanged, request("HEAD"), request("GET", "Connection: close"))

    heads = [next_head(stream) for _ in range(4)]
    size = str(len(usual.body))
    assert [(status, h["Content-Length"]) for status, h in heads] == [
        (200, size),
        (304, None),
        (200, size),
        (200, size),
    ]
    assert {headers["ETag"] for _, headers in heads} == {usual.headers["ETag"]}
    assert all(headers["Date"].endswith(" GMT") for _, headers in heads)
    assert stream.read() == usual.body


async def test_an_old_client_keeps_the_connection_only_if_it_asks(hub):
    asking, silent = request("HEAD", "Connection: keep-alive", version="1.0"), request("HEAD", version="1.0")

    stream = await exchange(hub, asking, silent)

    assert [next_head(stream)[1]["Connection"] for _ in range(2)] == ["keep-alive", "close"]


async def test_a_client_that_waits_for_continue_gets_it_every_time(hub):
    for _ in range(2):
        async with asyncio.timeout(10):
            assert (await hub.api("POST", "/events", {"sender": "project/apollo"}, expect100=True)).status == 202


@pytest.mark.parametrize(("key", "body", "status"), [("wrong", {"sender": "a/b"}, 401), (KEY, {"sender": 7}, 422)])
async def test_a_request_is_checked_though_the_one_before_it_passed(hub, key, body, status):
    await hub.publish("project/apollo")

    reply = await hub.api("POST", "/events", body, key=key)

    assert (reply.status, reply.json["status"]) == (status, status)
    assert (await hub.api("PUT", "/events", body)).status == 405


async def test_only_a_get_of_a_cached_feed_passes_the_router_by(hub, monkeypatch):
    await hub.users("ann", memberships=["team/red"])
    path = f"/subscribe/team/red?token={await hub.token('ann')}"
    body = (await hub.get(path)).body
    routed, resolve = [], web.UrlDispatcher.resolve
    monkeypatch.setattr(web.UrlDispatcher, "resolve", lambda *args: routed.append(args[1].method) or resolve(*args))

    assert (await hub.get(path)).body == body
    assert (await hub.request("PUT", path)).status == 405
    await hub.call("DELETE", "/users/ann/links")
    refusals = [await hub.get(path), await hub.get(path)]

    assert routed == ["PUT", "DELETE", "GET"]
    assert [(reply.status, reply.json) for reply in refusals] == [(404, refusals[1].json)] * 2


async def test_a_cached_feed_that_fails_is_logged_without_its_token(hub, monkeypatch, caplog):
    await hub.users("ann")
    path = f"/subscribe/user/ann?token={(token := await hub.token('ann'))}"
    await hub.get(path)
    monkeypatch.setattr(hub.parts.watch, "current", lambda: 1 / 0)

    assert (await hub.get(path)).json["code"] == "internal_error"
    assert "GET /subscribe/{key" in caplog.text
    assert token not in caplog.text
    caplog.clear()
