"""Reads delivery status notifications (RFC 3464, RFC 6533) and feedback reports (RFC 5965). Anyone may write one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.message import Message
from email.parser import BytesHeaderParser
from email.policy import Compat32
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from hub_core.addresses import check_address, comparable
from mail_dispatch.reports.mail_ids import MAIL_ID, MAIL_ID_HEADER

READ_BYTES = 256 * 2**10
"""What follows the returned mail's headers is of no use."""
# The parser's cost grows with the depth of the parts, and with the square of a header's length.
_MOST_PARTS = 30
_LONGEST_HEADER = 2000
_MOST_IDS = 10
_PART_HEADER = re.compile(rb"(?<![^\r\n])content-type:", re.IGNORECASE)
_STATUS = re.compile(r"(?<![\d.])[245]\.\d{1,3}\.\d{1,3}(?!\.?\d)")
_VAGUE = ("5.0.0", "5.1.0")
_ESCAPE = re.compile(r"\\x\{([0-9A-Fa-f]{2,5})\}")
_ID_HEADERS = (MAIL_ID_HEADER, "Message-ID", "X-Original-Message-ID", "In-Reply-To")


class Recipient(NamedTuple):
    addresses: frozenset[str]
    """In comparable form: the one that was tried last, and the one that the mail set out for."""
    action: str
    status: str
    diagnostic: str


class Report(NamedTuple):
    fingerprint: str
    mail_ids: list[str]
    recipients: list[Recipient]
    feedback_type: str | None


class _Lenient(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        return " ".join(value[:_LONGEST_HEADER].encode(errors="surrogateescape").decode(errors="replace").split())


_POLICY = _Lenient()


def read_report(raw: bytes) -> Report | None:
    """None for any other kind of message."""
    raw = raw[:READ_BYTES]
    if excess := next(islice(_PART_HEADER.finditer(raw), _MOST_PARTS, None), None):
        raw = raw[: excess.start()]
    try:
        message = message_from_bytes(raw, policy=_POLICY)
    except (ValueError, TypeError):
        # The library raises these for some malformed RFC 2231 parameters.
        return None
    blocks = [block for part in message.walk() for block in _header_blocks(part)]
    recipients = [_recipient(block) for block in blocks if "Action" in block and "Final-Recipient" in block]
    feedback_type = next((_word(block["Feedback-Type"]) for block in blocks if "Feedback-Type" in block), None)
    if not (recipients or feedback_type):
        return None
    ids = [id for name in _ID_HEADERS for block in blocks for id in MAIL_ID.findall(block.get(name, ""))]
    # A mail server adds headers each time that it pipes a message, so its bytes are the last resort.
    fingerprint = sha256(message.get("Message-ID", "").encode() or raw).hexdigest()[:16]
    return Report(fingerprint, list(dict.fromkeys(ids))[:_MOST_IDS], recipients, feedback_type)


def _header_blocks(part: Message) -> Iterator[Message]:
    """Its own headers, and those in its body that the library leaves as text."""
    yield part
    if part.get_content_type() == "text/rfc822-headers":
        yield from _blocks_in(part)
    elif part.get_content_type() == "message/global-delivery-status" and part.is_multipart():
        for inner in islice(part.walk(), 1, 2):
            yield from _blocks_in(inner)


def _blocks_in(part: Message) -> Iterator[Message]:
    if isinstance(body := part.get_payload(decode=True), bytes):
        for block in re.split(rb"\r?\n\r?\n", body.strip())[:_MOST_PARTS]:
            yield BytesHeaderParser(policy=_POLICY).parsebytes(block)


def _recipient(fields: Message) -> Recipient:
    diagnostic = fields.get("Diagnostic-Code", "").split(";", 1)[-1].strip()
    # A gateway that gives a vague status often quotes the server behind it.
    statuses = _STATUS.findall(f"{fields.get('Status', '')} {diagnostic}") or [""]
    status = next((each for each in statuses if each not in _VAGUE), statuses[0])
    return Recipient(frozenset(_addresses(fields)), _word(fields["Action"]), status, diagnostic)


def _addresses(fields: Message) -> Iterator[str]:
    for name in ("Final-Recipient", "Original-Recipient"):
        address = fields.get(name, "").split(";", 1)[-1].strip(" <>")
        with suppress(ValueError):
            yield comparable(check_address(_ESCAPE.sub(lambda match: chr(int(match[1], 16)), address)))


def _word(value: str) -> str:
    """Without the comment that may follow it."""
    return re.split(r"[^a-z-]", value.lower())[0][:30]
