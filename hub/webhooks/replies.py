"""The calls that take a reader's reply to the app."""

from collections.abc import Collection, Mapping, Sequence

from pydantic_core import to_json
from sqlalchemy import select

from feeds.events import Event
from hub.webhooks.anonymity import hidden_parties
from hub.webhooks.bodies import REPLIED
from hub.webhooks.call_queue import new_call
from hub.webhooks.tables import replies, webhooks
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tree import Tree
from hub_core.job_names import CALL_WEBHOOKS
from hub_core.outbox.deliveries import deliveries

_KIND = "reply"
_WITH_TEXT = select(replies).where(one_of(replies.c.id, "ids"), replies.c.text.is_not(None))


def webhooks_for_replies(tree: Tree, event: Event) -> list[Row]:
    """Those that hear the event's sender, and ask for replies by name."""
    places = {entity.id for entity in tree.lineage(event.scope.sender_id)}.difference(hidden_parties(event))
    hearing = select(webhooks).where(webhooks.c.entity_id.is_(None) | one_of(webhooks.c.entity_id, places))
    return [webhook for webhook in tree.tx.rows(hearing) if REPLIED in (webhook.update_types or ())]


def queue_reply_calls(tx: Tx, reply_id: int, event: Event, listeners: Sequence[Row]) -> None:
    about_reply = {"kind": _KIND, "reply_id": reply_id}
    tx.insert(deliveries, [new_call(tx, webhook, event.seq) | about_reply for webhook in listeners])
    tx.wake(CALL_WEBHOOKS)


def reply_bodies(tx: Tx, ids: Collection[int], events: Mapping[int, Event]) -> dict[int, str]:
    """By reply. One whose event was retracted has none."""
    tree = Tree(tx)
    found = tx.rows(_WITH_TEXT, ids=ids) if ids else ()
    answers = ((reply, events[reply.event_seq]) for reply in found if reply.event_seq in events)
    return {reply.id: _body(tree, reply, to) for reply, to in answers if not tree.is_being_erased(to.scope.sender_id)}


def _body(tree: Tree, reply: Row, event: Event) -> str:
    sender = None if event.hides_sender else tree.key_of(event.scope.sender_id)
    data = {"event": event.id, "user": tree[reply.user_id].name, "sender": sender, "text": reply.text}
    return to_json({"type": REPLIED, "timestamp": rfc3339(reply.created_at), "data": data}).decode()
