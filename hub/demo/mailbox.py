"""Reads the mail that the hub saved to its Maildir."""

from collections.abc import Callable
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lxml import html

from starfeed.testing import Mail as ParsedMail

_KEPT = 200


class Mail(NamedTuple):
    id: str
    saved: float
    address: str
    subject: str
    text: str
    html: str
    reply_to: str | None

    def answer(self, text: str) -> bytes:
        """As a mail program would write it, with this mail quoted below."""
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = self.address, self.reply_to, f"Re: {self.subject}"
        message["Message-ID"] = make_msgid(domain="example.org")
        quote = "".join(f"> {line}\n" for line in self.text.splitlines())
        message.set_content(f"{text}\n\nOn {formatdate(self.saved, usegmt=True)}, Orbit wrote:\n{quote}")
        return bytes(message)


class Mailbox:
    def __init__(self, maildir: Path) -> None:
        self._folder = maildir / "new"

    def newest(self, count: int = _KEPT) -> list[Mail]:
        return [mail for path in self._paths()[:count] if (mail := _read(path))]

    def find(self, id: str) -> Mail | None:
        return next((_read(path) for path in self._paths() if path.name == id), None)

    def drop_oldest(self) -> None:
        for path in self._paths()[_KEPT:]:
            path.unlink()

    def _paths(self) -> list[Path]:
        return sorted(self._folder.glob("*"), key=_saved_at, reverse=True)


def _saved_at(path: Path) -> float:
    """Python names a Maildir's files SECONDS.MMICROSECONDSPPID…"""
    seconds, _, rest = path.name.partition(".M")
    return int(seconds) + int(rest.partition("P")[0]) / 1e6


@lru_cache(_KEPT)
def _read(path: Path) -> Mail | None:
    try:
        mail = ParsedMail.parse(path.read_bytes())
    except FileNotFoundError:
        return None
    return Mail(path.name, _saved_at(path), mail.to, mail.subject, mail.text, mail.html, mail.message["Reply-To"])


def with_links_out(markup: str, rewrite: Callable[[str], str]) -> str:
    """Its links leave the frame, and lead where `rewrite` says."""
    document = html.document_fromstring(markup)
    for link in document.iterfind(".//a[@href]"):
        link.attrib.update({"href": rewrite(link.get("href", "")), "target": "_top"})
    return str(html.tostring(document, encoding="unicode", doctype="<!doctype html>"))
