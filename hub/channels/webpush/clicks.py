"""The address that a clicked notification calls. It can mark that one item as read, and do nothing else."""

from sqlalchemy import select

from feeds.tables import events
from hub_core.auth.signing import Signer
from hub_core.auth.user_tokens import user_exists
from hub_core.db.transaction import Row, Tx
from hub_core.errors import NotFound
from hub_core.fields import TASK_ITEM_PREFIX
from hub_core.links import Links
from hub_core.outbox.deliveries import DIGEST, deliveries, items_of
from subscriptions.destinations import destinations
from subscriptions.inbox.task_items import task_items

READ_PATH = "/push/read"
_PURPOSE = "push-read"
_d = deliveries.c


def read_url(links: Links, signer: Signer, delivery_id: int) -> str:
    return f"{links.base}{READ_PATH}/{signer.sign(_PURPOSE, delivery_id)}"


def clicked_items(tx: Tx, signer: Signer, token: str) -> tuple[int, list[str]]:
    """The reader, and the inbox item that the push told of. A browser that was removed can mark nothing."""
    ids = signer.verify(_PURPOSE, token)
    pushes = select(deliveries).join(destinations, destinations.c.id == _d.destination_id)
    push = ids and tx.row(pushes.where(_d.id == ids[0]))
    if not (push and user_exists(tx, push.user_id)):
        raise NotFound("this address is altered, or its browser was removed")
    return push.user_id, _items_in(tx, push)


def _items_in(tx: Tx, push: Row) -> list[str]:
    if push.task_id:
        topics = tx.column(select(task_items.c.topic).filter_by(user_id=push.user_id, task_id=push.task_id))
        return [TASK_ITEM_PREFIX + topic for topic in topics]
    told = items_of(push.id) if push.kind == DIGEST else _d.id == push.id
    ids = tx.column(select(events.c.id).join(deliveries, events.c.seq == _d.event_seq).where(told).limit(2))
    # A push about several events only leads to the inbox, where they are still to be read.
    return list(ids) if len(ids) == 1 else []
