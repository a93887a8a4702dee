import json
import logging
import re

from prometheus_client.parser import text_string_to_metric_families

from hub.cli.logs import LogFormatter
from hub.events import fanout
from hub.operations.heartbeat import beat
from hub.operations.status import read_status
from hub_core.clock import DAY
from hub_core.outbox.pause import pause_after_restore
from tests.support.client import KEY
from tests.support.desk import Desk
from tests.support.hubs import InProcessHub
from tests.support.paths import ROOT
from tests.support.waiting import free_port

APOLLO = "project/apollo"


async def scrape(hub, key=KEY):
    reply = await hub.get("/metrics", headers={"Authorization": f"Bearer {key}"})
    assert reply.status == 200
    samples = (sample for family in text_string_to_metric_families(reply.text) for sample in family.samples)
    return {(sample.name, *sample.labels.values()): sample.value for sample in samples}


async def test_metrics_count_the_work_of_all_processes_and_never_fall(hub, env, relay):
    await hub.users("ann", "bob", "cat", stars=[APOLLO])
    relay.refuse = lambda address: "550 5.1.1 No such user" if address.startswith("cat") else None
    await hub.publish(APOLLO)
    assert (await scrape(hub))["starfeed_queue_due", "fan_out"] == 1
    await hub.work()
    other = await InProcessHub(env | {"PORT": str(free_port())}, hub.clock).start()
    try:
        await other.publish(APOLLO)
        await other.work(after=40 * DAY)
        await other.collect_garbage()
    finally:
        await other.stop()
    metrics = await scrape(hub)
    assert metrics["starfeed_events_total",] == 2
    outcomes = [metrics["starfeed_delivery_outcomes_total", "mail", state] for state in ("sent", "failed", "skipped")]
    assert outcomes == [4, 1, 1]


async def test_a_metrics_key_reads_metrics_and_nothing_else(hub):
    keys = {s: (await hub.call("POST", "/keys", {"name": s, "scope": s}))["key"] for s in ("metrics", "publish")}
    assert await scrape(hub, keys["metrics"])
    assert (await hub.api("POST", "/events", {"sender": APOLLO}, key=keys["metrics"])).status == 403
    assert (await hub.api("GET", "/status", key=keys["metrics"])).status == 403
    assert (await hub.get("/metrics", headers={"Authorization": f"Bearer {keys['publish']}"})).status == 403
    assert (await hub.get("/metrics")).status == 401


async def test_mail_behind_a_quota_shows_and_is_no_problem(hub):
    await hub.start(STARFEED_MAIL_RATE="2/day")
    await hub.users("ann", "bob", "cat", stars=[APOLLO])
    await hub.publish(APOLLO)
    await hub.work()
    await hub.work(after=3600)
    status = await hub.call("GET", "/status")
    assert (status["problems"], status["mail_held_by"], status["queues"]["mail"]["due"]) == ([], "rate_limited", 1)
    assert status["queues"]["mail"]["oldest_seconds"] >= 3600
    assert status["quotas"] == [{"limit": "2/day", "allowed": 2, "used": 2}]

    alerts = (ROOT / "deploy/alerts.yml").read_text()
    assert set(re.findall(r"starfeed_\w+", alerts)) <= {name for name, *_ in await scrape(hub)}


async def test_readiness_notices_a_worker_that_has_stopped_or_left_work(hub):
    await hub.work()
    assert (await hub.get("/readyz")).status == 200
    await hub.publish(APOLLO)
    hub.clock.advance(400)
    reply = await hub.get("/readyz")
    assert (reply.status, "No worker has been seen" in reply.text, "fan_out queue" in reply.text) == (503, True, True)
    assert (await hub.get("/readyz?only=database")).status == 200
    await hub.work()
    assert (await hub.get("/readyz")).status == 200


def test_the_log_shows_where_an_exception_came_from_but_not_what_it_quotes():
    secret = "token-" + "1234"
    try:
        int(secret)
    except ValueError as error:
        message = f"It failed\nfuture: {error!r}"
        record = logging.LogRecord("hub", logging.ERROR, "", 0, message, (), (ValueError, error, None))
    line = LogFormatter(as_json=True).format(record)
    assert json.loads(line)["exception"][0] == "builtins.ValueError"
    assert __file__ in line
    assert secret not in line + LogFormatter(as_json=False).format(record)


async def test_a_long_queue_of_tasks_that_moves_is_no_problem(hub):
    desk = Desk(hub)
    await desk.post("post_event", run_at=desk.at(-400))
    assert "tasks queue" in (await hub.get("/readyz")).text
    await hub.work()
    await desk.post("post_event", run_at=desk.at(-400))
    status = await hub.call("GET", "/status")
    assert (status["problems"], status["queues"]["tasks"]["due"]) == ([], 1)


async def test_a_long_fan_out_is_a_problem_only_once_it_stands_still(hub):
    await hub.call("POST", "/events", [{"sender": APOLLO}] * 1000)
    hub.clock.advance(400)
    await hub.parts.database.write(fanout._step, ())
    for is_stuck in (False, True):
        await hub.parts.database.write(beat)
        status = await hub.call("GET", "/status")
        assert (bool(status["problems"]), status["queues"]["fan_out"]["due"]) == (is_stuck, 500)
        hub.clock.advance(400)


async def test_the_status_does_not_read_through_tasks_that_are_not_due(hub):
    # It counts the steps of SQLite's virtual machine.
    await hub.start(DATABASE_URL=None)

    def steps_taken(tx):
        steps, connection = [], tx.connection.connection.driver_connection
        connection.set_progress_handler(lambda: steps.append(1), 10)
        read_status(tx, ())
        connection.set_progress_handler(None, 0)
        return len(steps)

    costs = []
    for count in (100, 1000):
        await hub.call("POST", "/events", [{"sender": APOLLO, "publish_at": Desk(hub).at(DAY)}] * count)
        costs.append(await hub.parts.database.read(steps_taken))
    assert costs[1] < 1.5 * costs[0]


async def test_the_relays_trouble_shows_everywhere_while_it_lasts(hub, relay):
    relay.refuse = lambda address: "550 relay not permitted"
    await hub.users("ann", stars=[APOLLO])
    await hub.publish(APOLLO)
    await hub.work()
    metrics = await scrape(hub)
    assert (metrics["starfeed_problems",], metrics["starfeed_mail_held", "relay_trouble"]) == (1, 1)

    relay.refuse = lambda address: None
    await hub.work(after=26)
    metrics = await scrape(hub)
    assert (metrics["starfeed_problems",], ("starfeed_mail_held", "relay_trouble") in metrics) == (0, False)


async def test_a_stall_is_told_from_the_relays_trouble_while_mail_is_paused(hub, relay):
    async def kinds():
        return {key[1] for key, count in (await scrape(hub)).items() if key[0] == "starfeed_problems_by_kind" and count}

    relay.refuse = lambda address: "550 relay not permitted"
    await hub.users("ann", stars=[APOLLO])
    await hub.publish(APOLLO)
    await hub.work()
    await hub.parts.database.write(pause_after_restore)
    assert await kinds() == {"relay"}
    hub.clock.advance(70)
    assert await kinds() == {"relay", "stall"}
