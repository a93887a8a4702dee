"""Collects files that nothing uses, and those that were never finished, in small writes."""

from collections.abc import Sequence

from sqlalchemy import exists, select

from feeds.tables import events
from hub.files.catalog import discard_unused
from hub.files.tables import file_chunks, file_uses, files
from hub_core.db.database import Database
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.run import Run

_FILES_A_STEP = 200
_CHUNKS_A_STEP = 8
_u = file_uses.c
_USE_STANDS = _u.event_id.is_(None) | exists().where(events.c.id == _u.event_id, events.c.retracted_seq.is_(None))
_IS_NEEDED = exists().where(_u.file_id == files.c.id, _USE_STANDS)


async def collect_files(database: Database, run: Run) -> None:
    after = 0
    while not run.stopping and (ids := await database.read(_unneeded, after)):
        await database.write(_discard, ids)
        while not run.stopping and await database.write(_delete_some, ids):
            pass
        after = ids[-1]


def _unneeded(tx: Tx, after: int) -> Sequence[int]:
    found = select(files.c.id).where(files.c.id > after, files.c.keep_until <= tx.now, ~_IS_NEEDED)
    return tx.column(found.order_by(files.c.id).limit(_FILES_A_STEP))


def _discard(tx: Tx, ids: Sequence[int]) -> None:
    """Judges them again, because one may have grown or found a use since they were read."""
    tx.execute(file_uses.delete().where(one_of(_u.file_id, ids), ~_USE_STANDS))
    discard_unused(tx, one_of(files.c.id, ids) & (files.c.keep_until <= tx.now))


def _delete_some(tx: Tx, ids: Sequence[int]) -> bool:
    """Answers whether there may be more."""
    discarded = tx.column(select(files.c.id).where(one_of(files.c.id, ids), files.c.state == "discarded"))
    c = file_chunks.c
    some = tx.rows(select(c.file_id, c.number).where(one_of(c.file_id, discarded)).limit(_CHUNKS_A_STEP))
    for file_id, number in some:
        tx.execute(file_chunks.delete().filter_by(file_id=file_id, number=number))
    if not some:
        tx.execute(files.delete().where(one_of(files.c.id, discarded)))
    return bool(some)
