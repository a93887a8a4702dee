"""What the client raises."""

from collections.abc import Mapping, Sequence
from typing import Any

from starfeed.shapes import Receipt


class StarfeedError(Exception):
    stored: Sequence[Receipt] = ()
    """From `add_many`: the events that its earlier requests stored."""


class Unreachable(StarfeedError):
    """No usable answer came, retries included. The hub may or may not have acted."""


class Refused(StarfeedError):
    """The hub answered with a 4xx, and stored nothing of that request."""

    def __init__(self, status: int, problem: Mapping[str, Any]) -> None:
        super().__init__(problem.get("detail") or f"the hub answered {status}")
        self.status = status
        self.code: str | None = problem.get("code")
        self.field: str | None = problem.get("field")
        self.index: int | None = problem.get("index")

    def without_index(self) -> str:
        """The message, for a caller that names the item in its own way."""
        return str(self).removeprefix(f"[{self.index}]").lstrip(".: ")

    def __reduce__(self) -> tuple[Any, ...]:
        """Process pools and job queues pickle exceptions."""
        return type(self), (self.status, {"detail": str(self)}), vars(self)


class BadSignature(StarfeedError):
    """A webhook call is not the hub's, or is not recent."""
