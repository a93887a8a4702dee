"""Retracting events, and deleting entities and users with all that hangs on them."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, case, func, select, union_all

from feeds.events import is_sent_by, require_event, translation_columns
from feeds.tables import events, feed_items
from hub.approvals.announcements import retitle_announcements
from hub.approvals.held_status import abort_held
from hub.events.held import held_events, load_held, subject_of
from hub.tasks.collected import collected_tasks_of
from hub.webhooks.tables import replies
from hub.websub.subscribers import announce
from hub_core.audit import audit_log
from hub_core.db.counters import next_count
from hub_core.db.deletion import Going, delete_dependents, deletion_hook
from hub_core.db.one_of import one_of, seek_all
from hub_core.db.transaction import Tx
from hub_core.entities.changed_entities import note_changed, note_selected
from hub_core.entities.tables import entities, memberships, users
from hub_core.event_translations import own_texts
from hub_core.job_names import FAN_OUT
from hub_core.outbox.deliveries import deliveries, skip_unclaimed
from hub_core.phrases.phrase import phrase, say
from hub_core.scheduler.planning import title_columns
from hub_core.scheduler.tables import tasks
from subscriptions.follows.tables import follows
from subscriptions.inbox.tables import inbox_items
from subscriptions.notifications.digests.store import skip_retracted
from subscriptions.notifications.transactional.secrets import erase_secrets, transactional_secrets

_TEXTS = ("title", "url", "summary", "payload", "data", "translations")
_RETRACTED_TITLE = phrase("retracted_event")


def retract_event(tx: Tx, id: str) -> None:
    """A held event is aborted instead. Either way, its text goes."""
    if not abort_held(tx, id):
        _retract(tx, events.c.seq == require_event(tx, id).seq)
    _erase_text_from_schedule(tx, id)


def delete_entities(tx: Tx, ids: Collection[int], kept: Collection[int] = ()) -> None:
    """They include all that is present below them. `kept` are those of them whose events stay."""
    e = entities.c
    going, stays = entities.update().where(one_of(e.id, ids)), one_of(e.id, kept)
    tx.execute(going.values(last_key=case((stays, func.coalesce(e.key, e.last_key)))))
    ties = (select(table.c.user_id).where(one_of(table.c.entity_id, ids)) for table in (memberships, follows))
    note_selected(tx, union_all(*ties))
    user_ids = tx.column(select(users.c.id).where(one_of(users.c.id, ids)))
    delete_dependents(tx, entities, ids)
    # The rows stay until they are collected.
    tx.execute(going.values(key=None, url=None, brand=None, deleting=None, title=case((stays, e.title))))
    note_changed(tx, ids)
    note_changed(tx, user_ids, "name")


@deletion_hook
def retract_events(tx: Tx, going: Going) -> None:
    """Those that the deleted entities sent, unless they are kept."""
    e = entities.c
    erased = tx.column(select(e.id).where(one_of(e.id, going[entities]), e.last_key.is_(None)))
    _retract(tx, is_sent_by(erased), going[entities])


def _retract(tx: Tx, which: ColumnElement[bool], deleted_feeds: Collection[int] = ()) -> None:
    position = next_count(tx, "sequence")
    first_time = {
        "retracted_at": func.coalesce(events.c.retracted_at, tx.now),
        "retracted_seq": func.coalesce(events.c.retracted_seq, position),
    }
    tx.execute(events.update().where(which).values(first_time | dict.fromkeys(_TEXTS) | translation_columns(None)))
    retracted = select(events.c.seq).where(events.c.retracted_seq == position)
    skip_unclaimed(tx, deliveries.c.event_seq.in_(retracted), "retracted")
    skip_retracted(tx, retracted)
    tx.execute(replies.update().where(replies.c.event_seq.in_(retracted)).values(text=None))
    erase_secrets(tx, transactional_secrets.c.event_seq.in_(retracted))
    for feed in (feed_items.c.receiver_id, inbox_items.c.user_id):
        holding = tx.column(select(feed).distinct().where(seek_all(feed.table.c.event_seq, retracted)))
        announce(tx, {id: position for id in holding if id not in deleted_feeds})
    note_changed(tx)
    tx.wake(FAN_OUT)


def _erase_text_from_schedule(tx: Tx, event_id: str) -> None:
    """An event that was ever held gave its title to its tasks, and they to the audit log and to announcements."""
    for held in load_held(tx, [event_id]).values():
        body = held.body | dict.fromkeys(_TEXTS) | own_texts(title=_RETRACTED_TITLE)
        tx.execute(held_events.update().filter_by(id=event_id).values(body=body))
    retitled = tasks.update().filter_by(subject=subject_of(event_id)).values(title_columns(_RETRACTED_TITLE))
    for task in [*tx.rows(retitled.returning(tasks.c.id, tasks.c.entity_id)), *collected_tasks_of(tx, event_id)]:
        logged = audit_log.update().filter_by(task_id=task.id)
        tx.execute(logged.values(subject=say(_RETRACTED_TITLE), subject_phrase=_RETRACTED_TITLE))
        retitle_announcements(tx, task.entity_id, task.id, _RETRACTED_TITLE)
