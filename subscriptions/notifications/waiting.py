"""Holds deliveries that were told to wait as they were about to leave, and re-times them when settings change."""

import logging
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import bindparam, exists, select

from feeds.events import load_events
from hub_core.branding import UNBRANDED, Branding
from hub_core.clock import MINUTE
from hub_core.db.faulty_items import all_but_faulty, attempt, fault_text
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tree import Tree
from hub_core.outbox.deliveries import DIGEST, HAS_RELEASE_TIME, IS_HELD, IS_WAITING, deliveries
from hub_core.outbox.outcome import INTERNAL_ERROR, Outcome, skipped
from hub_core.settings import RateLimit
from mail_dispatch.smtp.errors import CONNECTION_LOST
from subscriptions.notifications.audience import Audience
from subscriptions.notifications.decide import DELAY, GATHERED, QUIET_HOURS, Decision, Notification, decide
from subscriptions.notifications.digests.loading import DigestItem, count_fitting, load_items, some_items
from subscriptions.notifications.digests.steps import ITEMS_A_STEP, Progress, Step, add_steps
from subscriptions.notifications.digests.store import (
    Opening,
    give_time,
    open_digests,
    skip_items,
    slot_for,
    take_off_time,
)
from subscriptions.notifications.enqueue import EVENT_MAIL
from subscriptions.notifications.flood_history import IS_OPEN, load_schedules
from subscriptions.preferences.stale import stale_readers
from subscriptions.users.people import load_people

log = logging.getLogger(__name__)

DEFERRED = Outcome("held", QUIET_HOURS)
"""Until when is decided as this is recorded, from the settings of that moment."""

_READERS_A_STEP = 500
# Each is decided again, which takes longer than to change it.
_ITEMS_RETIMED = ITEMS_A_STEP // 2
_AFTER_A_FAULT = 5 * MINUTE

_d = deliveries.c
HAS_STALE_TIMES = exists(select(stale_readers))
_STALE = select(stale_readers).limit(_READERS_A_STEP)
_DONE = stale_readers.delete().where(one_of(stale_readers.c.user_id, "users"))
_TIMED = select(deliveries, IS_OPEN.label("is_open")).where(one_of(_d.user_id, "users"), HAS_RELEASE_TIME)
_JUST_DEFERRED = select(_d.id).where(one_of(_d.id, "ids"), IS_HELD, ~IS_WAITING, _d.digest_id.is_(None))
_QUEUED_ALONE = (
    select(*(_d[name] for name in DigestItem._fields)).where(one_of(_d.id, "ids"), IS_WAITING).order_by(_d.id)
)
_OPEN_NOW = select(_d.id).where(_d.user_id == bindparam("user"), IS_OPEN, _d.due_at == bindparam("now"))
_UPDATE = deliveries.update().where(_d.id == bindparam("delivery"))
_UPDATE_ALL = deliveries.update().where(one_of(_d.id, "ids"))
_DELETE_EMPTY = deliveries.delete().where(
    one_of(_d.id, "ids"), ~exists().where(deliveries.alias().c.digest_id == _d.id)
)


def unless_sent(decision: Decision) -> Outcome | None:
    """What becomes of a due delivery that is not to leave now."""
    if decision.action == "send":
        return None
    return skipped(decision.skip_reason) if decision.skip_reason else DEFERRED


def lone_notification(row: Row, branding: Branding = UNBRANDED) -> Notification:
    """A delivery by itself, whatever it tells of."""
    return Notification(useless_after=(row.data or {}).get("useless_after"), branding=branding)


def defer(tx: Tx, limits: Sequence[RateLimit], rows: Sequence[Row]) -> None:
    """Give these deliveries, as they were claimed, a time or a digest."""
    # A row whose lease was lost is another worker's now.
    settled = set(tx.column(_JUST_DEFERRED, ids=[row.id for row in rows]))
    by_id = {row.id: row for row in rows if row.id in settled}
    errors = all_but_faulty(tx, lambda tx, ids: _defer(tx, limits, [by_id[id] for id in ids]), list(by_id))
    for id, error in errors.items():
        log.error("Delivery %d could not be held, and will be tried again", id, exc_info=error)
        again = {"state": "queued", "reason": INTERNAL_ERROR, "due_at": tx.now + _AFTER_A_FAULT}
        tx.execute(_UPDATE, delivery=id, last_response=fault_text(error), **again)


def gather_past_limit(tx: Tx, limits: Sequence[RateLimit], retried: Sequence[Row]) -> None:
    """Single mails that are queued again count from now, and those that find no room join a digest.

    `retried` are the rows as they were before.
    """
    # What may have arrived already has to keep its Message-ID.
    ids = [row.id for row in retried if row.kind == EVENT_MAIL and row.reason != CONNECTION_LOST]
    if not (limits and ids):
        return
    items = list(map(DigestItem._make, tx.rows(_QUEUED_ALONE, ids=ids)))
    schedules = load_schedules(tx, limits, {item.user_id for item in items}, set(ids))
    going, gathered = [], []
    for item in items:
        schedule = schedules[item.user_id, item.destination_id]
        if schedule.room_from(tx.now) == tx.now:
            schedule.add_mail(tx.now)
            going.append({"delivery": item.id, "counted_at": tx.now})
        else:
            gathered.append(item._replace(reason=GATHERED))
    tx.execute_many(_UPDATE, going)
    tx.execute_many(_UPDATE, [{"delivery": item.id, "state": "held", "due_at": None} for item in gathered])
    _place(tx, limits, _audience_of(tx, gathered), gathered, ())


def retime_some(tx: Tx, limits: Sequence[RateLimit]) -> bool:
    """Bring what is held in line with its readers' changed settings. Answers whether there is more to do."""
    if not (stale := tx.column(_STALE)):
        return False
    timed = tx.rows(_TIMED, users=stale)
    digests: dict[int, list[Row]] = {id: [] for id in stale}
    for row in timed:
        if row.is_open:
            digests[row.user_id].append(row)
    few = count_fitting(tx, [[row.id for row in rows] for rows in digests.values()], _ITEMS_RETIMED)
    if not few:
        _retime_in_steps(tx, digests.pop(stale[0]))

    def retime(tx: Tx, user_ids: Sequence[int]) -> None:
        among = set(user_ids)
        _time_alone(tx, [row for row in timed if row.user_id in among and not row.is_open])
        open_ids = [row.id for user_id in user_ids for row in digests.get(user_id, ())]
        items = load_items(tx, open_ids)
        audience = _audience_of(tx, items)
        _place(tx, limits, audience, [item for item in items if not _lost_its_star(audience, item)], open_ids)

    user_ids = stale[: max(few, 1)]
    for id, error in all_but_faulty(tx, retime, user_ids).items():
        log.error("The held mail of user %d could not be re-timed, and keeps its time", id, exc_info=error)
    tx.execute(_DONE, users=user_ids)
    return tx.row(_STALE) is not None


def take_retiming_step(tx: Tx, limits: Sequence[RateLimit], step: Step) -> Progress:
    """Places some items of the former digests. What is due waits for the last step, so that it is one mail."""
    times, due = dict(step.data["formers"]), step.data["due"]
    give_time(tx, due, tx.now)
    items = some_items(tx, times, _ITEMS_RETIMED)
    if error := attempt(tx, _place_some, limits, items, times, due):
        log.error("The held mail of user %d could not be re-timed, and keeps its time", step.user_id, exc_info=error)
        for id, at in times.items():
            give_time(tx, [id], max(at, tx.now + _AFTER_A_FAULT))
        return Progress(ITEMS_A_STEP)
    if len(items) < _ITEMS_RETIMED:
        tx.execute(_DELETE_EMPTY, ids=times)
        return Progress(len(items))
    take_off_time(tx, due := tx.column(_OPEN_NOW, user=step.user_id, now=tx.now))
    return Progress(ITEMS_A_STEP, {**step.data, "due": list(due)})


def _retime_in_steps(tx: Tx, digests: Sequence[Row]) -> None:
    """Of one reader."""
    take_off_time(tx, [row.id for row in digests])
    formers = [(row.id, row.counted_at or tx.now) for row in digests]
    add_steps(tx, [Step("retime", digests[0].user_id, digests[0].id, {"formers": formers, "due": []})])


def _place_some(
    tx: Tx, limits: Sequence[RateLimit], items: Sequence[DigestItem], times: Mapping[int, float], due: list[int]
) -> None:
    """Every item leaves its digest, so one that has lost its star gets another with the same time."""
    audience = _audience_of(tx, items)
    staying = {item: max(times[item.digest_id or 0], tx.now) for item in items if _lost_its_star(audience, item)}
    _place(tx, limits, audience, items, due, staying)


def _defer(tx: Tx, limits: Sequence[RateLimit], rows: Sequence[Row]) -> None:
    # A digest that was claimed for the first time can still merge with all else that waits.
    digests = [row for row in rows if row.kind == DIGEST and row.data is None]
    few = count_fitting(tx, [[row.id] for row in digests], _ITEMS_RETIMED)
    for large in digests[few:]:
        _retime_in_steps(tx, [large])
    unsealed = [row.id for row in digests[:few]]
    items = load_items(tx, unsealed)
    # What may have arrived already has to keep its Message-ID.
    singles = [
        DigestItem(*(getattr(row, name) for name in DigestItem._fields))
        for row in rows
        if row.event_seq and row.reason != CONNECTION_LOST
    ]
    audience = _audience_of(tx, [*items, *singles])
    joinable = {seq for seq, notification in audience.notifications.items() if notification.may_join_digest}
    joining = [item for item in singles if item.event_seq in joinable]
    placed = {*(row.id for row in digests), *(item.id for item in joining)}
    _time_alone(tx, [row for row in rows if row.id not in placed])
    _place(tx, limits, audience, [*joining, *items], unsealed)


def _audience_of(tx: Tx, items: Collection[DigestItem]) -> Audience:
    events, tree = load_events(tx, {item.event_seq for item in items}), Tree(tx)
    tree.load(id for event in events.values() for id in (event.scope.sender_id, *event.receivers))
    return Audience(tree, events.values(), {item.user_id for item in items})


def _lost_its_star(audience: Audience, item: DigestItem) -> bool:
    """Such an item stays in its digest and is judged when that goes, since removing the star may have been a slip."""
    person, notification = audience.people[item.user_id], audience.notifications.get(item.event_seq)
    if not (notification and notification.event):
        return False
    follows = (follow for id, follow in person.follows.items() if id in notification.nearness)
    return any(follow.is_unstarred for follow in follows) and (
        audience.decide_mail(notification.event, person).skip_reason == "not_subscribed"
    )


def _time_alone(tx: Tx, rows: Sequence[Row]) -> None:
    """One that is no longer wanted falls due now, and is skipped as it leaves."""
    people, times = load_people(tx, {row.user_id for row in rows}), []
    for row in rows:
        person = people[row.user_id]
        decision = decide(lone_notification(row), person, person.destination(row.destination_id), tx.now)
        at = decision.until or tx.now
        times.append({"delivery": row.id, "due_at": at, "counted_at": row.counted_at and at})
    tx.execute_many(_UPDATE, times)


def _place(
    tx: Tx,
    limits: Sequence[RateLimit],
    audience: Audience,
    items: Sequence[DigestItem],
    former_digests: Collection[int],
    fixed_times: Mapping[DigestItem, float] | None = None,
) -> None:
    places, unwanted = {}, {}
    schedules = load_schedules(tx, limits, audience.people.keys(), {*former_digests, *(item.id for item in items)})
    for item in sorted(items, key=lambda item: item.created_at):
        person, notification = audience.people[item.user_id], audience.notifications.get(item.event_seq)
        if notification is None or notification.event is None:
            unwanted[item.id] = "retracted"
            continue
        destination, schedule = person.destination(item.destination_id), schedules[person.id, item.destination_id]
        decision = decide(notification, person, destination, tx.now, item.created_at, schedule)
        if fixed_times and item in fixed_times:
            reason = item.reason or DIGEST
            slot = slot_for(person.id, destination, notification.event, reason, fixed_times[item])
            places[item] = slot, Opening(reason, decision.brand.id)
        elif decision.skip_reason:
            unwanted[item.id] = decision.skip_reason
        else:
            reason = decision.reason or _why_it_waited(item, decision)
            slot = slot_for(person.id, destination, notification.event, reason, decision.until or tx.now)
            schedule.add_digest(slot.at, slot.burst_of)
            places[item] = slot, Opening(reason, decision.brand.id)
    skip_items(tx, unwanted)
    digests = open_digests(tx, dict(places.values()))
    moves = defaultdict(list)
    for item, (slot, (reason, _)) in places.items():
        if (item.digest_id, item.reason) != (digests[slot], reason):
            moves[digests[slot], reason].append(item.id)
    changes = [{"ids": ids, "digest_id": id, "reason": reason} for (id, reason), ids in moves.items()]
    tx.execute_many(_UPDATE_ALL.values(counted_at=None, updated_at=tx.now), changes)
    tx.execute(_DELETE_EMPTY, ids=former_digests)


def _why_it_waited(item: DigestItem, decision: Decision) -> str:
    """Of one that nothing holds any longer."""
    if decision.frequency != "instant":
        return DIGEST
    return item.reason if item.reason in (DIGEST, DELAY, GATHERED) else QUIET_HOURS
