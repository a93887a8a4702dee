"""Addresses that get no more mail, because a server called them dead or their reader complained."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Column, Table, Text, select

from hub_core.addresses import comparable
from hub_core.clock import rfc3339
from hub_core.db.counters import advance
from hub_core.db.one_of import one_of
from hub_core.db.schema import Id, Instant, metadata
from hub_core.db.transaction import Tx
from hub_core.paging import Listing, Window, fetch_page

suppressions = Table(
    "suppressions",
    metadata,
    Column("id", Id, primary_key=True),
    Column("address", Text, nullable=False, unique=True),
    Column("reply", Text),
    Column("created_at", Instant, nullable=False),
    sqlite_autoincrement=True,
)
_AMONG = select(suppressions).where(one_of(suppressions.c.address, "addresses"))


def suppressed_among(tx: Tx, addresses: Iterable[str]) -> dict[str, str | None]:
    """The suppressed ones, in comparable form, each with the reply that caused it."""
    return {row.address: row.reply for row in tx.rows(_AMONG, addresses=[comparable(each) for each in addresses])}


def suppress_addresses(tx: Tx, replies: Mapping[str, str | None]) -> None:
    if rows := [{"address": comparable(to), "reply": reply, "created_at": tx.now} for to, reply in replies.items()]:
        tx.execute_many(tx.upsert(suppressions).on_conflict_do_nothing(), rows)
        advance(tx, "audience")


def lift_suppressions(tx: Tx, addresses: Iterable[str]) -> None:
    tx.execute(suppressions.delete().where(one_of(suppressions.c.address, map(comparable, addresses))))
    advance(tx, "audience")


def list_suppressions(tx: Tx, window: Window) -> Listing:
    rows, cursor = fetch_page(tx, select(suppressions), suppressions.c.id, window)
    return Listing([{"address": r.address, "reply": r.reply, "created": rfc3339(r.created_at)} for r in rows], cursor)
