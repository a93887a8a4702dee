"""Takes from old events all that their entries in feeds do not need: payloads, deliveries, inbox items and marks."""

from collections.abc import Sequence

from sqlalchemy import Column, Table, select, union_all

from feeds.events import HAS_CONTENT, NO_CONTENT
from feeds.tables import events, spent_event_ids
from feeds.trimmed import overdue_events, trim_progress, trimmed_through
from hub.cleanup.undelivered import delivered_among
from hub_core.collector import BATCH, Collector, collect_dependents
from hub_core.db.deletion import is_unused
from hub_core.db.one_of import one_of
from hub_core.db.ownership import outlives
from hub_core.db.schema import Id, metadata
from hub_core.db.transaction import Tx
from hub_core.entities.changed_entities import note_changed, note_selected
from subscriptions.inbox.tables import inbox_items, inbox_marks, inbox_mentions

# Events that are gone or trimmed, and whose deliveries and inbox items are yet to follow.
collected_events = Table(
    "collected_events", metadata, Column("seq", Id, primary_key=True, autoincrement=False, info=outlives("events"))
)

# Personal feeds and unread counts are made from these, and cached.
_OF_INBOXES = (inbox_items, inbox_mentions, inbox_marks)
_DROP_CONTENTS = events.update().where(one_of(events.c.seq, "seqs"), HAS_CONTENT).values(NO_CONTENT._asdict())
_DELETE_EVENTS = events.delete().where(one_of(events.c.seq, "seqs")).returning(*events.c["seq", "id", "fingerprint"])
_NOTED = select(collected_events).where(one_of(collected_events.c.seq, "seqs"))


async def trim_old_events(collector: Collector, young: int) -> None:
    """Each event is looked at once, so the work does not grow with how many are kept."""
    async for seqs in collector.batches(overdue_events.c.seq):
        await collector.database.write(_trim_overdue, seqs)
    await collector.repeat(_trim_next, young)
    await collector.repeat(_collect_traces)


def trim(tx: Tx, seqs: set[int]) -> None:
    """Those that no feed holds go altogether. Deliveries and inbox items may be many, so they go in later writes."""
    gone = tx.rows(_DELETE_EVENTS.where(is_unused(events)), seqs=seqs)
    tx.insert(spent_event_ids, [{"id": row.id, "fingerprint": row.fingerprint} for row in gone if row.fingerprint])
    if gone_seqs := [row.seq for row in gone]:
        held = (select(table.c.user_id).where(one_of(table.c.event_seq, gone_seqs)) for table in _OF_INBOXES)
        note_selected(tx, union_all(*held), "items")
    tx.execute(_DROP_CONTENTS, seqs=seqs)
    tx.insert(collected_events, [{"seq": seq} for seq in seqs.difference(tx.column(_NOTED, seqs=seqs))])


def _trim_next(tx: Tx, young: int) -> bool:
    untrimmed = select(events.c.seq).where(events.c.seq > trimmed_through(tx), events.c.seq < young)
    if not (seqs := set(tx.column(untrimmed.order_by(events.c.seq).limit(BATCH)))):
        return False
    done = delivered_among(tx, seqs)
    trim(tx, done)
    tx.insert(overdue_events, [{"seq": seq} for seq in seqs - done])
    progress = tx.upsert(trim_progress).values(id=1, through_seq=max(seqs))
    tx.execute(progress.on_conflict_do_update(index_elements=["id"], set_={"through_seq": max(seqs)}))
    return True


def _trim_overdue(tx: Tx, seqs: Sequence[int]) -> None:
    if done := delivered_among(tx, set(seqs)):
        trim(tx, done)
        tx.execute(overdue_events.delete().where(one_of(overdue_events.c.seq, done)))


def _collect_traces(tx: Tx) -> bool:
    if not (seqs := tx.column(select(collected_events).order_by(collected_events.c.seq).limit(BATCH))):
        return False
    collected = collect_dependents(tx, events, seqs)
    if collected is None:
        tx.execute(collected_events.delete().where(one_of(collected_events.c.seq, seqs)))
    elif collected.table in _OF_INBOXES:
        note_changed(tx, {key.user_id for key in collected.keys}, "items")
    return True
