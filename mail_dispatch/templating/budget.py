"""What one rendering of an operator's template may use."""

import time
from collections.abc import Mapping
from typing import Any

MAX_CHARACTERS = 256_000
_MAX_STEPS = 50_000
_CHARACTERS_A_STEP = 100
_MAX_SECONDS = 0.25
_STEPS_BETWEEN_LOOKS = 500
LARGEST_NUMBER = 10**18


class OverBudget(Exception):
    pass


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise OverBudget(f"makes a text of more than {MAX_CHARACTERS:,} characters")


class Budget:
    def __init__(self) -> None:
        self._steps = 0
        self._next_look = _STEPS_BETWEEN_LOOKS
        # This thread's own time, so that a busy machine fails no template.
        self._deadline = time.thread_time() + _MAX_SECONDS

    def pay_for(self, value: Any) -> None:
        """By its whole size, because a list that holds another twice is cheap to make and costly to print."""
        self._steps += 1
        if isinstance(value, str):
            check_length(len(value))
            self._steps += len(value) // _CHARACTERS_A_STEP
        elif isinstance(value, int):
            if abs(value) > LARGEST_NUMBER:
                raise OverBudget("makes a number of more than 18 digits")
        elif isinstance(value, list | tuple | Mapping):
            for each in value.items() if isinstance(value, Mapping) else value:
                self.pay_for(each)
        if self._steps >= self._next_look:
            self._next_look = self._steps + _STEPS_BETWEEN_LOOKS
            if self._steps > _MAX_STEPS or time.thread_time() > self._deadline:
                raise OverBudget(f"takes more than {_MAX_STEPS:,} steps or {_MAX_SECONDS} seconds")
