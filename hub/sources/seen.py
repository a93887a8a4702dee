"""What each source has already seen: keys of its own choosing, each with an optional JSON value."""

from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import bindparam, func, select

from hub.sources.tables import source_seen
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx

KEPT = 25_000

_c = source_seen.c
_OF_SOURCE = _c.source_id == bindparam("source")
_ALL = select(_c.key, _c.value).where(_OF_SOURCE)
_COUNT = select(func.count()).where(_OF_SOURCE)
_AMONG = _ALL.where(one_of(_c.key, "keys"))
_FORGET = source_seen.delete().where(_OF_SOURCE, one_of(_c.key, "keys"))
_OLDEST_KEPT = select(_c.seen_at).where(_OF_SOURCE).order_by(_c.seen_at.desc()).offset(bindparam("skip")).limit(1)
_TRIM = source_seen.delete().where(_OF_SOURCE, _c.seen_at < _OLDEST_KEPT.correlate(None).scalar_subquery())


def all_seen(tx: Tx, source_id: int) -> dict[str, Any]:
    return {row.key: row.value for row in tx.rows(_ALL, source=source_id)}


def seen_among(tx: Tx, source_id: int, keys: Collection[str]) -> dict[str, Any]:
    return {row.key: row.value for row in tx.rows(_AMONG, source=source_id, keys=keys)}


def remember(tx: Tx, source_id: int, values: Mapping[str, Any]) -> None:
    """Add these keys, or renew them."""
    forget(tx, source_id, values)
    add_unseen(tx, source_id, values)


def add_unseen(tx: Tx, source_id: int, values: Mapping[str, Any]) -> None:
    rows = [{"source_id": source_id, "key": key, "value": value, "seen_at": tx.now} for key, value in values.items()]
    tx.insert(source_seen, rows)


def forget(tx: Tx, source_id: int, keys: Collection[str]) -> None:
    if keys:
        tx.execute(_FORGET, source=source_id, keys=keys)


def is_crowded(tx: Tx, source_id: int) -> bool:
    return bool(tx.scalar(_COUNT, source=source_id) > KEPT * 1.2)


def keep_newest(tx: Tx, source_id: int) -> None:
    tx.execute(_TRIM, source=source_id, skip=KEPT - 1)
