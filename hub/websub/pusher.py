"""Content distribution (WebSub, section 7). A subscription has one push open at a time, which keeps the order."""

import hmac
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import bindparam, select
from yarl import URL

from feeds.scan import Retraction, last_correction
from hub.websub.push_content import Content, content_after
from hub.websub.status import STATUS_HEADER, status_address
from hub.websub.subscribers import CHANNEL, catch_up, deny, unsubscribe
from hub.websub.tables import RELAYED, subscribed_feeds, subscriptions
from hub.websub.versions import VersionCache
from hub_core.auth.signing import Signer
from hub_core.clock import Clock
from hub_core.db.counters import read_counters
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tree import Tree
from hub_core.http_client.client import REQUESTS_PER_ORIGIN, GuardedClient
from hub_core.http_client.consumer import GONE, PausableConsumer, outcome_of
from hub_core.links import Links
from hub_core.outbox.consumer import Ended
from hub_core.outbox.deliveries import IS_WAITING, deliveries
from hub_core.outbox.outcome import Outcome, reply_text, skipped, try_again
from hub_core.outbox.pause import PUT_BACK, is_paused_after_restore
from hub_core.outbox.queue import Queue
from subscriptions.inbox.feed_access import feed_for, token_holder
from subscriptions.inbox.filling import head_of

# A relayed version cannot be made smaller or otherwise acceptable, and must not keep back all that follow it.
_REJECTED = "rejected"
_NEVER_ACCEPTABLE = (413, 415)
_MAYBE_UNACCEPTABLE = (400, 422)
_GIVEN_UP = select(deliveries.c.id).where(one_of(deliveries.c.id, "ids"), ~IS_WAITING)
_s = subscriptions.c
_PLACE = (_s.feed_id, _s.token, _s.topic, _s.format, _s.cursor, _s.told_position, _s.told_seq)
_LIVE = select(_s.id, _s.identity, _s.callback, _s.secret, _s.is_legacy, *_PLACE).where(
    one_of(_s.id, "ids"), _s.expires_at > bindparam("now")
)
_CHANGED_SEQ = select(subscribed_feeds.c.changed_seq).where(subscribed_feeds.c.feed_id == bindparam("feed"))
_ADVANCE = (
    subscriptions.update().where(one_of(_s.id, "ids"), _s.cursor < bindparam("seq")).values(cursor=bindparam("seq"))
)
_NOTE_TOLD = subscriptions.update().where(_s.id == bindparam("subscription"))
_COVER = deliveries.update().where(deliveries.c.id == bindparam("delivery"))


class Gap(NamedTuple):
    """A stretch of a feed in which the subscriber may see nothing."""

    through: int
    reason: str


class Push(NamedTuple):
    identity: str
    callback: str
    secret: str | None
    is_legacy: bool
    content: Content | Gap


class Pusher(PausableConsumer):
    queue = Queue(deliveries, deliveries.c.channel == CHANNEL, deliveries.c.priority == 0)
    lane_width = REQUESTS_PER_ORIGIN
    max_unsettled = 2000

    def __init__(self, client: GuardedClient, clock: Clock, links: Links, signer: Signer) -> None:
        super().__init__(client, clock)
        self._versions = VersionCache(links)
        self._links = links
        self._signer = signer
        self._last_correction = (-1, 0)

    def prepare(self, tx: Tx, rows: Sequence[Row]) -> list[Push | Outcome]:
        if is_paused_after_restore(tx):
            return [PUT_BACK] * len(rows)
        tree, counters = Tree(tx), read_counters(tx)
        corrected = self._find_last_correction(tx, counters.access)
        ids = [row.subscription_id for row in rows]
        live = {row[0]: row for row in tx.rows(_LIVE, ids=ids, now=tx.now)}

        @cache
        def content(
            feed_id: int, token: str | None, topic: str, format: str, cursor: int, *told: int
        ) -> Content | Gap | Outcome:
            if format == RELAYED:
                version = self._versions.content_after(tx, feed_id, cursor, topic)
                return version or Gap(tx.scalar(_CHANGED_SEQ, feed=feed_id), "nothing_to_push")
            viewer = token_holder(tree, self._signer, tree[feed_id], token)
            if viewer is None or not tree[feed_id].key:
                return skipped("revoked")
            feed = feed_for(viewer, tree[feed_id])
            if feed is None:
                return Gap(counters.sequence, "no_access")
            head = head_of(tx, counters, feed_id, feed.is_personal)
            if found := content_after(
                feed, cursor, Retraction(*told), head, topic, format, self._links, self._signer, corrected
            ):
                return found
            is_settled = tx.scalar(_CHANGED_SEQ, feed=feed_id) <= head
            return Gap(head, "nothing_to_push") if is_settled else Outcome("queued", delay=0.2)

        def push(id: int) -> Push | Outcome:
            if id not in live:
                return skipped("expired")
            _, identity, callback, secret, is_legacy, *place = live[id]
            found = content(*place)
            return found if isinstance(found, Outcome) else Push(identity, callback, secret, is_legacy, found)

        return [push(id) for id in ids]

    def _find_last_correction(self, tx: Tx, access: int) -> int:
        """Each correction advances the `access` counter, so this seldom costs a query."""
        as_of, position = self._last_correction
        if as_of != access:
            position = last_correction(tx)
            self._last_correction = (access, position)
        return position

    async def send(self, payload: Push) -> Outcome:
        covering = (("through_seq", payload.content.through),)
        if isinstance(payload.content, Gap):
            return Outcome("skipped", payload.content.reason, columns=covering)
        body = payload.content.body
        headers = {
            **payload.content.headers,
            STATUS_HEADER: status_address(self._links, self._signer, payload.identity),
        }
        if payload.secret:
            # Clients of PubSubHubbub's age check only SHA-1, and drop anything else with a 200.
            method = "sha1" if payload.is_legacy else "sha256"
            signature = hmac.new(payload.secret.encode(), body, method).hexdigest()
            headers["X-Hub-Signature"] = f"{method}={signature}"
        reply = await self._client.post(URL(payload.callback, encoded=True), body, headers)
        if reply.ok:
            return Outcome("sent", response=reply_text(reply.summary), columns=covering)
        if payload.content.is_relayed and reply.status in _NEVER_ACCEPTABLE:
            return Outcome("failed", _REJECTED, reply_text(reply.summary))
        if payload.content.is_relayed and reply.status in _MAYBE_UNACCEPTABLE:
            return try_again(_REJECTED, reply.summary)
        return outcome_of(reply, self._clock)

    def record(self, tx: Tx, ended: Sequence[Ended[Push]]) -> None:
        passed: defaultdict[int, list[int]] = defaultdict(list)
        by_reason = defaultdict(list)
        rejected = [each.row[0] for each in ended if each.outcome.reason == _REJECTED]
        given_up = set(tx.column(_GIVEN_UP, ids=rejected) if rejected else ())
        for each in ended:
            if each.payload and (each.outcome.state in ("sent", "skipped") or each.row[0] in given_up):
                passed[each.payload.content.through].append(each.row.subscription_id)
                if each.row[0] in given_up:
                    tx.send(_COVER, delivery=each.row[0], through_seq=each.payload.content.through)
                if isinstance(each.payload.content, Content) and (told := each.payload.content.told):
                    place = {"told_position": told.position, "told_seq": told.seq}
                    tx.execute(_NOTE_TOLD, subscription=each.row.subscription_id, **place)
            else:
                by_reason[each.outcome.reason].append(each.row.subscription_id)
        for seq, ids in passed.items():
            tx.send(_ADVANCE, seq=seq, ids=ids)
        catch_up(tx, [id for ids in passed.values() for id in ids])
        if by_reason[GONE]:
            unsubscribe(tx, one_of(_s.id, by_reason[GONE]))
        if by_reason["revoked"]:
            deny(tx, one_of(_s.id, by_reason["revoked"]))
