"""Starts, renews and ends subscriptions, and opens a push for each that has fallen behind its feed."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Insert, bindparam, exists, func, literal, select

from feeds.tables import feed_items
from hub.websub.tables import RELAYED, relayed_topics, subscribed_feeds, subscriptions, verifications
from hub_core.db.counters import advance
from hub_core.db.deletion import Going, deletion_hook
from hub_core.db.one_of import one_of
from hub_core.db.schema import Instant
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tables import entities
from hub_core.job_names import PUSH, VERIFY
from hub_core.outbox.deliveries import IS_UNCLAIMED, IS_WAITING, deliveries
from subscriptions.inbox.tables import inbox_items

CHANNEL = "websub"
_s = subscriptions.c
_NOW = bindparam("now", type_=Instant)


class Start(NamedTuple):
    """What a subscription is to, and the position from which it hears."""

    feed_id: int
    format: str
    token: str | None
    position: int


def _opening(which: ColumnElement[bool]) -> Insert:
    values: dict[str, ColumnElement[Any]] = {
        "channel": literal(CHANNEL),
        "priority": literal(0),
        "state": literal("queued"),
        "lane": _s.origin,
        "destination": _s.callback,
        "subscription_id": _s.id,
        "feed_id": _s.feed_id,
        "after_seq": _s.cursor,
        **dict.fromkeys(("due_at", "created_at", "updated_at"), _NOW),
    }
    behind = (
        select(*(value.label(name) for name, value in values.items()))
        .join_from(subscriptions, subscribed_feeds, subscribed_feeds.c.feed_id == _s.feed_id)
        .where(which, _s.expires_at > _NOW, _s.cursor < subscribed_feeds.c.changed_seq)
        .where(~exists().where(deliveries.c.subscription_id == _s.id, IS_WAITING))
    )
    return deliveries.insert().from_select(list(values), behind)


_OPEN_FOR_FEEDS = _opening(one_of(_s.feed_id, "ids"))
_OPEN_FOR_SUBSCRIPTIONS = _opening(one_of(_s.id, "ids"))
_SUBSCRIBED = select(subscribed_feeds.c.feed_id).where(one_of(subscribed_feeds.c.feed_id, "ids"))
_NOTE_CHANGE = (
    subscribed_feeds.update()
    .where(subscribed_feeds.c.feed_id == bindparam("feed"), subscribed_feeds.c.changed_seq < bindparam("seq"))
    .values(changed_seq=bindparam("seq"))
)
_IS_SAME = _s.identity == bindparam("same")
_LIVE = select(_s.id).where(_IS_SAME, _s.expires_at > _NOW)
_RENEW = subscriptions.update().where(_IS_SAME, _s.feed_id == bindparam("feed"), _s.expires_at > _NOW).returning(_s.id)
_REMOVE = subscriptions.delete().where(_IS_SAME)
_ADD = subscriptions.insert().returning(_s.id)
_HURRY = deliveries.update().where(deliveries.c.subscription_id == bindparam("subscription"), IS_UNCLAIMED)


def announce(tx: Tx, changes: Mapping[int, int]) -> None:
    """Feeds changed, each at the position given."""
    if changes and (feed_ids := tx.column(_SUBSCRIBED, ids=changes)):
        tx.execute_many(_NOTE_CHANGE, [{"feed": id, "seq": changes[id]} for id in feed_ids])
        tx.send(_OPEN_FOR_FEEDS, ids=feed_ids, now=tx.now)
        tx.wake(PUSH)


def catch_up(tx: Tx, subscription_ids: Collection[int]) -> None:
    if subscription_ids:
        tx.send(_OPEN_FOR_SUBSCRIPTIONS, ids=subscription_ids, now=tx.now)


def is_subscribed(tx: Tx, identity: str) -> bool:
    return tx.row(_LIVE, same=identity, now=tx.now) is not None


def subscribe(tx: Tx, request: Row, start: Start) -> None:
    """A renewal keeps its cursor, and so misses nothing."""
    feed_id, format, token, position = start
    terms = {
        # A renewal may spell them otherwise.
        "topic": request.topic,
        "callback": request.callback,
        "secret": request.secret,
        "is_legacy": request.is_legacy,
        "expires_at": tx.now + request.lease_seconds,
    }
    if id := tx.scalar(_RENEW, same=request.identity, feed=feed_id, now=tx.now, **terms):
        # The subscriber is evidently back, so a push that is backing off need not wait.
        tx.execute(_HURRY, subscription=id, due_at=tx.now)
        advance(tx, "audience")
    else:
        tx.execute(_REMOVE, same=request.identity)
        place = {"identity": request.identity, "host": request.host, "origin": request.lane}
        place |= {"feed_id": feed_id, "format": format, "token": token}
        id = tx.scalar(_ADD, **place, **terms, cursor=position)
        if not tx.column(_SUBSCRIBED, ids=[feed_id]):
            tx.insert(subscribed_feeds, [{"feed_id": feed_id, "changed_seq": _latest_position(tx, start)}])
    catch_up(tx, [id])
    tx.wake(PUSH)


def unsubscribe(tx: Tx, which: ColumnElement[bool]) -> None:
    if tx.execute(subscriptions.delete().where(which)).rowcount:
        advance(tx, "audience")


def deny(tx: Tx, which: ColumnElement[bool], reason: str | None = None) -> None:
    """End subscriptions, and tell their subscribers so (WebSub, section 5.2)."""
    kept = ("identity", "host", "topic", "callback", "is_legacy")
    fixed: dict[str, Any] = {"mode": "denied", "state": "queued", "reason": reason, "lease_seconds": 0}
    fixed |= dict.fromkeys(("due_at", "created_at", "updated_at"), tx.now)
    ended = tx.rows(select(_s.origin.label("lane"), *(_s[name] for name in kept)).where(which, _s.expires_at > tx.now))
    tx.insert(verifications, [{**row._asdict(), **fixed} for row in ended])
    unsubscribe(tx, which)
    if ended:
        tx.wake(VERIFY)


@deletion_hook
def deny_subscriptions(tx: Tx, going: Going) -> None:
    deny(tx, one_of(_s.feed_id, going[entities]))


def _latest_position(tx: Tx, start: Start) -> int:
    feed_id = start.feed_id
    if start.format == RELAYED:
        return int(tx.scalar(select(relayed_topics.c.version).filter_by(id=feed_id)) or 0)
    sources = (feed_items.c.receiver_id, inbox_items.c.user_id)
    return max(int(tx.scalar(select(func.max(s.table.c.event_seq)).where(s == feed_id)) or 0) for s in sources)
