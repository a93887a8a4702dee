"""Sliding-window quotas, counted in the database so that they hold across workers and restarts.

A mail counts from when it is claimed until one window after it is settled. The relay took it at some moment
in between, so no window on the relay's own clock holds too many.

A try that the relay did not take counts only towards limits per second or minute, which set the pace.
"""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Column, Index, Integer, Table, bindparam, case, func, select

from hub_core.clock import DAY, MINUTE
from hub_core.db.ownership import hangs_on_nothing
from hub_core.db.schema import BigInt, Id, Instant, metadata
from hub_core.db.transaction import Tx
from hub_core.outbox.queue import NEVER, Lease
from hub_core.settings import RateLimit

# Running totals, so that the count in any window is the difference of two rows.
ledger = Table(
    "mail_ledger",
    metadata,
    Column("total", BigInt, primary_key=True, autoincrement=False),
    Column("at", Instant, nullable=False),
    Index("mail_ledger_by_time", "at", "total"),
    info=hangs_on_nothing(),
)
reservations = Table(
    "mail_reservations",
    metadata,
    Column("holder", BigInt, primary_key=True, autoincrement=False),
    Column("mails", Integer, nullable=False),
    Column("until", Instant, nullable=False),
    info=hangs_on_nothing(),
)
vain_tries = Table(
    "mail_vain_tries",
    metadata,
    Column("id", Id, primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("at", Instant, nullable=False),
    info=hangs_on_nothing(),
)

_TOTAL = func.coalesce(select(func.max(ledger.c.total)).scalar_subquery(), 0)
_at, _latest_at = bindparam("spent_at", type_=Instant), select(func.max(ledger.c.at)).scalar_subquery()
# Workers' clocks differ, and the times must rise with the totals.
_SPEND = (
    ledger.insert()
    .inline()
    .values(total=_TOTAL + bindparam("mails"), at=case((_latest_at > _at, _latest_at), else_=_at))
)
_TOTAL_AT = (
    select(ledger.c.total)
    .where(ledger.c.at <= bindparam("then"))
    .order_by(ledger.c.at.desc(), ledger.c.total.desc())
    .limit(1)
)
_REACHED_AT = select(ledger.c.at).where(ledger.c.total >= bindparam("total")).order_by(ledger.c.total).limit(1)
_RESERVED = select(func.coalesce(func.sum(reservations.c.mails), 0)).where(reservations.c.holder != bindparam("holder"))
# In one statement, since the other workers wait for each round trip.
_WINDOW = select(
    _TOTAL + _RESERVED.scalar_subquery(),
    func.coalesce(_TOTAL_AT.scalar_subquery(), 0),
    func.coalesce(func.sum(vain_tries.c.tries), 0),
    func.min(vain_tries.c.at),
).where(vain_tries.c.at > bindparam("vain_since"))
_LAPSED = reservations.delete().where(reservations.c.until <= bindparam("now")).returning(reservations)
_RELEASE = reservations.delete().where(reservations.c.holder == bindparam("holder"))
_FORGET_VAIN_TRIES = vain_tries.delete().where(vain_tries.c.at <= bindparam("then"))
_POLL_SECONDS = 0.25
_LONGEST_URGENT_WAIT = 0.5


class Allowance(NamedTuple):
    mails: int
    limit: RateLimit | None = None
    """The limit that leaves the least."""
    grows_at: float | None = None
    """Once `mails` are used, when there is room again."""
    spare_until: float | None = None
    """Until then, the last of `mails` is kept for mail that must arrive."""

    @property
    def for_ordinary_mail(self) -> int:
        return max(self.mails - bool(self.spare_until), 0)


def allowance(tx: Tx, limits: Sequence[RateLimit], holder: int = 0, held: int = 0) -> Allowance:
    """How many more mails may be claimed now by a worker that has `held` already."""
    if not limits:
        return Allowance(sys.maxsize)
    allowances = []
    for limit in limits:
        then = tx.now - limit.seconds
        vain_since = then if limit.seconds <= MINUTE else NEVER
        [(total, before_window, in_vain, first_vain_at)] = tx.rows(
            _WINDOW, then=then, vain_since=vain_since, holder=holder
        )
        left = limit.mails - held - in_vain - int(total - before_window)
        frees_at = tx.scalar(_REACHED_AT, total=before_window + 1 + max(-left, 0))
        frees_at = min(filter(None, (frees_at, first_vain_at)), default=None)
        grows_at = frees_at + limit.seconds if frees_at else tx.now + _POLL_SECONDS
        allowances.append(Allowance(max(left, 0), limit, grows_at, _spare_until(limit, frees_at, tx.now)))
    return min(allowances, key=lambda each: (each.mails, -(each.grows_at or 0)))


def _spare_until(limit: RateLimit, first_used_at: float | None, now: float) -> float | None:
    """A backlog would use a second's quota at once, and leave mail that must arrive to wait for all of that second.

    So it gets the last place only when another is about to be free. That staggers the places, and loses none.
    """
    if limit.seconds > 1 or limit.mails == 1:
        return None
    until = first_used_at + limit.seconds - _LONGEST_URGENT_WAIT if first_used_at else now + _POLL_SECONDS
    return until if until > now else None


def reserve(tx: Tx, lease: Lease, mails: int) -> None:
    tx.send(_RELEASE, holder=lease.holder)
    if mails:
        tx.insert(reservations, [{"holder": lease.holder, "mails": mails, "until": lease.until}])


def spend(tx: Tx, mails: int, at: float) -> None:
    if mails:
        tx.send(_SPEND, mails=mails, spent_at=at)


def note_vain_tries(tx: Tx, tries: int) -> None:
    if tries:
        tx.execute(_FORGET_VAIN_TRIES, then=tx.now - MINUTE)
        tx.insert(vain_tries, [{"tries": tries, "at": tx.now}])


def spend_lapsed_reservations(tx: Tx) -> None:
    """A dead worker may have sent all that it held."""
    for lapsed in tx.rows(_LAPSED, now=tx.now):
        spend(tx, lapsed.mails, lapsed.until)


def collect_ledger(tx: Tx, most: int) -> bool:
    tx.execute(_FORGET_VAIN_TRIES, then=tx.now - MINUTE)
    baseline = tx.scalar(_TOTAL_AT, then=tx.now - DAY) or 0
    old = select(ledger.c.total).where(ledger.c.total < baseline).order_by(ledger.c.total).limit(most)
    return tx.execute(ledger.delete().where(ledger.c.total.in_(old))).rowcount > 0
