"""A worker's looks at the counters. Each send begins as an answer arrives, so it meets the latest changes."""

import asyncio
import time

from hub_core.db.counters import Counters
from hub_core.db.watch import Watch

_DISTANT_SECONDS = 0.002


class Looks:
    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._look: asyncio.Future[Counters] | None = None
        self._began_at = 0.0
        self._is_wanted = False

    def next_answer(self) -> asyncio.Future[Counters]:
        """Senders share the look that is under way."""
        self._is_wanted = True
        return self._look if self._look and not self._look.done() else self._begin()

    def _begin(self) -> asyncio.Future[Counters]:
        self._look, self._began_at = self._watch.current(), time.monotonic()
        self._look.add_done_callback(self._look_ahead)
        return self._look

    def _look_ahead(self, look: asyncio.Future[Counters]) -> None:
        """With a distant database, the next answer is then on its way while the senders send."""
        if look.cancelled() or look.exception() or look is not self._look:
            return
        was_wanted, self._is_wanted = self._is_wanted, False
        if was_wanted and time.monotonic() - self._began_at > _DISTANT_SECONDS:
            self._begin()
