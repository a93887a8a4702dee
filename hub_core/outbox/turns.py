"""Lets large mailings take turns, with no cost to claiming.

A queue is claimed in the order of `due_at`. A mailing's deliveries get due times a moment apart, beginning with that of
the queue's head. So they fall between those of the mailings that are there already, and not behind them.
Other mail, such as a digest or a retry, has its real due time, which the head may never reach while mailings keep
coming. So each mailing takes some of that along.
"""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from hub_core.db.schema import Instant
from hub_core.db.transaction import Tx
from hub_core.outbox.deliveries import MAIL, Priority, deliveries

# A time of this century is exact to a sixteenth of this.
MOMENT = 2**-18
# So that the first mailing's places are due at once.
_HEAD_START = 0.01
_LOOKED_AT = 200
# The places of a mailing to a quarter of a million readers span this many seconds.
_FAR_BEHIND = 1
_d = deliveries.c
_DUE = (
    select(_d.due_at)
    .where(_d.channel == MAIL, _d.priority == Priority.BULK.value, _d.due_at <= bindparam("now"))
    .order_by(_d.due_at)
    .limit(bindparam("most"))
)
_FIRST = _DUE.add_columns(_d.event_seq)
_behind = _DUE.add_columns(_d.id).where(_d.due_at > bindparam("beyond")).subquery()
_in_order = select(_behind.c.id, func.row_number().over(order_by=_behind.c["due_at", "id"]).label("place")).subquery()
_TAKE_ALONG = (
    deliveries.update()
    # PostgreSQL asks this again of a row that has been settled meanwhile.
    .where(_d.id == _in_order.c.id, _d.due_at.is_not(None))
    .values(due_at=bindparam("first", type_=Instant) + _in_order.c.place * bindparam("apart", type_=Instant))
)


class Places(NamedTuple):
    first: float
    apart: float = 0

    def due_at(self, index: int) -> float:
        return self.first + index * self.apart


def places_in_bulk(tx: Tx, reached: float = 0, share: float = 1) -> Places:
    """For the next deliveries of a mailing. `reached` is where its earlier ones ended."""
    head = tx.scalar(_FIRST, now=tx.now, most=1) or tx.now - _HEAD_START
    return Places(max(head, reached), MOMENT / share)


def take_along(tx: Tx, places: Places, most: int) -> None:
    """Puts due mail that these places would pass between them."""
    if (beyond := places.first + _FAR_BEHIND) < tx.now:
        tx.send(_TAKE_ALONG, beyond=beyond, now=tx.now, most=most, first=places.first, apart=places.apart)


def events_at_head(tx: Tx) -> set[int]:
    """Those whose mailings are under way."""
    return {row.event_seq for row in tx.rows(_FIRST, now=tx.now, most=_LOOKED_AT) if row.event_seq}
