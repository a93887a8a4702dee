"""The console's pages and filters with a thousand deliveries on record, and with a million."""

import time
from functools import partial

from benchmarks.rig import Rig
from benchmarks.samples import APOLLO, public
from benchmarks.seeding import NUMBERS, add_bystanders, add_history, entity_id, fill, scalar
from benchmarks.sizes import ROUNDS, scaled
from benchmarks.timing import median_milliseconds

_FEW = 1000
# Of every ten rows, eight are mail, one is a push and one a webhook call. Only the oldest thousand have rare states,
# which is the worst case for a filter. Each event has a hundredth of the record.
_SEED = f"""{NUMBERS} INSERT INTO deliveries (channel, lane, priority, state, attempts, kind, destination, user_id,
    event_seq, webhook_id, subscription_id, feed_id, after_seq, through_seq, due_at, created_at, updated_at)
SELECT CASE i % 10 WHEN 0 THEN 'websub' WHEN 1 THEN 'webhook' ELSE 'mail' END, 'bulk', 2,
    CASE WHEN i <= {_FEW} AND i % 7 = 0 THEN 'failed' WHEN i <= {_FEW} AND i % 7 = 1 THEN 'skipped'
        WHEN i % 10 = 9 THEN 'queued' ELSE 'sent' END,
    1, 'event', 'someone@example.org',
    CASE WHEN i % 10 > 1 THEN :user + (i - 1) % :each END,
    CASE WHEN i % 10 > 0 THEN :event + (i - :start) / :each END,
    CASE WHEN i % 10 = 1 THEN 1 END,
    CASE WHEN i % 10 = 0 THEN 1 + i % :each END,
    CASE WHEN i % 10 = 0 THEN :feed END,
    CASE WHEN i % 10 = 0 THEN :event + (i - :start) / :each - 1 END,
    CASE WHEN i % 10 = 0 THEN :event + (i - :start) / :each END,
    CASE WHEN i % 10 = 9 AND (i > {_FEW} OR i % 7 > 1) THEN :now END, :now, :now FROM n"""
_PAGES = {
    "overview": "",
    "search": "/search?q=nobody@example.org",
    "person": "/user?id={user}",
    "newest event": "/event?id={newest}",
    "oldest event": "/event?id={oldest}",
    "event's failures": "/event?id={newest}&state=failed",
    "all": "/deliveries",
    "failed": "/deliveries?state=failed",
    "queued": "/deliveries?state=queued",
    "held": "/deliveries?state=held",
    "pushes": "/deliveries?channel=websub",
    "skipped calls": "/deliveries?channel=webhook&state=skipped",
    "webhook's failures": "/deliveries?webhook=1&state=failed",
    "person's failures": "/deliveries?user={user}&state=failed",
}


async def _time_pages(rig: Rig, cookie: dict[str, str], **names: str) -> list[float]:
    async def load(path: str) -> None:
        assert b"Sign out" in await rig.page("/admin" + path.format(**names), cookie)

    return [await median_milliseconds(partial(load, path), 2 * ROUNDS) for path in _PAGES.values()]


async def console_pages(rig: Rig) -> str:
    many = max(scaled(1_000_000), 2 * _FEW)
    each = max(many // 100, _FEW)
    await rig.api("POST", "/mail/pause")
    await add_history(rig, [{"sender": public(APOLLO), "title": "News"}], 2 + many // each)
    user, feed = await add_bystanders(rig, each) + 1, await entity_id(rig, APOLLO)
    cookie = await rig.sign_in_admin()

    costs, oldest = [], await scalar(rig, "SELECT id FROM events WHERE seq = 1")
    for after, count, event in ((0, _FEW, 1), (_FEW, many - _FEW, 2)):
        values = {"user": user, "feed": feed, "each": each, "event": event, "start": after + 1, "now": int(time.time())}
        await fill(rig, [_SEED], after, count, **values)
        newest = await scalar(rig, "SELECT id FROM events WHERE seq = (SELECT max(event_seq) FROM deliveries)")
        costs.append(await _time_pages(rig, cookie, user=f"seeded-{user + 1}", newest=newest, oldest=oldest))
    pairs = list(zip(_PAGES, *costs, strict=True))
    figures = ", ".join(f"{name} {few:.1f} to {lots:.1f} ms" for name, few, lots in pairs)
    return f"from {_FEW:,} to {many:,} deliveries, at worst {max(b / a for _, a, b in pairs):.1f}x: {figures}"


ALL = (console_pages,)
