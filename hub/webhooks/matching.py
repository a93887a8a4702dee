"""Finds the webhooks that hear of new events, and queues their calls."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import bindparam, select

from feeds.events import SELECT_EVENTS, Event, as_events
from feeds.tables import events
from hub.webhooks.anonymity import hidden_parties
from hub.webhooks.call_queue import new_call
from hub.webhooks.tables import webhooks
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tree import Tree
from hub_core.job_names import CALL_WEBHOOKS
from hub_core.outbox.deliveries import deliveries

CALLS_PER_STEP = 2000
_w = webhooks.c
_WEBHOOKS = select(_w.id, _w.entity_id, _w.update_types, _w.after_seq, _w.paused, _w.origin, _w.destination)
_UNRETRACTED = SELECT_EVENTS.where(
    events.c.seq.between(bindparam("first"), bindparam("last")), events.c.retracted_seq.is_(None)
).order_by(events.c.seq)


class Match(NamedTuple):
    seq: int
    webhook: Row


def match_webhooks(tx: Tx, first: int, last: int) -> tuple[list[Match], int]:
    """For events from position `first` on. Also answers the position reached, which is `last` unless they are many."""
    by_entity: defaultdict[int | None, list[Row]] = defaultdict(list)
    for webhook in tx.rows(_WEBHOOKS):
        by_entity[webhook.entity_id].append(webhook)
    everywhere = by_entity.pop(None, [])
    new, tree = as_events(tx.rows(_UNRETRACTED, first=first, last=last)), Tree(tx)
    if by_entity:
        tree.load(id for event in new for id in (event.scope.sender_id, *event.scope.listed))
    matches: list[Match] = []
    for event in new:
        if event.is_transactional:
            continue
        nearby = [webhook for id in _places(tree, event) for webhook in by_entity.get(id, ())] if by_entity else []
        matches += [Match(event.seq, webhook) for webhook in (*everywhere, *nearby) if _wants(webhook, event)]
        if len(matches) >= CALLS_PER_STEP:
            return matches, event.seq
    return matches, last


def queue_calls(tx: Tx, matches: list[Match]) -> None:
    if matches:
        tx.insert(deliveries, [new_call(tx, webhook, seq) for seq, webhook in matches])
        tx.wake(CALL_WEBHOOKS)


def _places(tree: Tree, event: Event) -> set[int]:
    """The sender, the listed receivers, and all that lies above them."""
    places = {entity.id for id in (event.scope.sender_id, *event.scope.listed) for entity in tree.lineage(id)}
    # A webhook that listens to someone anonymous would know them by being called.
    places.difference_update(hidden_parties(event))
    return places


def _wants(webhook: Row, event: Event) -> bool:
    return event.seq > webhook.after_seq and (not webhook.update_types or event.update_type in webhook.update_types)
