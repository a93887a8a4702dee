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
# RFC 3463: 5.1.7 and 5.1.8 are about the sender. Gmail gives 5.4.5 for an account's daily quota.
_RELAYS_OWN_STATUSES = {"5.1.7", "5.1.8", "5.4.5"}
_STATUS = re.compile(r"#?([245]\.\d{1,3}\.\d{1,3})\b")


def refusal(stage: Stage, code: int, message: str) -> Outcome:
    reply = f"{code} {message}"
    status = match[1] if (match := _STATUS.match(message)) else ""
    # Postfix holds back its verdict on the sender until RCPT, and may give it as 5.1.0.
    about_sender = stage == "sender" or "sender address rejected" in message.lower()
    if about_sender or code in _RELAYS_OWN_CODES or status in _RELAYS_OWN_STATUSES:
        return try_again(RELAY_TROUBLE, reply, Retry.ENDLESS)
    if code < 500:
        return try_again("deferred", reply)
    return Outcome("failed", BAD_ADDRESS if status.startswith("5.1.") else "rejected", reply_text(reply))
