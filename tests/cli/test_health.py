import json

from tests.support.waiting import free_port


async def test_status_exits_with_4_until_a_worker_has_run(hub, starfeed):
    assert "No worker" in await starfeed("status", status=4)
    await hub.publish("project/apollo")
    await hub.work()
    assert (await starfeed("status")).startswith("All is well.\nEvents: 1\n")


async def test_doctor_sends_a_test_mail(starfeed, relay):
    assert "lets Starfeed in" in await starfeed("doctor")
    assert not relay.mails
    await starfeed("doctor", "--send-to", "ann@example.org")
    assert [(mail.to, mail.message["Subject"]) for mail in relay.mails] == [
        ("ann@example.org", "A test mail from Starfeed")
    ]


async def test_doctor_names_each_part_that_fails(starfeed):
    closed = f"127.0.0.1:{free_port()}"
    addresses = {
        "DATABASE_URL": f"postgres://{closed}/a",
        "REDIS_URL": f"redis://{closed}",
        "SMTP_URL": f"smtp://{closed}",
    }
    findings = json.loads(await starfeed("doctor", "--json", status=4, **addresses))
    assert [each["detail"].partition(":")[0] for each in findings if each["verdict"] == "failed"] == list(addresses)
