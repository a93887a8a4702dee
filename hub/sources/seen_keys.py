"""Keys for what a source has seen. They are apart from `seen`, so that the feed parser loads no SQLAlchemy."""

import hashlib


def short_key(*parts: str) -> str:
    """A key for text of any length or kind. A key itself must be storable, and under 2,000 bytes."""
    return hashlib.blake2b("\0".join(parts).encode(errors="replace"), digest_size=12).hexdigest()
