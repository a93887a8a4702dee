"""What was taken back since a backup is not published again."""

from sqlalchemy import select

from feeds.events import SELECT_EVENTS, as_events, load_events
from feeds.tables import events, feed_items
from hub.approvals.decisions import APPROVAL, close_approval
from hub.cleanup.feed_items import OLDEST_KEPT
from hub.cleanup.removal import retract_event
from hub.events.correction import correct_event, texts_of, texts_of_held
from hub.events.held import PUBLICATION, event_id_in, held_events, load_held, subject_of
from hub.operations.carry_over.comparison import Comparison
from hub.operations.skipped_ids import ever_held
from hub.transmittals.removal import withdraw_transmittal
from hub.transmittals.tables import transmittals
from hub_core.audit import SYSTEM
from hub_core.db.one_of import one_of
from hub_core.entities.tables import entities
from hub_core.outbox.deliveries import deliveries, skip_unclaimed
from hub_core.scheduler.planning import IS_OPEN, cancel_tasks, move_task, tasks_of
from hub_core.scheduler.tables import IS_LISTED, OPEN_STATES, tasks
from subscriptions.notifications.transactional.secrets import ERASED, erase_secrets, erased_among, transactional_secrets


def withdraw_transmittals(both: Comparison) -> None:
    column = transmittals.c
    withdrawn = both.present.column(select(column.public_id).where(column.withdrawn_at.is_not(None)))
    not_withdrawn = select(column.public_id).where(one_of(column.public_id, withdrawn), column.withdrawn_at.is_(None))
    for id in both.restored.column(not_withdrawn):
        if event := withdraw_transmittal(both.restored, id):
            retract_event(both.restored, event)
        both.note("transmittals_withdrawn", id)


def retract_events(both: Comparison) -> None:
    """An event that was held at the time of the backup may have been published, and then retracted."""
    tx, retracted = both.restored, _retracted_and_collected(both)
    for table in (events, held_events):
        retracted.update(both.present.column(select(table.c.id).where(table.c.retracted_at.is_not(None))))
    published = select(events.c.id, events.c.sender_id).where(one_of(events.c.id, retracted))
    senders = {event.id: event.sender_id for event in tx.rows(published.filter_by(retracted_at=None))}
    for held in load_held(tx, retracted).values():
        if not held.retracted_at:
            senders[held.id] = tasks_of(tx, subject_of(held.id))[-1].entity_id
    for id in sorted(senders):
        if senders[id] in both.shared_entities or senders[id] in both.with_kept_events:
            retract_event(tx, id)
            both.note("events_retracted", id)


def repeat_corrections(both: Comparison) -> None:
    """A correction may have taken out what should never have been said."""
    corrected = SELECT_EVENTS.where(events.c.corrected_seq.is_not(None), events.c.retracted_seq.is_(None))
    for now in as_events(both.present.rows(corrected)):
        then = load_events(both.restored, [now.seq]).get(now.seq)
        if then and then.id == now.id and not then.retracted_at and then.corrected_at != now.corrected_at:
            correct_event(both.restored, now.id, texts_of(both.present, now))
            both.note("events_corrected", now.id)


def repeat_corrections_of_held(both: Comparison) -> None:
    """Of events that wait in the backup. A correction before publication leaves no mark, so texts are compared."""
    waiting = both.restored.rows(select(held_events).filter_by(retracted_at=None).order_by(held_events.c.id))
    ids, present = [held.id for held in waiting], both.present
    texts = {held.id: texts_of_held(held) for held in load_held(present, ids).values() if not held.retracted_at}
    for event in as_events(present.rows(SELECT_EVENTS.where(one_of(events.c.id, ids)))):
        if not event.retracted_at:
            texts[event.id] = texts_of(present, event)
    for held in waiting:
        if held.id in texts and texts[held.id] != texts_of_held(held):
            correct_event(both.restored, held.id, texts[held.id])
            both.note("events_corrected", held.id)


def _retracted_and_collected(both: Comparison) -> set[str]:
    """A feed keeps its newest items at any age, so one that is missing from among them was retracted."""
    placed = select(events.c.id, events.c.seq, feed_items.c.receiver_id).where(feed_items.c.event_seq == events.c.seq)
    missing = both.restored.rows(placed.where(one_of(events.c.seq, both.gone(events))))
    feeds = both.shared_entities.intersection(item.receiver_id for item in missing)
    bounds = both.present.rows(select(entities.c.id, OLDEST_KEPT).where(one_of(entities.c.id, feeds)))
    kept_from = {id: seq or 0 for id, seq in bounds}
    return {id for id, seq, feed in missing if feed in feeds and seq > kept_from[feed]}


def erase_transactional_secrets(both: Comparison) -> None:
    """Their mail has been sent or given up since. This also covers a retraction that has left no trace."""
    tx, seq = both.restored, transactional_secrets.c.event_seq
    erased = ever_held(both.present, events, erased_among(both.present, tx.column(select(seq))))
    skip_unclaimed(tx, one_of(deliveries.c.event_seq, erased), ERASED)
    erase_secrets(tx, one_of(seq, erased))
    for id in sorted(tx.column(select(events.c.id).where(one_of(events.c.seq, erased)))):
        both.note("secrets_erased", id)


def stop_tasks(both: Comparison) -> None:
    """Publications, approvals and the app's own tasks. The others follow from their deadline or source."""
    tx = both.restored
    which = select(tasks).where(
        IS_LISTED, IS_OPEN, tasks.c.subject.is_(None) | tasks.c.type.in_([PUBLICATION, APPROVAL])
    )
    waiting = {task.id: task for task in tx.rows(which) if task.entity_id in both.shared_entities}
    present = {task.id: task for task in both.present.rows(select(tasks).where(one_of(tasks.c.id, waiting)))}
    for id in sorted(ever_held(both.present, tasks, set(waiting))):
        task, now = waiting[id], present.get(id)
        if now and now.state in OPEN_STATES:
            if task.type == PUBLICATION and now.run_at > task.run_at:
                move_task(tx, id, now.run_at)
                both.note("publications_postponed", str(id))
        elif task.type == APPROVAL:
            if not (now and now.reason == "approved"):
                close_approval(tx, task, "rejected" if now and now.reason == "rejected" else "cancelled", SYSTEM)
                both.note("tasks_cancelled", str(id))
        # Of a task that was archived or collected, the end is not known. A cancelled one can be run again.
        elif now is None or (now.state in ("cancelled", "archived") and not _was_published(both, task.subject)):
            cancel_tasks(tx, tasks.c.id == id)
            both.note("tasks_cancelled", str(id))


def _was_published(both: Comparison, subject: str | None) -> bool:
    return bool(both.present.row(select(events.c.seq).filter_by(id=event_id_in(subject) or "")))
