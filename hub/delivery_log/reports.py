"""What the hub knows that bears on the mail of one event or one entity."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from feeds.events import SELECT_EVENTS, as_events, require_event
from feeds.listing import EventFacts, describe_event, event_fields
from feeds.tables import events
from hub.approvals.held_status import describe_held
from hub.delivery_log.counting import MOST_COUNTED, count_rows
from hub.delivery_log.deliveries import Delivery, list_deliveries_to_show
from hub.delivery_log.missed_mail import retry_offers
from hub.delivery_log.search import STATES, DeliveryFilter
from hub.delivery_log.search_box import event_id_of, find_people
from hub.delivery_log.why import explain
from hub.events.fanout import is_fanning_out
from hub.websub.tables import subscriptions
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import keeps_its_events
from hub_core.entities.catalog import describe_entity
from hub_core.entities.tree import Entity, Tree
from hub_core.outbox.deliveries import MAIL, SUPPRESSED, deliveries
from hub_core.outbox.pause import PAUSED
from hub_core.paging import Listing, Window, fetch_page
from hub_core.settings import RateLimit
from mail_dispatch.relay.monitor import waits_for_another_try
from mail_dispatch.templating.mail import FAULT_MARK
from subscriptions.follows.tables import follows

_MOST_LISTED = 20
_f, _d = follows.c, deliveries.c


class ListedEvent(EventFacts):
    event: str
    retracted: bool


class TitledDelivery(Delivery):
    title: str | None
    can_retry: bool
    retry_lifts: bool | None
    can_send_now: bool
    has_template_fault: bool


def event_report(tx: Tx, limits: Sequence[RateLimit], typed_id: str, asked_about: str | None) -> dict[str, Any]:
    """`asked_about` is a user's id, address or name."""
    id = event_id_of(tx, typed_id)
    users = (find_people(tx, asked_about) or [asked_about]) if asked_about else []
    answers = [explain(tx, limits, id, user) for user in users]
    if held := describe_held(tx, id):
        return {"event": held, "is_held": True, "answers": answers}
    event = require_event(tx, id)
    receivers, listed = Tree(tx).existing(event.receivers), set(event.scope.listed)

    def item(receiver: Entity) -> dict[str, Any]:
        role = "sender" if receiver.id == event.scope.sender_id else "listed" if receiver.id in listed else "ancestor"
        return {"entity": receiver.key, "role": role, **_count_subscribers(tx, receiver.id)}

    own = (_d.event_seq == event.seq) & (_d.channel == MAIL)
    return {
        "event": {**describe_event(tx, id), "silent": event.silent},
        "is_held": False,
        "answers": answers,
        "is_fanning_out": not event.is_transactional and is_fanning_out(tx, event.seq),
        "feeds": [item(receiver) for receiver in receivers[:_MOST_LISTED]],
        "more_feeds": [receiver.key for receiver in receivers[_MOST_LISTED:]],
        "amounts": {state: count_rows(tx, deliveries, MOST_COUNTED, own, _d.state == state) for state in STATES},
    }


def entity_report(tx: Tx, key: str) -> dict[str, Any]:
    return {"entity": describe_entity(tx, key), **_count_subscribers(tx, Tree(tx).require(key).id)}


def list_events(tx: Tx, window: Window) -> Listing[ListedEvent]:
    rows, cursor = fetch_page(tx, SELECT_EVENTS.where(keeps_its_events(tx, events.c.sender_id)), events.c.seq, window)
    found, tree = as_events(rows), Tree(tx)
    tree.load(id for event in found for id in (event.scope.sender_id, event.shown_actor_id) if id)
    return Listing([{"event": e.id, "retracted": bool(e.retracted_at), **event_fields(tree, e)} for e in found], cursor)


def list_titled_deliveries(
    tx: Tx, limits: Sequence[RateLimit], wanted: DeliveryFilter, window: Window
) -> Listing[TitledDelivery]:
    listing = list_deliveries_to_show(tx, limits, wanted, window)
    theirs = one_of(events.c.id, {each["event"] for each in listing.items if each["event"]})
    titles = {row.id: row.title for row in tx.rows(select(events.c.id, events.c.title).where(theirs))}
    unsent = [int(each["id"]) for each in listing.items if each["state"] == "failed" or each["reason"] == SUPPRESSED]
    offers = retry_offers(tx, unsent) if unsent else {}
    queued = [int(each["id"]) for each in listing.items if each["state"] == "queued" and each["reason"] != PAUSED]
    rows = tx.rows(select(deliveries).where(one_of(_d.id, queued))) if queued else ()
    waiting = {row.id for row in rows if waits_for_another_try(row)}

    def titled(each: Delivery) -> TitledDelivery:
        id = int(each["id"])
        return {
            **each,
            "title": titles.get(each["event"]),
            "can_retry": id in offers,
            "retry_lifts": offers.get(id),
            "can_send_now": id in waiting,
            "has_template_fault": each["channel"] == MAIL and FAULT_MARK in (each["last_response"] or ""),
        }

    return Listing([titled(each) for each in listing.items], listing.next)


def _count_subscribers(tx: Tx, entity_id: int) -> dict[str, int]:
    return {
        "followers": count_rows(tx, follows, MOST_COUNTED, _f.entity_id == entity_id, _f.since_seq.is_not(None)),
        "callbacks": count_rows(tx, subscriptions, MOST_COUNTED, subscriptions.c.feed_id == entity_id),
    }
