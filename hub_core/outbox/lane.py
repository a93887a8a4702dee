"""Claimed rows that wait in memory for the same senders."""

import asyncio
import time
from collections import deque
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Generic

from hub_core.db.transaction import Row
from hub_core.outbox.consumer import Payload
from hub_core.outbox.outcome import Outcome
from hub_core.outbox.queue import CLAIM_SIZE


@dataclass(slots=True)
class Claimed(Generic[Payload]):
    row: Row
    prepared: Payload | Outcome | None = None
    revision: int = -1

    def is_stale(self, revision: int, now: float) -> bool:
        """Whether it must be prepared again. A payload that is good only for a time says so in `expires_at`."""
        expires_at = getattr(self.prepared, "expires_at", None)
        return self.revision < revision or (expires_at is not None and expires_at <= now)


class Lane(Generic[Payload]):
    def __init__(self, slots: AbstractAsyncContextManager[None], least_backlog: int) -> None:
        self.slots = slots
        self.waiting: deque[Claimed[Payload]] = deque()
        self.preparing = asyncio.Lock()
        self.senders = 0
        self.done = 0
        self._least_backlog = least_backlog
        self._busy_seconds = 0.0
        self._counted_at = self._idle_since = time.monotonic()

    def add_sender(self) -> None:
        self._count_time()
        self.senders += 1

    def remove_sender(self) -> None:
        self._idle_since = self._count_time()
        self.senders -= 1

    def capacity(self) -> int:
        """Hold about a second of work, so that other workers get their share and little goes stale."""
        self._count_time()
        pace = self.done / self._busy_seconds if self._busy_seconds else 0
        if self._busy_seconds > 1:
            # What is long past counts less.
            self.done, self._busy_seconds = self.done // 2, self._busy_seconds / 2
        backlog = min(max(self._least_backlog, int(pace)), CLAIM_SIZE)
        # Topping up only from half empty keeps claims large.
        return backlog - len(self.waiting) if len(self.waiting) <= backlog // 2 else 0

    @property
    def is_forgettable(self) -> bool:
        if self.waiting or self.senders:
            return False
        return self.done < self._least_backlog or time.monotonic() - self._idle_since > 1

    def _count_time(self) -> float:
        """Only while it sends, so that waiting for a claim does not make it seem slow."""
        now = time.monotonic()
        if self.senders:
            self._busy_seconds += now - self._counted_at
        self._counted_at = now
        return now
