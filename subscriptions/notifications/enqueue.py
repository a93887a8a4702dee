"""Tells users of events: an inbox item, and a delivery for each destination, be it only to say why not."""

from collections import Counter
from collections.abc import Collection, Sequence, Set
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from feeds.events import Event, scope_hash
from hub_core.db.counters import advance
from hub_core.db.faulty_items import all_but_faulty
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree
from hub_core.outbox.deliveries import Priority
from hub_core.outbox.enqueue import NewDelivery, record_deliveries
from hub_core.outbox.outcome import State
from hub_core.outbox.turns import Places
from hub_core.settings import RateLimit
from subscriptions.inbox.tables import inbox_items, inbox_mentions, stored_type
from subscriptions.notifications.audience import Audience
from subscriptions.notifications.decide import GATHERED, Decision, Notification, decide
from subscriptions.notifications.digests.store import Opening, Slot, open_digests, slot_for
from subscriptions.notifications.flood_history import load_schedules, near_their_limit
from subscriptions.notifications.flood_report import note_gathered
from subscriptions.notifications.set_aside import Fault, set_aside
from subscriptions.users.people import Person

EVENT_MAIL = "event"
_STATES: dict[str, State] = {"send": "queued", "wait": "held", "skip": "skipped"}


class Notice(NamedTuple):
    event: Event
    user_ids: Collection[int]
    priority: Priority
    places: Places | None = None
    """For a step of a large mailing, which is the only notice of its call."""


def notify(tx: Tx, notices: Sequence[Notice], limits: Sequence[RateLimit]) -> dict[int, int]:
    """Answers, for each user whose inbox grew, the newest event that it gained."""
    coming = Counter(chain.from_iterable(notice.user_ids for notice in notices))
    if not coming:
        return {}
    audience = Audience(Tree(tx), [notice.event for notice in notices], coming.keys())
    delayed = [id for id, person in audience.people.items() if person.preferences["email_delay"]]
    batch = _Batch(tx, limits, {*delayed, *near_their_limit(tx, limits, coming.keys(), max(coming.values()))})
    items, mentions, faults, newest = [], [], [], dict[int, int]()
    for event, ids, priority, _ in notices:
        seq, notification = event.seq, audience.notifications[event.seq]
        item = {"event_seq": seq, "route_hash": scope_hash(event.scope), "update_type": stored_type(event.update_type)}
        for id in ids:
            if (person := audience.people.get(id)) is None:
                continue
            try:
                decisions = batch.decide(notification, person)
            except Exception as error:
                # Such as a time zone that this machine lacks. The inbox needs none, so it still gets its item.
                faults.append(Fault(error, seq, id, priority))
                decisions = [decide(replace(notification, must_arrive=True), person, person.mail, tx.now)]
            else:
                batch.add(notification, person, decisions, priority)
            # A receiver has the event in their feed whether or not they may read it yet, and filters look only here.
            if (via_id := decisions[0].via_id) and (decisions[0].in_inbox or id in event.receivers):
                by_star = via_id in person.follows and person.follows[via_id].is_starred
                items.append({**item, "user_id": id, "via_id": via_id, "by_star": by_star})
                newest[id] = max(seq, newest.get(id, 0))
                if event.mentions and event.is_mention_of(id):
                    mentions.append({"user_id": id, "event_seq": seq, "route_hash": item["route_hash"]})
    set_aside(tx, faults)
    batch.record(notices[0].places)
    if items:
        tx.insert(inbox_items, items)
        tx.insert(inbox_mentions, mentions)
        advance(tx, "inbox")
    return newest


def notify_carefully(tx: Tx, notices: Sequence[Notice], limits: Sequence[RateLimit]) -> dict[int, int]:
    """The same, but it searches out the readers for whom `notify` fails, and sets them aside."""
    newest: dict[int, int] = {}
    for notice in notices:
        newest |= _notify_all_but_faulty(tx, limits, notice)
    return newest


def _notify_all_but_faulty(tx: Tx, limits: Sequence[RateLimit], notice: Notice) -> dict[int, int]:
    newest: dict[int, int] = {}

    def notify_some(tx: Tx, user_ids: Sequence[int]) -> None:
        newest.update(notify(tx, [notice._replace(user_ids=user_ids)], limits))

    # A fault of the event's own shows with no reader, and must not be put down to each of them.
    Audience(Tree(tx), [notice.event], ())
    errors = all_but_faulty(tx, notify_some, sorted(notice.user_ids))
    set_aside(tx, [Fault(error, notice.event.seq, id, notice.priority) for id, error in errors.items()])
    return newest


class _Batch:
    """Decisions about events, as the deliveries that record them."""

    def __init__(self, tx: Tx, limits: Sequence[RateLimit], scheduled: Set[int]) -> None:
        """`scheduled` are the readers whose other mail can bear on this."""
        self._tx = tx
        self._scheduled = scheduled
        self._schedules = load_schedules(tx, limits, scheduled)
        self._alone: list[NewDelivery] = []
        self._for_digests: list[tuple[NewDelivery, Slot]] = []
        self._openings: dict[Slot, Opening] = {}
        self._gathered = Counter[int]()

    def decide(self, notification: Notification, person: Person) -> list[Decision]:
        now = self._tx.now
        if person.id not in self._scheduled:
            return [decide(notification, person, each, now, now) for each in person.destinations]
        return [
            decide(notification, person, each, now, now, self._schedules[person.id, each.id])
            for each in person.destinations
        ]

    def add(self, notification: Notification, person: Person, decisions: list[Decision], priority: Priority) -> None:
        event = notification.event
        assert event
        for destination, (action, reason, until, via_id, *_, brand) in zip(person.destinations, decisions, strict=True):
            if reason == "not_subscribed":
                return
            delivery = EVENT_MAIL, person.id, destination, priority, event.seq, via_id, _STATES[action], reason
            schedule = self._schedules[person.id, destination.id] if person.id in self._scheduled else None
            if action == "skip":
                self._alone.append(NewDelivery(*delivery))
            elif reason and until and notification.joins_digest(reason):
                slot = slot_for(person.id, destination, event, reason, until)
                self._for_digests.append((NewDelivery(*delivery), slot))
                self._openings[slot] = Opening(reason, brand.id)
                if schedule:
                    schedule.add_digest(until, slot.burst_of)
                if reason == GATHERED:
                    self._gathered[event.scope.sender_id] += 1
            else:
                at = until or self._tx.now
                self._alone.append(NewDelivery(*delivery, held_until=until, counted_at=at))
                if schedule:
                    schedule.add_mail(at)

    def record(self, places: Places | None) -> None:
        digests = open_digests(self._tx, self._openings)
        items = [new._replace(digest_id=digests[slot]) for new, slot in self._for_digests]
        record_deliveries(self._tx, self._alone + items, places)
        note_gathered(self._tx, self._gathered)
