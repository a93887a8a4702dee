"""Collects the record of mail that has no event, and so cannot go when its event does."""

from sqlalchemy import literal_column

from hub_core.collector import delete_some
from hub_core.db.schema import partial_index
from hub_core.db.transaction import Tx
from hub_core.outbox.deliveries import deliveries
from mail_dispatch.queue import CHANNEL

_d = deliveries.c
_IS_FINISHED_WITHOUT_EVENT = (
    (_d.channel == literal_column(f"'{CHANNEL}'")) & _d.event_seq.is_(None) & _d.due_at.is_(None)
)
partial_index("deliveries_finished_without_event", _d.updated_at, where=_IS_FINISHED_WITHOUT_EVENT)


def collect_mail_without_event(tx: Tx, cutoff: float, most: int) -> bool:
    return delete_some(tx, deliveries, _IS_FINISHED_WITHOUT_EVENT & (_d.updated_at < cutoff), most) > 0
