"""Stores a stream of bytes as a file, one short write for each chunk."""

import hashlib
import secrets
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import suppress

from hub.files.catalog import StoredFile, discard_unused
from hub.files.tables import CHUNK_BYTES, file_chunks, files
from hub_core.clock import HOUR
from hub_core.db.database import Database
from hub_core.db.transaction import Tx
from hub_core.errors import Conflict, TooLarge, Unavailable

# A file that has not grown for this long was left by a process that died.
_ABANDONED_AFTER = HOUR


def check_size(size: int, limit: int | None) -> None:
    if limit is not None and size > limit:
        raise TooLarge(f"a file may be at most {limit} bytes (STARFEED_MAX_FILE_SIZE)")


async def store_file(
    database: Database, name: str, blocks: AsyncIterable[bytes], *, limit: int | None = None, keep_for: float = HOUR
) -> StoredFile:
    """It is collected after `keep_for` seconds, unless it has a use by then."""
    id = await database.write(_begin)
    size, checksum = 0, hashlib.sha256()
    try:
        async for chunk in _as_chunks(blocks, limit):
            await database.write(_append, id, size // CHUNK_BYTES, chunk)
            checksum.update(chunk)
            size += len(chunk)
        return await database.write(_complete, id, name, size, checksum.hexdigest(), keep_for)
    except Exception:
        with suppress(Unavailable):
            await database.write(discard_unused, files.c.id == id)
        raise


async def _as_chunks(blocks: AsyncIterable[bytes], limit: int | None) -> AsyncIterator[bytes]:
    size, waiting = 0, bytearray()
    async for block in blocks:
        size += len(block)
        check_size(size, limit)
        waiting += block
        while len(waiting) >= CHUNK_BYTES:
            yield bytes(waiting[:CHUNK_BYTES])
            del waiting[:CHUNK_BYTES]
    if waiting:
        yield bytes(waiting)


def _begin(tx: Tx) -> int:
    new = files.insert().values(
        public_id=secrets.token_hex(12), state="writing", created_at=tx.now, keep_until=tx.now + _ABANDONED_AFTER
    )
    return int(tx.scalar(new.returning(files.c.id)))


def _append(tx: Tx, id: int, number: int, chunk: bytes) -> None:
    _go_on(tx, id, keep_until=tx.now + _ABANDONED_AFTER)
    tx.execute(file_chunks.insert(), file_id=id, number=number, data=chunk)


def _complete(tx: Tx, id: int, name: str, size: int, sha256: str, keep_for: float) -> StoredFile:
    facts = {"name": name, "size": size, "sha256": sha256, "created_at": tx.now}
    public_id = _go_on(tx, id, state="stored", keep_until=tx.now + keep_for, **facts)
    return StoredFile(id, public_id, name, size, sha256, tx.now)


def _go_on(tx: Tx, id: int, **changes: object) -> str:
    update = files.update().filter_by(id=id, state="writing").values(changes).returning(files.c.public_id)
    if public_id := tx.scalar(update):
        return str(public_id)
    raise Conflict("the file stalled for so long that its start was collected")
