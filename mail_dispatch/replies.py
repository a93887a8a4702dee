"""What a relay's refusal means, and whose trouble it is."""

import re
from typing import Literal

from hub_core.outbox.outcome import Outcome, Retry, reply_text, try_again

Stage = Literal["sender", "recipient", "data"]

RELAY_UNREACHABLE = "relay_unreachable"
RELAY_TROUBLE = "relay_trouble"
CONNECTION_LOST = "connection_lost"
BAD_ADDRESS = "bad_address"

_RELAYS_OWN_CODES = {421, 454, 530, 534, 535, 538}
# RFC 3463: 5.1.7 and 5.1.8 are about the sender. Gmail gives 5.4.5 for an account's daily quota, Exchange 5.1.90.
_RELAYS_OWN_STATUSES = {"5.1.7", "5.1.8", "5.1.90", "5.4.5"}
# Postfix and others hold back their verdict on the sender or the client until RCPT, under a status that tells nothing.
_RELAYS_OWN_WORDS = re.compile(r"(sender address|client host) rejected|relay(ing| access) denied", re.IGNORECASE)
_STATUS = re.compile(r"#?([245]\.\d{1,3}\.\d{1,3})\b")


def refusal(stage: Stage, code: int, message: str) -> Outcome:
    reply = f"{code} {message}"
    status = match[1] if (match := _STATUS.match(message)) else ""
    about_sender = stage == "sender" or _RELAYS_OWN_WORDS.search(message)
    if about_sender or code in _RELAYS_OWN_CODES or status in _RELAYS_OWN_STATUSES:
        return try_again(RELAY_TROUBLE, reply, Retry.ENDLESS)
    if code < 500:
        return try_again("deferred", reply)
    # Once the recipient is accepted, the vague 5.1.0 may be about any address in the headers.
    is_dead = status.startswith("5.1.") and (stage, status) != ("data", "5.1.0")
    return Outcome("failed", BAD_ADDRESS if is_dead else "rejected", reply_text(reply))
