"""All that the hub holds about one user, for them to download. It names nothing that they may not read."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, select

from feeds.events import SELECT_EVENTS, all_translations, as_events, load_contents
from feeds.tables import events
from hub.channels.destinations import list_destinations
from hub.replies.listing import list_own_replies
from hub.user_export import work
from hub_core.access import Viewer
from hub_core.clock import rfc3339
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.tables import memberships
from hub_core.entities.tree import Tree
from hub_core.event_translations import without_phrases
from hub_core.outbox.deliveries import deliveries
from hub_core.paging import Listing, Window, fetch_page
from subscriptions.auth.sessions import sessions
from subscriptions.destinations import MAX_DESTINATIONS
from subscriptions.follows.listing import list_follows
from subscriptions.follows.store import Follow
from subscriptions.inbox.listing import list_inbox
from subscriptions.inbox.task_items import WordTaskItems
from subscriptions.notifications.kept_follows import kept_follows
from subscriptions.preferences.fields import DEFAULTS
from subscriptions.preferences.store import stored_preferences
from subscriptions.users.signed_in import Reader
from subscriptions.users.tables import former_addresses


def describe_account(tx: Tx, reader: Reader) -> dict[str, Any]:
    app, own = stored_preferences(tx, reader.id)
    signed_in = select(sessions.c.created_at).filter_by(user_id=reader.id).order_by(sessions.c.created_at)
    former = select(former_addresses.c.address).filter_by(user_id=reader.id).order_by(former_addresses.c.address)
    return {
        "id": reader.user,
        "name": reader.name,
        "email": reader.email,
        "former_addresses": list(tx.column(former)),
        "destinations": list_destinations(tx, reader.id, Window(MAX_DESTINATIONS)).items,
        **{name: reader.preferences[name] for name in DEFAULTS},
        "set_by_app": app,
        "set_by_you": own,
        "sign_ins": [rfc3339(at) for at in tx.column(signed_in)],
        "exported": rfc3339(tx.now),
    }


def _following(tx: Tx, user_id: int, window: Window) -> Listing[dict[str, Any]]:
    follows = list_follows(tx, user_id, window)
    items = [
        {
            "entity": key,
            "title": label,
            "starred": follow.is_starred,
            "as_member": bool(follow.as_member),
            "set_by_app": follow.app,
            "set_by_you": follow.own,
        }
        for _, key, label, follow in follows.items
    ]
    return Listing(items, follows.next)


def _followed_until_deleted(tx: Tx, user_id: int, window: Window) -> Listing[dict[str, Any]]:
    rows, cursor = fetch_page(tx, select(kept_follows).filter_by(user_id=user_id), kept_follows.c.entity_id, window)
    items = [
        {
            "deleted": rfc3339(row.kept_at),
            "starred": Follow(row.starred, row.as_member, row.app, row.own).is_starred,
            "as_member": bool(row.as_member),
            "set_by_app": row.app,
            "set_by_you": row.own,
        }
        for row in rows
    ]
    return Listing(items, cursor)


def _memberships(tx: Tx, user_id: int, window: Window) -> Listing[dict[str, Any]]:
    query = select(memberships).filter_by(user_id=user_id).where(is_staying(tx, memberships.c.entity_id))
    rows, cursor = fetch_page(tx, query, memberships.c.entity_id, window)
    tree = Tree(tx)
    tree.load(row.entity_id for row in rows)
    return Listing([{"entity": tree[row.entity_id].key, "roles": row.roles} for row in rows], cursor)


def _actions(tx: Tx, user_id: int, window: Window) -> Listing[dict[str, Any]]:
    query = SELECT_EVENTS.where(events.c.actor_id == user_id, events.c.retracted_seq.is_(None))
    rows, cursor = fetch_page(tx, query, events.c.seq, window)
    found, viewer = as_events(rows), Viewer(Tree(tx), user_id)
    viewer.load(event.scope for event in found)
    contents, items = load_contents(tx, [event.seq for event in found]), []
    for event in found:
        content = contents[event.seq]
        words = {
            "event": event.id,
            "title": event.title,
            "summary": event.summary,
            "payload": content.payload,
            "data": content.data,
            "translations": without_phrases(all_translations(event, content)),
        }
        facts = {"update_type": event.update_type, "anonymous": event.anonymous, "created": rfc3339(event.shown_at)}
        items.append(words | facts if viewer.may_read_event(event.scope) else facts)
    return Listing(items, cursor)


def _deliveries(which: ColumnElement[bool], tx: Tx, user_id: int, window: Window) -> Listing[dict[str, Any]]:
    # What was skipped would tell of events that the user may not read.
    d = deliveries.c
    query = select(d.kind, d.destination, d.state, d.created_at).where(d.user_id == user_id, d.state != "skipped")
    rows, cursor = fetch_page(tx, query.where(which), d.id, window)
    items = [{"kind": kind, "to": to, "state": state, "created": rfc3339(at)} for kind, to, state, at, _ in rows]
    return Listing(items, cursor)


def lists_of_account(word: WordTaskItems) -> dict[str, Callable[[Tx, int, Window], Listing[Any]]]:
    return {
        "following": _following,
        "followed_until_deleted": _followed_until_deleted,
        "memberships": _memberships,
        "inbox": partial(list_inbox, wanted={}, word=word),
        "archive": partial(list_inbox, wanted={"archived": True}, word=word),
        "actions": _actions,
        "records": work.list_records,
        "extensions": work.list_extensions,
        "approvals": work.list_approvals,
        "transmittals": work.list_transmittals,
        "mail": partial(_deliveries, deliveries.c.destination_id == 0),
        "pushes": partial(_deliveries, deliveries.c.destination_id != 0),
        "replies": list_own_replies,
    }
