"""The ways in which a request can be refused. Each has a stable code."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    code: str

    def __init__(self, detail: str, field: str | None = None, index: int | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.field = field
        self.index = index

    def __str__(self) -> str:
        item = None if self.index is None else f"[{self.index}]"
        place = ".".join(filter(None, (item, self.field)))
        return f"{place}: {self.detail}" if place else self.detail


class Unreadable(Refusal):
    code = "unreadable"


class Unauthorized(Refusal):
    code = "unauthorized"


class Forbidden(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not_found"


class Conflict(Refusal):
    code = "conflict"


class Renamed(Conflict):
    code = "renamed"

    def __init__(self, old_key: str, new_key: str) -> None:
        super().__init__(f"{old_key} was renamed to {new_key}; use the new key, or have an admin free the old one")


class TooLarge(Refusal):
    code = "too_large"


class Invalid(Refusal):
    code = "invalid"


class TooMany(Refusal):
    code = "too_many"


class Unavailable(Refusal):
    code = "unavailable"

    def __init__(self, cause: str) -> None:
        """The cause is for the operator, and is not shown to callers."""
        super().__init__("the database cannot be used right now")
        self.cause = cause


class BeingDeleted(Refusal):
    code = "being_deleted"

    def __init__(self, key: str) -> None:
        super().__init__(f"{key} is being deleted, and its key will be free when that has ended; send this again")


class CannotStart(Exception):
    """Its message is the one line that the operator sees."""


@contextmanager
def in_row(index: int) -> Iterator[None]:
    """Name the item of the request's array in any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        refusal.index = index
        raise


@contextmanager
def within(field: str) -> Iterator[None]:
    """Name the enclosing field in any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = f"{field}.{refusal.field}" if refusal.field else field
        raise
