"""Calls webhooks."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select
from standardwebhooks import Webhook
from yarl import URL

from hub.webhooks.bodies import bodies_of
from hub.webhooks.calls import CHANNEL, DELETED, NEVER, PAUSED, restart_waiting
from hub.webhooks.signatures import signed_headers, signing_keys
from hub.webhooks.tables import webhooks
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Record, Tx
from hub_core.outbound.channel import GONE, HttpChannel, outcome_of
from hub_core.outbound.client import GuardedClient
from hub_core.outbox.channel import Ended
from hub_core.outbox.deliveries import deliveries
from hub_core.outbox.outcome import Outcome, skipped
from hub_core.outbox.queue import Queue
from hub_core.signing import Signer

_BY_ID = select(webhooks).where(one_of(webhooks.c.id, "ids"))


class Call(NamedTuple):
    url: str
    keys: list[Webhook]
    message_id: str
    body: str


class Caller(HttpChannel):
    queue = Queue(deliveries, deliveries.c.channel == CHANNEL, deliveries.c.priority == 0)
    lane_width = 20
    max_unsettled = 1000

    def __init__(self, client: GuardedClient, signer: Signer) -> None:
        super().__init__(client)
        self._signer = signer

    def prepare(self, tx: Tx, rows: Sequence[Record]) -> list[Call | Outcome]:
        known = {row.id: row for row in tx.rows(_BY_ID, ids={row.webhook_id for row in rows})}
        keys = {id: signing_keys(webhook, tx.now) for id, webhook in known.items()}
        bodies = bodies_of(tx, {row.event_seq for row in rows})

        def call(row: Record) -> Call | Outcome:
            if (webhook := known.get(row.webhook_id)) is None:
                return skipped(DELETED)
            if (body := bodies.get(row.event_seq)) is None:
                return skipped("retracted")
            if webhook.paused:
                return Outcome("held", PAUSED, delay=NEVER - tx.now)
            return Call(webhook.url, keys[webhook.id], f"msg_{self._signer.opaque('webhook', row[0])}", body)

        return [call(row) for row in rows]

    async def send(self, parcel: Call) -> Outcome:
        headers = signed_headers(parcel.keys, parcel.message_id, parcel.body)
        return outcome_of(await self._client.post(URL(parcel.url, encoded=True), parcel.body.encode(), headers))

    def record(self, tx: Tx, ended: Sequence[Ended[Call]]) -> None:
        for id, url in {(e.row.webhook_id, e.parcel.url) for e in ended if e.parcel and e.outcome.reason == GONE}:
            # Standard Webhooks reads a 410 as a wish to hear no more.
            pause = webhooks.update().filter_by(id=id, url=url, paused=False).values(paused=True)
            if webhook := tx.row(pause.returning(webhooks)):
                restart_waiting(tx, webhook)
        if held := {each.row.webhook_id for each in ended if each.outcome.state == "held"}:
            # A webhook may have been resumed while this worker still had the calls that it found paused.
            for webhook in tx.rows(_BY_ID.where(~webhooks.c.paused), ids=held):
                restart_waiting(tx, webhook)
