"""Finds, describes and discards stored files. One that is incomplete or discarded is never found."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, select
from typing_extensions import TypedDict

from hub.files.tables import file_uses, files
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.errors import Conflict, Invalid, NotFound
from hub_core.fields import Moment
from hub_core.paging import Listing, Window, fetch_page


class StoredFile(NamedTuple):
    id: int
    public_id: str
    name: str
    size: int
    sha256: str
    created_at: float


IS_USED = exists().where(file_uses.c.file_id == files.c.id)
_STORED = select(*(files.c[name] for name in StoredFile._fields)).where(files.c.state == "stored")


class Enclosure(TypedDict):
    id: str
    name: str
    size: int
    sha256: str


class File(Enclosure):
    created: Moment


def find_files(tx: Tx, public_ids: Collection[str]) -> dict[str, StoredFile]:
    return {row.public_id: StoredFile(*row) for row in tx.rows(_STORED.where(one_of(files.c.public_id, public_ids)))}


def require_file(tx: Tx, public_id: str) -> StoredFile:
    if file := find_files(tx, [public_id]).get(public_id):
        return file
    raise NotFound("there is no such file")


def require_files(tx: Tx, public_ids: Sequence[str]) -> list[StoredFile]:
    """Those that a request's `files` names, in its order, and each once."""
    found = find_files(tx, public_ids)
    for index, id in enumerate(public_ids):
        if id not in found:
            raise Invalid(f"there is no file {id}: it was never stored, or it has been collected", f"files[{index}]")
    return [found[id] for id in dict.fromkeys(public_ids)]


def describe_file(file: StoredFile) -> File:
    return {
        "id": file.public_id,
        "name": file.name,
        "size": file.size,
        "sha256": file.sha256,
        "created": rfc3339(file.created_at),
    }


def list_files(tx: Tx, window: Window) -> Listing[File]:
    rows, cursor = fetch_page(tx, _STORED, files.c.id, window)
    return Listing([describe_file(StoredFile(*row[:-1])) for row in rows], cursor)


def delete_file(tx: Tx, public_id: str) -> None:
    file = require_file(tx, public_id)
    if tx.scalar(select(exists().where(file_uses.c.file_id == file.id, file_uses.c.transmittal_id.is_not(None)))):
        raise Conflict("a transmittal holds this file; withdraw that first")
    if tx.scalar(select(exists().where(file_uses.c.file_id == file.id, file_uses.c.mail_seq.is_not(None)))):
        raise Conflict("a transactional mail that has not been sent holds this file; retract its event first")
    tx.execute(file_uses.delete().filter_by(file_id=file.id))
    discard_files(tx, [file])


def discard_files(tx: Tx, unwanted: Collection[StoredFile]) -> None:
    discard_unused(tx, one_of(files.c.id, [file.id for file in unwanted]))


def discard_unused(tx: Tx, which: ColumnElement[bool]) -> None:
    """They are gone for every reader at once. Their chunks are too many for one write, and are collected later."""
    tx.execute(files.update().where(which, ~IS_USED).values(state="discarded", name=None, sha256=None, keep_until=0))
