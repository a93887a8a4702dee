"""Keeps strangers from turning the hub's verifications against a third party."""

from collections import Counter

from sqlalchemy import bindparam, func, select

from hub.websub.tables import verifications
from hub_core.clock import MINUTE
from hub_core.db.transaction import Tx

WINDOW_SECONDS = 10 * MINUTE
FAILURES_PER_ORIGIN = 20
FAILURES_PER_HOST = 100

_c = verifications.c
_FAILURES = (
    select(_c.lane, func.count())
    .where(_c.host == bindparam("host"), _c.state == "failed", _c.updated_at > bindparam("since"))
    .group_by(_c.lane)
)


class FailureBudget:
    def __init__(self, tx: Tx) -> None:
        self._tx = tx
        self._failures: dict[str, Counter[str]] = {}

    def is_spent(self, host: str, origin: str) -> bool:
        if host not in self._failures:
            rows = self._tx.rows(_FAILURES, host=host, since=self._tx.now - WINDOW_SECONDS)
            self._failures[host] = Counter({row[0]: row[1] for row in rows})
        failures = self._failures[host]
        return failures[origin] >= FAILURES_PER_ORIGIN or failures.total() >= FAILURES_PER_HOST
