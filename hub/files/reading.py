"""Reads a stored file, one short read for each chunk."""

from collections.abc import AsyncIterator

from sqlalchemy import bindparam, select

from hub.files.catalog import StoredFile
from hub.files.tables import CHUNK_BYTES, file_chunks, files
from hub_core.db.database import Database
from hub_core.db.transaction import Tx
from hub_core.errors import NotFound

_c = file_chunks.c
_CHUNK = (
    select(_c.data)
    .join_from(file_chunks, files, files.c.id == _c.file_id)
    .where(_c.file_id == bindparam("file"), _c.number == bindparam("number"), files.c.state == "stored")
)


async def read_file(database: Database, file: StoredFile, span: range | None = None) -> AsyncIterator[bytes]:
    """All its bytes, or those at the offsets in `span`."""
    at, end = (0, file.size) if span is None else (span.start, span.stop)
    while at < end:
        number, skipped = divmod(at, CHUNK_BYTES)
        chunk: bytes | None = await database.read(Tx.scalar, _CHUNK, file=file.id, number=number)
        if chunk is None:
            raise NotFound(f"{file.name} was deleted while it was being read")
        yield chunk[skipped : skipped + end - at]
        at += CHUNK_BYTES - skipped


async def read_whole_file(database: Database, file: StoredFile, span: range | None = None) -> bytes:
    return b"".join([chunk async for chunk in read_file(database, file, span)])
