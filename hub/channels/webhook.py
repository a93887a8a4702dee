"""Webhook calls, as a channel."""

from collections.abc import Sequence

from sqlalchemy import select

from hub.channels.channel import Channel, Services
from hub.webhooks.call_queue import CHANNEL as WEBHOOK
from hub.webhooks.call_queue import restart_calls
from hub.webhooks.sending import Caller
from hub.webhooks.tables import webhooks
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.job_names import CALL_WEBHOOKS
from hub_core.outbox.deliveries import deliveries


def _retry(tx: Tx, rows: Sequence[Row], is_picked: bool) -> list[str]:
    count = 0
    for webhook in tx.rows(select(webhooks).where(one_of(webhooks.c.id, {row.webhook_id for row in rows}))):
        ids = [row.id for row in rows if row.webhook_id == webhook.id]
        count += restart_calls(tx, webhook, one_of(deliveries.c.id, ids))
    return ["this delivery's webhook has been deleted"] * (len(rows) - count)


def _open(services: Services) -> Caller:
    return Caller(services.trusted_client, services.clock, services.signer, bool(services.settings.reply_address))


CHANNEL = Channel(WEBHOOK, "Webhook", CALL_WEBHOOKS, _open, _retry)
