"""Takes each event to its readers, callbacks and webhooks, in steps short enough to let other writes through.

A step is one transaction that also moves the fan-out's place, so a kill neither loses nor repeats any of it. A step
that fails is taken again carefully: event by event, setting aside each event or reader that cannot be served.
"""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sqlalchemy import Column, ColumnElement, bindparam, func, or_, select

from feeds.events import SELECT_EVENTS, Event, as_events, load_events
from feeds.tables import events, feed_items
from hub.events.taking_turns import go_to_the_back, line_up, next_in_line, places_for
from hub.webhooks.matching import match_webhooks, queue_calls
from hub.webhooks.tables import webhooks
from hub.websub.subscribers import announce
from hub.websub.tables import subscribed_feeds
from hub_core.db.counters import READ_COUNTERS, Counters, advance, delivery_counters, read_counters
from hub_core.db.database import Database
from hub_core.db.faulty_items import attempt
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tables import users
from hub_core.errors import Unavailable
from hub_core.job_names import FAN_OUT
from hub_core.outbox.deliveries import Priority
from hub_core.run import Run
from hub_core.settings import RateLimit
from subscriptions.follows.followers import few_followers, next_followers
from subscriptions.follows.tables import follows
from subscriptions.inbox.filling import big_fanouts
from subscriptions.notifications.enqueue import Notice, notify, notify_carefully
from subscriptions.notifications.set_aside import Fault, set_aside

SMALL_AUDIENCE = 100
_EVENTS_PER_STEP = 500
_EVENTS_PER_CAREFUL_STEP = 20
_EVENTS_IN_FIRST_PORTION = 10
_READERS_PER_STEP = 1000
# A short first step lets the first mail leave early.
_READERS_IN_FIRST_STEP = 200
_GATHER_SECONDS = 0.05


def _has_receiver(column: Column[int]) -> ColumnElement[bool]:
    """Not EXISTS: where one entity has most followers, PostgreSQL expects a hit at once, and scans the table for it."""
    receiver = feed_items.c.receiver_id
    return select(column).where(column >= receiver).order_by(column).limit(1).scalar_subquery() == receiver


# Many events concern no one, and those are never loaded.
_WITH_LISTENERS = select(feed_items.c.event_seq).where(
    feed_items.c.event_seq.between(bindparam("first"), bindparam("last")),
    or_(*(_has_receiver(c) for c in (follows.c.entity_id, users.c.id, subscribed_feeds.c.feed_id))),
)
_WITH_MENTIONS = select(events.c.seq).where(
    events.c.seq.between(bindparam("first"), bindparam("last")), events.c.mentions.is_not(None)
)
_NEW = SELECT_EVENTS.where(events.c.seq.in_(_WITH_LISTENERS.union_all(_WITH_MENTIONS))).order_by(events.c.seq)
# Counted in events, because a restore leaves a wide gap in the positions.
_STARTED = select(delivery_counters.c.fanout_started).correlate(None).scalar_subquery()
_NEXT = select(events.c.seq).where(events.c.seq > _STARTED).order_by(events.c.seq)
_LAST_OF_STEP = _NEXT.offset(_EVENTS_PER_STEP - 1).limit(1)
_USERS_AMONG = select(users.c.id).where(one_of(users.c.id, "ids"))
_FIRST_UNFINISHED = select(func.min(big_fanouts.c.event_seq))
# In one statement, since most steps find little to do, and sending waits for their round trips.
_OUTLOOK = READ_COUNTERS.add_columns(_LAST_OF_STEP.scalar_subquery(), select(webhooks.c.id).exists())
_MARK = delivery_counters.update()
_Notify = Callable[[Tx, Sequence[Notice]], dict[int, int]]


async def fan_out(database: Database, reader_rate: Sequence[RateLimit], run: Run) -> None:
    while not run.stopping:
        run.woken.clear()
        if await _take_step(database, reader_rate):
            continue
        if run.may_end():
            return
        # Events keep coming, and are cheaper taken together.
        await asyncio.sleep(_GATHER_SECONDS)


async def finish_fanout(database: Database, reader_rate: Sequence[RateLimit], through: int) -> None:
    """Does the worker's job up to a position, beside it or without it."""
    while (await database.read(read_counters)).fanout_finished < through:
        await _take_step(database, reader_rate)


async def _take_step(database: Database, reader_rate: Sequence[RateLimit]) -> bool:
    try:
        return await database.delivery.write(_step, reader_rate)
    except Unavailable:
        raise
    except Exception:
        return await database.delivery.write(_careful_step, reader_rate)


def has_fanout_work(tx: Tx) -> bool:
    now = read_counters(tx)
    return now.fanout_finished < now.sequence


def is_fanning_out(tx: Tx, seq: int) -> bool:
    return read_counters(tx).fanout_started < seq or bool(tx.row(select(big_fanouts).filter_by(event_seq=seq)))


def resume_event(tx: Tx, reader_rate: Sequence[RateLimit], seq: int, after_user_id: int | None) -> None:
    """Fan out an event that was set aside, from the start or from where it had come."""
    if after_user_id is None:
        _start(tx, seq, seq, partial(notify_carefully, limits=reader_rate))
    else:
        tx.insert(big_fanouts, [{"event_seq": seq, "after_user_id": after_user_id}])
    # Steps are taken only while there is a position that fan-out has not finished.
    advance(tx, "sequence")
    tx.wake(FAN_OUT)


def _step(tx: Tx, reader_rate: Sequence[RateLimit]) -> bool:
    """Whether there is more. New events come first and big fan-outs take turns, so that none holds up another."""
    *numbers, last, has_webhooks = tx.execute(_OUTLOOK).one()
    now = Counters(*numbers)
    if now.fanout_finished == now.sequence:
        return False
    tell = partial(notify, limits=reader_rate)
    started = _start(tx, now.fanout_started + 1, last or now.sequence, tell, has_webhooks)
    if big := next_in_line(tx):
        _continue_big_fanout(tx, big, tell)
    return _save_place(tx, now, started, big)


def _careful_step(tx: Tx, reader_rate: Sequence[RateLimit]) -> bool:
    now, tell = read_counters(tx), partial(notify_carefully, limits=reader_rate)
    seqs = tx.column(_NEXT.limit(_EVENTS_PER_CAREFUL_STEP))
    for seq in seqs:
        if error := attempt(tx, _start, seq, seq, tell):
            set_aside(tx, [Fault(error, seq)])
    if (big := next_in_line(tx)) and (error := attempt(tx, _continue_big_fanout, big, tell)):
        set_aside(tx, [Fault(error, big.event_seq, after_user_id=big.after_user_id)])
        tx.execute(big_fanouts.delete().filter_by(event_seq=big.event_seq))
    return _save_place(tx, now, seqs[-1] if seqs else now.sequence, big)


def _save_place(tx: Tx, before: Counters, started: int, continued: Row | None) -> bool:
    unfinished = tx.scalar(_FIRST_UNFINISHED) if continued else None
    # An event that is retried lies behind the place, which never moves back.
    finished = max(before.fanout_finished, unfinished - 1 if unfinished else started)
    if continued and continued.event_seq <= before.fanout_finished:
        # Unread counts that are kept through that place must be made anew.
        advance(tx, "access")
    tx.send(_MARK, fanout_started=started, fanout_finished=finished)
    return bool(finished < before.sequence)


def _start(tx: Tx, first: int, last: int, tell: _Notify, has_webhooks: bool = True) -> int:
    """Take up the events at these positions, or as many as make a step. Answers the position reached."""
    matches, last = match_webhooks(tx, first, last) if has_webhooks else ([], last)
    new = as_events(tx.rows(_NEW, first=first, last=last))
    if new and (taken := _take_up(tx, new, tell)) < len(new):
        last = new[taken - 1].seq
    queue_calls(tx, [match for match in matches if match.seq <= last])
    return last


def _take_up(tx: Tx, new: list[Event], tell: _Notify) -> int:
    """Notify the small audiences and leave the big ones for later steps. Answers how many events that covered."""
    people = set(tx.column(_USERS_AMONG, ids={id for event in new for id in event.receivers}))
    notices, big, changes = [], [], {}
    taken = readers = 0
    for event, followers, is_crowded in _with_followers(tx, new):
        taken += 1
        changes.update(dict.fromkeys(event.receivers, event.seq))
        named = people.intersection(event.receivers)
        if event.mentions:
            mentioned = _mentioned_in(event)
            notices.append(Notice(event, mentioned, Priority.DIRECT))
            named, followers, readers = named - mentioned, followers - mentioned, readers + len(mentioned)
        if named:
            notices.append(Notice(event, named, Priority.DIRECT if len(named) <= SMALL_AUDIENCE else Priority.BULK))
        following = followers - named
        if len(following) > SMALL_AUDIENCE or is_crowded:
            big.append(event)
        elif following:
            notices.append(Notice(event, following, Priority.DIRECT if event.scope.direct else Priority.SMALL))
        readers += len(named) + len(following)
        if readers >= _READERS_PER_STEP:
            break
    line_up(tx, big)
    for user_id, seq in tell(tx, notices).items():
        changes[user_id] = max(seq, changes.get(user_id, 0))
    announce(tx, changes)
    return taken


def _mentioned_in(event: Event) -> set[int]:
    """To mention oneself means nothing."""
    return {id for id in event.mentions or () if event.is_mention_of(id)}


def _with_followers(tx: Tx, new: list[Event]) -> Iterator[tuple[Event, set[int], bool]]:
    """And whether a receiver has too many to list. They load in growing portions, because a step may end early."""
    size = _EVENTS_IN_FIRST_PORTION
    while new:
        some, new, size = new[:size], new[size:], 3 * size
        crowded, followers = few_followers(tx, {id for event in some for id in event.receivers}, SMALL_AUDIENCE)
        for event in some:
            following = {user for id in event.receivers for user in followers.get(id, ())}
            yield event, following, not crowded.isdisjoint(event.receivers)


def _continue_big_fanout(tx: Tx, big: Row, tell: _Notify) -> None:
    event = load_events(tx, [big.event_seq])[big.event_seq]
    most = _READERS_PER_STEP if big.after_user_id else _READERS_IN_FIRST_STEP
    user_ids = next_followers(tx, event.receivers, big.after_user_id, most)
    # Users who are mentioned, or are receivers themselves, were told when the event was taken up.
    untold = set(user_ids).difference(event.receivers, _mentioned_in(event))
    places = places_for(tx, big)
    announce(tx, tell(tx, [Notice(event, sorted(untold), Priority.BULK, places)]))
    if len(user_ids) < most:
        tx.execute(big_fanouts.delete().filter_by(event_seq=event.seq))
    else:
        go_to_the_back(tx, big, user_ids[-1], places.due_at(len(untold)))
