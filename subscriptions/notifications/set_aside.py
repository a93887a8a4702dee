"""What fan-out could not do. Each is a failed mail on the record, from where an operator retries it."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select

from hub_core.db.faulty_items import fault_text
from hub_core.db.transaction import Row, Tx
from hub_core.outbox.deliveries import IS_SET_ASIDE, MAIL, SET_ASIDE, Priority, deliveries

log = logging.getLogger(__name__)


class Fault(NamedTuple):
    error: Exception
    event_seq: int
    user_id: int | None = None
    """None for the whole event."""
    priority: Priority = Priority.BULK
    after_user_id: int | None = None
    """How far the event had come, if its fan-out was under way."""


def set_aside(tx: Tx, faults: Sequence[Fault]) -> None:
    if not faults:
        return
    log.error("Fan-out has set aside %d deliveries. The first failed so:", len(faults), exc_info=faults[0].error)
    same = {"channel": MAIL, "state": "failed", "reason": SET_ASIDE}
    rows = [
        {
            **same,
            "lane": fault.priority.lane,
            "priority": fault.priority.value,
            "event_seq": fault.event_seq,
            "user_id": fault.user_id,
            "data": None if fault.after_user_id is None else {"after_user_id": fault.after_user_id},
            "last_response": fault_text(fault.error),
            "created_at": tx.now,
            "updated_at": tx.now,
        }
        for fault in faults
    ]
    tx.insert(deliveries, rows)


def count_set_aside(tx: Tx) -> int:
    return int(tx.scalar(select(func.count()).select_from(deliveries).where(IS_SET_ASIDE)))


def set_aside_for(tx: Tx, event_seq: int, user_id: int) -> Row | None:
    """The user's own delivery, or the whole event's if fan-out has not reached them."""
    own = tx.row(select(deliveries).filter_by(event_seq=event_seq, user_id=user_id, destination_id=0))
    if own:
        return own if own.reason == SET_ASIDE else None
    return tx.row(select(deliveries).where(IS_SET_ASIDE).filter_by(event_seq=event_seq, user_id=None))
