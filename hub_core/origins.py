"""Origins, as an operator writes them and as browsers send them."""

from yarl import URL


def parse_origins(text: str) -> frozenset[str]:
    return frozenset(_origin(part.strip()) for part in text.split(",") if part.strip())


def _origin(text: str) -> str:
    url = URL(text)
    is_bare = url.path == "/" and not (url.query_string or url.fragment or url.user or url.password)
    if url.scheme not in ("http", "https") or not url.host or "*" in url.host or not is_bare:
        raise ValueError("must be origins with no path or wildcard, as in https://app.example,http://localhost:3000")
    return str(url.origin())
