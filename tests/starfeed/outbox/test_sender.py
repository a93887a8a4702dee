import asyncio
import json
import random
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest import mock

import pytest

from starfeed import Client, Refused, Unreachable
from starfeed.outbox.sender import CLAIM_SECONDS
from tests.support.waiting import free_port, until

APOLLO = "project/apollo"


def titles(hub, key=APOLLO):
    with suppress(Refused):
        return [item["title"] for item in hub.client.retrieve_feed(key)][::-1]
    return []


def add(app, *names):
    with app.transaction() as outbox:
        outbox.add_many({"sender": APOLLO, "title": name} for name in names)


def through(hub, proxy):
    """A client whose requests go to `proxy`, with a function that sends them on."""
    client = Client(hub.url, hub.key)
    client.transport = mock.Mock()
    client.transport.request = lambda *request: proxy(request[2], lambda: hub.client.transport.request(*request))
    return client


def in_thread(app, work, *arguments):
    try:
        return work(*arguments)
    finally:
        app.end_thread()


def test_only_what_is_committed_is_sent_and_in_order(app, starfeed_hub):
    with suppress(ZeroDivisionError), app.transaction() as outbox:
        outbox.add_to_feed(APOLLO, title="Rolled back")
        raise ZeroDivisionError
    add(app, *(names := [str(number) for number in range(1200)]))
    with app.transaction() as outbox:
        last = outbox.add_to_feed(APOLLO, title="Last")
    assert titles(starfeed_hub) == []
    app.outbox.drain()
    assert titles(starfeed_hub) == [*names, "Last"]
    assert next(starfeed_hub.client.retrieve_feed(APOLLO))["event"] == last
    assert app.outbox._store.oldest(1) == []


def test_other_writes_keep_their_place_among_events(app, starfeed_hub):
    with app.transaction() as outbox:
        outbox.put_users([{"id": "ann", "email": "old@example.org"}])
        outbox.put_user("ann", email="ann@example.org")
        outbox.add_member(APOLLO, "ann")
        outbox.retract(outbox.add_to_feed(APOLLO, title="Retracted"))
        outbox.add_to_feed(APOLLO, title="Kept")
    starfeed_hub.outboxes.append(app.outbox)
    starfeed_hub.drain()
    assert [(mail.to, mail.subject) for mail in starfeed_hub.mail] == [("ann@example.org", "Kept")]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_low_id_that_commits_late_is_not_passed_over(app, starfeed_hub):
    with app.transaction() as outbox, ThreadPoolExecutor(1) as other:
        outbox.add_to_feed(APOLLO, title="Late")
        app.flush()
        other.submit(in_thread, app, lambda: (add(app, "Early"), app.outbox.drain())).result()
        assert titles(starfeed_hub) == ["Early"]
    app.outbox.drain()
    assert titles(starfeed_hub) == ["Early", "Late"]


def test_senders_that_compete_over_a_lossy_network_keep_the_order(app, starfeed_hub, monkeypatch):
    monkeypatch.setattr("starfeed.outbox.sender._TURN_SECONDS", 0.005)
    chance, sending = random.Random(1), threading.Lock()

    def lossy(_body, send):
        assert sending.acquire(blocking=False), "two are sending at once"
        try:
            if chance.random() < 0.2:
                raise Unreachable("the request was lost")
            send()
            if chance.random() < 0.2:
                raise Unreachable("the answer was lost")
        finally:
            sending.release()

    def drain():
        while True:
            with suppress(Unreachable):
                return app.outbox.drain()

    with app.transaction() as outbox:
        for number in range(15):
            outbox.add_to_feed(APOLLO, title=str(number))
            outbox.put_user("ann", name=str(number))
    app.use(through(starfeed_hub, lossy))
    with ThreadPoolExecutor(3) as senders:
        for each in [senders.submit(in_thread, app, drain) for _ in range(3)]:
            each.result()
    assert titles(starfeed_hub) == [str(number) for number in range(15)]
    assert starfeed_hub.client.get_user("ann")["name"] == "14"


def test_a_dead_senders_claim_runs_out(app, starfeed_hub):
    add(app, "Kept")
    now, store = int(time.time()), app.outbox._store
    assert store.claim(store.oldest(1)[0].id, now, now + CLAIM_SECONDS)
    with mock.patch("starfeed.outbox.sender.time", time=mock.Mock(side_effect=[now, now + CLAIM_SECONDS])) as clock:
        app.outbox.drain()
    assert (clock.sleep.call_count, titles(starfeed_hub)) == (1, ["Kept"])


def test_what_the_hub_refuses_is_set_aside_and_blocks_nothing(app, starfeed_hub):
    with app.transaction() as outbox:
        outbox.add_to_feed(APOLLO, title="First", id="taken")
        outbox.add_to_feed("no-kind")
        outbox.add_to_feed(APOLLO, title="Another", id="taken")
        outbox.add_many([{"sender": APOLLO, "odd\0field": 1}])
        outbox.add_to_feed(APOLLO, payload="x" * 9 * 2**20)
        outbox.put_user("ann", email="no address")
        outbox.retract("unknown")
        outbox.add_to_feed(APOLLO, title="Last")
    app.outbox.drain()
    assert titles(starfeed_hub) == ["First", "Last"]
    *events, user, retraction = app.outbox.refused()
    assert [row.refusal.partition(":")[0] for row in (*events, user)] == ["sender", "id", "oddfield", "body", "email"]

    starfeed_hub.client.add_to_feed(APOLLO, id="unknown")
    app.outbox.retry(retraction.id)
    app.outbox.discard(user.id)
    app.outbox.drain()
    assert (titles(starfeed_hub), app.outbox.refused()) == (["First", "Last"], events)
    with pytest.raises(LookupError):
        app.outbox.discard(user.id)


def test_a_proxys_limit_splits_the_batch(app, starfeed_hub):
    def small(body, send):
        if len(body) > 300:
            raise Refused(413, {})
        return send()

    add(app, *"abcde", "x" * 300, *"fgh")
    app.use(through(starfeed_hub, small))
    app.outbox.drain()
    assert titles(starfeed_hub) == list("abcdefgh")
    assert [json.loads(row.body)["title"] for row in app.outbox.refused()] == ["x" * 300]


def test_trouble_with_the_hub_the_key_or_the_address_sets_nothing_aside(app, starfeed_hub):
    hub = starfeed_hub
    metrics_key = hub.client.call("POST", "/keys", {"name": "metrics", "scope": "metrics"})["key"]
    clients = [
        Client(f"http://127.0.0.1:{free_port()}", hub.key),
        Client(hub.url, "wrong"),
        Client(hub.url, metrics_key),
        Client(f"{hub.url}/api/v1", hub.key),
        *(through(hub, mock.Mock(side_effect=error)) for error in (Unreachable("500"), Refused(429, {}))),
        through(hub, mock.Mock(side_effect=Refused(503, {"code": "being_deleted", "index": 0}))),
    ]
    for write in (lambda outbox: outbox.add_to_feed(APOLLO, title="Kept"), lambda outbox: outbox.put_user("ann")):
        with app.transaction() as outbox:
            write(outbox)
        for client in clients:
            app.use(client)
            with client, pytest.raises((Refused, Unreachable)):
                app.outbox.drain()
        app.use(hub.client)
        app.outbox.drain()
    assert (titles(hub), hub.client.get_user("ann")["id"], app.outbox.refused()) == (["Kept"], "ann", [])


def test_a_write_that_the_key_may_not_make_blocks_no_event(app, starfeed_hub):
    hub = starfeed_hub
    with app.transaction() as outbox:
        outbox.put_user("ann", name="Ann")
        outbox.add_to_feed(APOLLO, title="Sent")
    with Client(hub.url, hub.client.call("POST", "/keys", {"name": "app", "scope": "publish"})["key"]) as publisher:
        app.use(publisher)
        app.outbox.drain()
    [row] = app.outbox.refused()
    assert (titles(hub), row.refusal) == (["Sent"], "Authorization: a publish key can only post events")

    app.use(hub.client)
    app.outbox.retry(row.id)
    app.outbox.drain()
    assert hub.client.get_user("ann")["name"] == "Ann"


def test_an_id_too_long_for_a_request_line_blocks_no_event(app, starfeed_hub):
    with app.transaction() as outbox:
        outbox.put_user("x" * 100_000)
        outbox.add_to_feed(APOLLO, title="Sent")
    app.outbox.drain()
    assert (titles(starfeed_hub), [row.method for row in app.outbox.refused()]) == (["Sent"], ["PUT"])


async def test_commits_go_on_while_the_hub_hangs_and_the_thread_sends_them_later(app, starfeed_hub):
    with socket.create_server(("127.0.0.1", free_port())) as silent:
        silent.settimeout(20)
        app_client = Client(f"http://127.0.0.1:{silent.getsockname()[1]}", "key")
        app.use(app_client, background=True)
        await asyncio.to_thread(in_thread, app, add, app, "First")
        connection, _ = silent.accept()
        with connection:
            await asyncio.to_thread(in_thread, app, add, app, "Second")
            assert connection.recv(4) == b"POST"
            app.use(starfeed_hub.client, background=True)
    await until(lambda: titles(starfeed_hub) == ["First", "Second"])


def test_a_process_that_ends_sends_what_it_has_committed(app, starfeed_hub, monkeypatch):
    monkeypatch.setattr("starfeed.outbox.background._EXIT_SECONDS", 20)
    app.use(starfeed_hub.client, background=True)
    add(app, "From a script")
    app.outbox.background.stop()
    assert titles(starfeed_hub) == ["From a script"]


def test_a_replacement_leaves_room_for_what_it_removes(app, starfeed_hub):
    for kind in ("old", "new"):
        keys = [f"{kind}/{number}" for number in range(1000)]
        with app.transaction() as outbox:
            outbox.put_users([{"id": f"user{number}", "stars": keys} for number in range(13)], replace=True)
    app.outbox.drain()
    assert app.outbox.refused() == []
    assert starfeed_hub.client.call("GET", "/users/user12/stars")["items"][0]["entity"] == "new/999"
