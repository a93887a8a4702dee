"""Digests that fall due at one instant take turns between brands."""

from collections import Counter

import pytest

from subscriptions.notifications.digests import loading

NIGHT = {"from": "11:00", "to": "13:00"}


@pytest.mark.parametrize("settings", [{"email_frequency": "hourly"}, {"quiet_hours": NIGHT}])
async def test_a_small_brand_does_not_wait_for_all_of_a_large_one(hub, relay, post, at, titles, settings):
    await hub.start(STARFEED_MAIL_RATE="10/hour")
    for key, readers in (("large/1", 15), ("large/2", 15), ("small/1", 5)):
        name = key.partition("/")[0]
        await hub.entity(f"tenant/{name}", visibility="public", brand={"name": name})
        await hub.entity(key, parent=f"tenant/{name}")
        await hub.users(*(f"{key.replace('/', '-')}-{n}" for n in range(readers)), stars=[key], **settings)
        await post(f"{key} one", sender=key)
        await post(f"{key} two", sender=key)
    assert "13:00:00.000Z" in (await hub.why("small/1 two", "small-1-4"))["detail"]
    await at("2036-01-02T13:00:01")

    assert Counter(mail.to.partition("-")[0] for mail in relay.mails) == {"large": 5, "small": 5}
    assert {len(titles(mail)) for mail in relay.mails} == {2}


async def test_it_does_not_wait_either_where_a_claim_has_room_for_few_digests(hub, relay, post, at, monkeypatch):
    monkeypatch.setattr(loading, "_A_PORTION", 1)
    for name, readers in (("large", 40), ("small", 2)):
        await hub.entity(f"tenant/{name}", visibility="public", brand={"name": name})
        await hub.users(*(f"{name}-{n}" for n in range(readers)), stars=[f"tenant/{name}"], email_frequency="hourly")
        await post(name, sender=f"tenant/{name}")
    await at("2036-01-02T13:00:01")

    assert len(relay.mails) == 42
    assert {"small-0", "small-1"} < {mail.to.partition("@")[0] for mail in relay.mails[:20]}
