"""Inbox items as their reader sees them: in full, each with why they got it."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, select

from feeds.entries import entries_for
from feeds.events import Event, load_payloads
from feeds.feed import Feed
from feeds.scan import Sighting
from hub_core.access import Viewer
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of
from hub_core.entities.tree import Entity
from subscriptions.follows import Follow, follows_among
from subscriptions.inbox_marks import read_among
from subscriptions.readers import public_label
from subscriptions.tables import inbox_items

_VIA = select(inbox_items.c.event_seq, inbox_items.c.via_id).where(
    inbox_items.c.user_id == bindparam("user"), one_of(inbox_items.c.event_seq, "seqs")
)
_SENTENCES = {
    "sent_to_you": "It was sent to you.",
    "about_you": "It is about you.",
    "star": "You starred {}.",
    "membership": "You are a member of {}.",
    "followed": "You followed {} at the time.",
}


def describe_items(feed: Feed, user_id: int, sightings: Sequence[Sighting]) -> list[dict[str, Any]]:
    viewer, tx = feed.viewer, feed.viewer.tree.tx
    found = [event for event, _ in sightings]
    seqs = [event.seq for event in found]
    vias = {row[0]: row[1] for row in tx.rows(_VIA, user=user_id, seqs=seqs)}
    viewer.tree.load(vias.values())
    follows = follows_among(tx, [user_id], set(vias.values()))[user_id]
    payloads, read = load_payloads(tx, seqs), read_among(tx, user_id, found)
    items = []
    for event, entry in zip(found, entries_for(feed, sightings), strict=True):
        via_id = user_id if user_id in event.route.listed else vias.get(event.seq, user_id)
        reason = _reason(event, user_id, via_id, follows)
        via = None if via_id == user_id else _if_nameable(viewer, event, via_id)
        sender = _if_nameable(viewer, event, event.route.sender_id)
        items.append(
            {
                "event": event.id,
                "read": event.seq in read,
                "title": entry.title,
                "url": entry.url,
                "summary": entry.summary,
                "payload": payloads.get(event.seq),
                "update_type": event.update_type,
                "author": entry.author,
                "created": rfc3339(event.created_at),
                "sender": sender and sender.key,
                "sender_title": sender and public_label(sender),
                "via": via and via.key,
                "via_title": via and public_label(via),
                "reason": reason,
                "why": _SENTENCES[reason].format(public_label(via) if via else "something that this concerns"),
            }
        )
    return items


def _reason(event: Event, user_id: int, via_id: int, follows: Mapping[int, Follow]) -> str:
    if via_id == user_id:
        return "sent_to_you" if user_id in event.route.listed else "about_you"
    follow = follows.get(via_id, Follow())
    return "star" if follow.is_starred else "membership" if follow.as_member else "followed"


def _if_nameable(viewer: Viewer, event: Event, entity_id: int) -> Entity | None:
    entity = viewer.tree[entity_id]
    gives_actor_away = event.anonymous and entity_id == event.actor_id
    return entity if entity.key and not gives_actor_away and viewer.may_read_entity(entity_id) else None
