"""The address of an FTP folder."""

from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from hub_core.fields import MAX_URL
from hub_core.text import is_printable

_PORTS = {"ftp": 21, "ftpes": 21, "ftps": 990}


@dataclass(frozen=True)
class FtpAddress:
    scheme: str
    """`ftps` speaks TLS from the start, and `ftpes` after AUTH TLS."""
    host: str
    port: int
    path: str
    """From the folder that the user starts in, unless it begins with a slash (RFC 1738, section 3.2.2)."""
    user: str = field(repr=False)
    password: str = field(repr=False)


def parse_ftp_url(url: str) -> FtpAddress:
    if len(url) > MAX_URL or not is_printable(url + unquote(url)):
        raise ValueError(f"must have at most {MAX_URL} characters, and no control characters")
    try:
        parts = urlsplit(url)
        port, host = parts.port, (parts.hostname or "").encode("idna").decode()
    except ValueError:
        # The library's message would quote the address, password and all.
        raise ValueError("has a bad host or port; percent-encode any special character in the password") from None
    if parts.scheme not in _PORTS or not host or port == 0 or " " in parts.netloc:
        raise ValueError("must be an ftp, ftpes or ftps address, such as ftpes://user:password@host/folder")
    # With a slash in the password, part of it would pass for the path, and be shown.
    if "?" in url or "#" in url or "@" in parts.path:
        raise ValueError("must have any ?, # or @ in its path or password, and any / in its password, percent-encoded")
    user, password = unquote(parts.username or "anonymous"), unquote(parts.password or "")
    return FtpAddress(parts.scheme, host, port or _PORTS[parts.scheme], unquote(parts.path[1:]), user, password)


def check_ftp_url(url: str) -> str:
    parse_ftp_url(url)
    return url
