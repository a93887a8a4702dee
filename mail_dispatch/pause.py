"""The operator's switch that pauses all outgoing mail. Paused mail stays due, so it needs no rewriting to resume."""

from typing import NamedTuple

from sqlalchemy import Boolean, Column, Table, select

from hub_core.db.counters import advance
from hub_core.db.schema import Id, Instant, metadata
from hub_core.db.transaction import Tx
from hub_core.job_names import SEND_MAIL
from hub_core.outbox.outcome import Outcome

PAUSED = "paused"
PUT_BACK = Outcome("queued", delay=0)
"""For mail that was claimed before the pause. It uses up no attempt."""

mail_switch = Table(
    "mail_switch",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("is_paused", Boolean, nullable=False),
    Column("changed_at", Instant, nullable=False),
)
_READ = select(mail_switch.c.is_paused, mail_switch.c.changed_at)


class Switch(NamedTuple):
    is_paused: bool = False
    changed_at: float = 0


def read_switch(tx: Tx) -> Switch:
    return Switch(*tx.row(_READ) or ())


def is_mail_paused(tx: Tx) -> bool:
    return read_switch(tx).is_paused


def set_mail_paused(tx: Tx, is_paused: bool) -> Switch:
    if is_paused != is_mail_paused(tx):
        tx.execute(mail_switch.delete())
        tx.insert(mail_switch, [{"id": 1, "is_paused": is_paused, "changed_at": tx.now}])
        advance(tx, "audience")
        tx.wake(SEND_MAIL)
    return read_switch(tx)
