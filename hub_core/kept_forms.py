"""What pages keep of forms: the answer that each one got, and the drafts of those that are yet to be saved.

Both may hold secrets or private text. So each is encrypted with a key that only the browser can supply.
"""

import base64
import hashlib
import json
from typing import TYPE_CHECKING, Any

from sqlalchemy import Column, Index, LargeBinary, Table, Text, select

from hub_core.clock import DAY
from hub_core.db.ownership import hangs_on_nothing
from hub_core.db.schema import Instant, metadata
from hub_core.db.transaction import Row, Tx

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

DRAFT_LIFE = DAY
_MOST_DRAFTS = 20

sent_forms = Table(
    "sent_forms",
    metadata,
    Column("digest", Text, primary_key=True),
    # Null while the form's handler runs.
    Column("answer", LargeBinary),
    Column("sent_at", Instant, nullable=False),
    Column("expires_at", Instant, nullable=False),
    Index("sent_forms_by_expiry", "expires_at"),
    info=hangs_on_nothing(),
)
form_drafts = Table(
    "form_drafts",
    metadata,
    Column("digest", Text, primary_key=True),
    # An opaque name, by which one person's drafts are counted.
    Column("author", Text, nullable=False),
    Column("draft", LargeBinary, nullable=False),
    Column("expires_at", Instant, nullable=False),
    Index("form_drafts_by_author", "author"),
    info=hangs_on_nothing(),
)
_s, _d = sent_forms.c, form_drafts.c


class Secret:
    """Something that a browser sends. Its digest finds a row, and does not decrypt it."""

    def __init__(self, value: Any) -> None:
        hashed = hashlib.sha512(json.dumps(value, sort_keys=True).encode()).digest()
        self.digest, self._key = hashed[:16].hex(), hashed[32:]

    def encrypt(self, value: Any) -> bytes:
        return self._cipher().encrypt(json.dumps(value).encode())

    def decrypt(self, encrypted: bytes) -> Any:
        return json.loads(self._cipher().decrypt(encrypted))

    def _cipher(self) -> "Fernet":
        # Imported late, because it takes megabytes and many hubs serve no forms.
        from cryptography.fernet import Fernet

        return Fernet(base64.urlsafe_b64encode(self._key))


def find_sent(tx: Tx, digest: str) -> Row | None:
    return tx.row(select(sent_forms).where(_s.digest == digest, _s.expires_at > tx.now))


def note_sent(tx: Tx, digest: str, life: float, answer: bytes | None = None) -> None:
    values = {"answer": answer, "sent_at": tx.now, "expires_at": tx.now + life}
    insert = tx.upsert(sent_forms).values(digest=digest, **values)
    tx.execute(insert.on_conflict_do_update(index_elements=["digest"], set_=values))


def forget_sent(tx: Tx, digest: str) -> None:
    tx.execute(sent_forms.delete().filter_by(digest=digest))


def store_draft(tx: Tx, digest: str, author: str, draft: bytes) -> None:
    spared = select(_d.digest).filter_by(author=author).order_by(_d.expires_at.desc()).limit(_MOST_DRAFTS - 1)
    tx.execute(form_drafts.delete().where(_d.author == author, _d.digest.not_in(spared.correlate(None))))
    tx.insert(form_drafts, [{"digest": digest, "author": author, "draft": draft, "expires_at": tx.now + DRAFT_LIFE}])


def take_draft(tx: Tx, digest: str, author: str) -> bytes | None:
    which = (_d.digest == digest) & (_d.author == author) & (_d.expires_at > tx.now)
    draft: bytes | None = tx.scalar(form_drafts.delete().where(which).returning(_d.draft))
    return draft
