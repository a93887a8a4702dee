"""Stored files. Their bytes are in the database, because web and worker processes may share nothing else."""

from sqlalchemy import Column, Index, Integer, LargeBinary, Table, Text

from hub_core.db.ownership import collected_with, deleted_with, hangs_on_nothing, keeps, outlives
from hub_core.db.schema import BigInt, Id, Instant, metadata, partial_index

# A chunk is one write, which holds up all others. Stored files depend on this size, so it must not change.
CHUNK_BYTES = 512 * 2**10

files = Table(
    "files",
    metadata,
    Column("id", Id, primary_key=True),
    # What the API calls its id. It is random, so that a mistyped one names no other file.
    Column("public_id", Text, nullable=False, unique=True),
    # "writing", then "stored", and "discarded" while its chunks wait to be deleted.
    Column("state", Text, nullable=False),
    Column("name", Text),
    Column("size", BigInt),
    Column("sha256", Text),
    Column("created_at", Instant, nullable=False),
    # From then on it is kept only while it has a use.
    Column("keep_until", Instant, nullable=False),
    sqlite_autoincrement=True,
    info=hangs_on_nothing(),
)

file_chunks = Table(
    "file_chunks",
    metadata,
    Column("file_id", Id, primary_key=True, info=collected_with("files")),
    Column("number", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

file_uses = Table(
    "file_uses",
    metadata,
    Column("file_id", Id, nullable=False, info=keeps("files")),
    # 0 for a mail that has outlived its sender.
    Column("entity_id", Id, nullable=False, info=deleted_with("entities", hook="discard_files_of_entities")),
    # One of: the event that announced the file, whose readers may download it, a transmittal that sends it, and the
    # transactional event whose mail attaches it.
    Column("event_id", Text, info=outlives("events")),
    Column("transmittal_id", Id, info=deleted_with("transmittals")),
    Column("mail_seq", Id, info=deleted_with("transactional_secrets")),
    Index("file_uses_by_file", "file_id"),
    Index("file_uses_by_entity", "entity_id"),
)
partial_index("file_uses_by_mail", file_uses.c.mail_seq, where=file_uses.c.mail_seq.is_not(None))
partial_index("file_uses_by_transmittal", file_uses.c.transmittal_id, where=file_uses.c.transmittal_id.is_not(None))
