"""What has happened to a record, and why."""

from typing import Any

_MOST_HISTORY = 100


def noted(history: list[Any], at: float, event: str, why: str) -> list[Any]:
    """The history with one more entry. A long one keeps its first entry and its newest."""
    first, *rest = [*history, [at, event, why]]
    return [first, *rest[-(_MOST_HISTORY - 1) :]]
