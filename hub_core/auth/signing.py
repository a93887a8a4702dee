"""Tokens and opaque ids, derived from a secret that is made once and kept in the database."""

import base64
import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable

from sqlalchemy import Column, LargeBinary, Table, select

from hub_core.db.ownership import hangs_on_nothing
from hub_core.db.schema import Id, metadata
from hub_core.db.transaction import Tx

signing_secret = Table(
    "signing_secret",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("secret", LargeBinary, nullable=False),
    info=hangs_on_nothing(),
)
_TOKEN = re.compile(r"((?:[0-9a-f]{1,16}\.){1,8})[A-Za-z0-9_-]{24}")
# The top two bits of this digit of a UUID are always 10.
_WITH_VARIANT = dict(zip("0123456789abcdef", "89ab" * 4, strict=True))


class Signer:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def sign(self, purpose: str, *numbers: int) -> str:
        """A token that carries the numbers, and is good for this purpose alone."""
        claim = "".join([f"{number:x}." for number in numbers])
        return claim + base64.urlsafe_b64encode(self._hash(purpose, claim, 18).digest()).decode()

    def verify(self, purpose: str, token: str) -> list[int] | None:
        match = _TOKEN.fullmatch(token)
        if not match:
            return None
        numbers = [int(part, 16) for part in match[1].split(".")[:-1]]
        return numbers if hmac.compare_digest(self.sign(purpose, *numbers), token) else None

    def opaque(self, purpose: str, number: int) -> str:
        """A lasting, globally unique name for a row that tells nothing about the row."""
        return self._hash(purpose, number, 16).hexdigest()

    def keyed(self, purpose: str, digest: bytes) -> bytes:
        """A hash of the same length, which no one can check a guess against without the secret."""
        return self._hash(purpose, digest.hex(), len(digest)).digest()

    def urns(self, purpose: str, numbers: Iterable[int]) -> list[str]:
        """Equal to `UUID(opaque, version=4).urn` of each, which is slow for something done to every entry."""
        start, urns = self._hash(purpose, "", 16), []
        for number in numbers:
            # A copy is quicker than a new one.
            hash = start.copy()
            hash.update(b"%d" % number)
            x = hash.hexdigest()
            urns.append(f"urn:uuid:{x[:8]}-{x[8:12]}-4{x[13:16]}-{_WITH_VARIANT[x[16]]}{x[17:20]}-{x[20:]}")
        return urns

    def _hash(self, purpose: str, claim: str | int, size: int) -> hashlib.blake2b:
        return hashlib.blake2b(f"{purpose}:{claim}".encode(), key=self._secret, digest_size=size)


def load_signer(tx: Tx) -> Signer:
    secret = tx.scalar(select(signing_secret.c.secret))
    if secret is None:
        secret = secrets.token_bytes(32)
        tx.execute(signing_secret.insert().values(id=1, secret=secret))
    return Signer(secret)
