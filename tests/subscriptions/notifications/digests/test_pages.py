"""A large digest is read a page at a time, and says the same as if it were read whole."""

import random
import re

import pytest

from hub_core.clock import DAY, rfc3339
from subscriptions.notifications import event_views
from subscriptions.notifications.digests import loading

APOLLO, GEMINI = "project/apollo", "project/gemini"
PAGE = 7


@pytest.fixture
def loaded(monkeypatch):
    """Switches to short pages when called. Answers the growing list of how many events were loaded at once."""

    def switch():
        sizes, load = [], event_views.load_events
        monkeypatch.setattr(loading, "_A_PORTION", PAGE)
        monkeypatch.setattr(loading, "_A_PAGE", PAGE)
        monkeypatch.setattr(event_views, "load_events", lambda tx, seqs: sizes.append(len(seqs)) or load(tx, seqs))
        return sizes

    return switch


async def test_a_burst_names_and_counts_what_it_does_not_show(hub, relay, post, loaded, subjects, titles):
    await hub.users("ann", stars=[APOLLO], email_delay="PT5M")
    for name in ("Bob", "Cat", "Dan"):
        await hub.users(name.lower(), name=name)
        await post(*(f"{name} {n}" for n in range(60)), actor=name.lower(), update_type="commented")
    sizes = loaded()
    await hub.work(after=300)

    assert subjects()[0].startswith("Bob and 2 others commented on")
    assert titles(relay.mails[0]) == [f"Dan {n}" for n in range(10, 60)]
    assert "And 130 more" in relay.mails[0].part()
    assert max(sizes[:-1]) == PAGE
    assert sizes[-1] < 60


@pytest.mark.parametrize("seed", range(2))
async def test_pages_change_nothing(hub, relay, loaded, titles, seed):
    dice = random.Random(seed)
    await hub.entity(GEMINI, visibility="public", brand={"name": "Gemini"})
    await hub.users("ann", stars=[APOLLO, GEMINI], email_frequency="daily")
    await hub.users("bob", stars=[APOLLO, GEMINI], email_frequency="weekly")
    events = [
        {"title": str(n), "sender": dice.choice([APOLLO, APOLLO, GEMINI])}
        | ({"receivers": ["user/ann", "user/bob"]} if dice.random() < 0.1 + seed / 2 else {})
        | ({"expires_at": rfc3339(hub.clock.now() + 60)} if dice.random() < 0.1 else {})
        for n in range(150)
    ]
    await hub.call("POST", "/events", events)
    await hub.work()

    async def told(user):
        mails = [mail for mail in relay.mails if mail.to.startswith(user)]
        records = await hub.items(f"/deliveries?user={user}&count=200")
        fates = {each["event"]: (each["state"], each["reason"]) for each in records if each["event"]}
        return [(titles(mail), re.findall(r"\d+ more", mail.part())) for mail in mails], fates

    await hub.work(after=DAY)
    assert set(relay.readers()) == {"ann"}
    loaded()
    await hub.work(after=7 * DAY)
    assert await told("bob") == await told("ann")
    assert {state for state, _ in (await told("bob"))[1].values()} == {"sent", "skipped"}
