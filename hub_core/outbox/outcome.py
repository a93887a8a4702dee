"""How an attempt at a piece of work ended."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from hub_core.text import one_line

State = Literal["queued", "held", "sent", "saved", "failed", "skipped"]
INTERNAL_ERROR = "internal_error"
_MAX_RESPONSE = 300


class Retry(Enum):
    NEVER = auto()
    SCHEDULED = auto()
    """Along the retry schedule, and failed after its last step."""
    ENDLESS = auto()
    """The trouble is not this row's own, so it waits as long as that takes."""


@dataclass(slots=True, frozen=True)
class Outcome:
    state: State | Literal["scheduled"]
    reason: str | None = None
    response: str | None = None
    """The other side's reply. None means that no attempt was made."""
    retry: Retry = Retry.NEVER
    delay: float | None = None
    """For work that was not attempted: seconds until it is due again. For a scheduled retry: the least wait."""
    may_quote: bool = field(default=False, compare=False)
    """The other side had seen the message when it replied."""
    columns: tuple[tuple[str, int], ...] = ()
    """What else to set in its row, since a second update would cost as much again."""


def reply_text(reply: str) -> str:
    """A stranger's reply, bounded and fit to store."""
    return one_line(reply[:_MAX_RESPONSE])


def skipped(reason: str) -> Outcome:
    return Outcome("skipped", reason)


def try_again(reason: str, reply: str, retry: Retry = Retry.SCHEDULED) -> Outcome:
    return Outcome("queued", reason, reply_text(reply), retry)
