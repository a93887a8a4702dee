"""Sends the outbox's rows in order, from any number of processes.

There is no cursor: each step starts from the lowest id that is left, so a row that commits late is not passed over.
A row goes only once the hub has it. Whoever has claimed the oldest row sends, and the others wait. No lock or
transaction is held meanwhile, and a dead process's claim runs out.
"""

import logging
import time
from collections.abc import Callable
from itertools import takewhile

from starfeed.client import Client
from starfeed.encoding import MAX_BATCH, as_array, batches
from starfeed.errors import Refused
from starfeed.outbox.background import Background
from starfeed.outbox.store import EVENTS, SetAside, Store, Waiting
from starfeed.transport import SHORT_TIMEOUT

log = logging.getLogger("starfeed.outbox")
# Longer than a request may take to connect, to send and to be answered.
CLAIM_SECONDS = 3 * SHORT_TIMEOUT + 5
_TURN_SECONDS = 0.2


class Sender:
    def __init__(self, store: Store, client: Callable[[], Client]) -> None:
        self._store = store
        self._client = client
        self.background = Background(self._step, store.rest)

    def drain(self) -> None:
        """Return once all that is committed is sent or set aside. Raises if the hub is down or refuses the key."""
        while self._step():
            pass

    def refused(self) -> list[SetAside]:
        """What was set aside, oldest first."""
        return self._store.refused()

    def retry(self, id: int) -> None:
        self._require_refused(id)
        self._store.set_refusal(id, None)

    def discard(self, id: int) -> None:
        self._require_refused(id)
        self._store.delete([id])

    def _require_refused(self, id: int) -> None:
        if all(row.id != id for row in self._store.refused()):
            raise LookupError(f"no row with the id {id} is set aside")

    def _step(self) -> bool:
        """False if nothing waits."""
        if not (rows := self._store.oldest(MAX_BATCH)):
            return False
        now = int(time.time())
        if not self._store.claim(rows[0].id, now, now + CLAIM_SECONDS):
            time.sleep(_TURN_SECONDS)
            return True
        try:
            self._send(_one_request(rows))
        finally:
            self._store.release(rows[0].id, now + CLAIM_SECONDS)
        return True

    def _send(self, rows: list[Waiting]) -> None:
        """Sends or sets aside at least one of them."""
        first = rows[0]
        body = as_array(row.body.encode() for row in rows) if first.target == EVENTS else first.body.encode()
        try:
            self._client().transport.request(first.method, first.target, body or None, "never")
        except Refused as refusal:
            if not self._is_about_content(refusal):
                raise
            if len(rows) == 1:
                self._set_aside(first, refusal)
            elif refusal.index is None:
                self._send(rows[: len(rows) // 2])
            else:
                self._set_aside(rows[refusal.index], refusal)
        else:
            self._store.delete([row.id for row in rows])

    def _is_about_content(self, refusal: Refused) -> bool:
        """And not about the key, the address or the load, which would go for every other row too."""
        if refusal.status == 503:
            return False
        # What a proxy or the HTTP parser refuses has a status, but no code.
        if refusal.index is not None or refusal.code in ("invalid", "conflict", "renamed") or refusal.status == 413:
            return True
        if refusal.code in ("not_found", "forbidden") or refusal.status in (400, 414):
            # A wrong address, or a key that may post nothing, gets the same answer. Then this raises.
            self._client().transport.request("POST", EVENTS, b"[]", "never")
            return True
        return False

    def _set_aside(self, row: Waiting, refusal: Refused) -> None:
        reason = refusal.without_index() if row.target == EVENTS else str(refusal)
        # It may quote the row, and PostgreSQL stores no NUL.
        reason = "".join(filter(str.isprintable, reason))
        self._store.set_refusal(row.id, reason)
        log.error("The hub refused row %d of the outbox, which is set aside: %s", row.id, reason)


def _one_request(rows: list[Waiting]) -> list[Waiting]:
    """The events at the front, as many as fit, or else the first row alone."""
    events = takewhile(lambda row: row.target == EVENTS, rows)
    return rows[: len(next(batches(row.body.encode() for row in events), [])) or 1]
