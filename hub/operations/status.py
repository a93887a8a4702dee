"""How the hub is doing. The console, the metrics, the readiness route and `starfeed status` all show this."""

from collections.abc import Iterator, Sequence
from typing import Literal

from sqlalchemy import ColumnElement, Table, func, select
from typing_extensions import TypedDict

from feeds.tables import events
from hub.channels.registry import CHANNELS
from hub.delivery_log.counting import count_rows
from hub.delivery_log.deliveries import HoldUp, mail_hold_up
from hub.operations.heartbeat import FANNED_OUT, last_heartbeat, uncounted_events
from hub.replies.mailbox_state import mailbox_trouble
from hub_core.clock import DAY, HOUR, MINUTE
from hub_core.db.counters import read_counters
from hub_core.db.transaction import Tx
from hub_core.hourly_stats import EVENTS, totals
from hub_core.i18n.language import ENGLISH
from hub_core.outbox.deliveries import Priority, deliveries
from hub_core.outbox.pause import read_switch
from hub_core.scheduler.lanes import due_lanes
from hub_core.scheduler.tables import IS_LISTED, tasks
from hub_core.settings import RateLimit
from mail_dispatch.quota import allowance
from mail_dispatch.relay.monitor import relay_trouble
from subscriptions.notifications.flood_report import Flood, list_floods
from subscriptions.notifications.set_aside import count_set_aside

RELAY_PROBLEM = "The relay is not taking mail."
SET_ASIDE_PROBLEM = "Fan-out has set deliveries aside."
MAILBOX_PROBLEM = "The IMAP mailbox cannot be read."
# How the problems begin that stop no worker. Any other means that work stands still.
SIDE_PROBLEMS = {"relay": RELAY_PROBLEM, "mailbox": MAILBOX_PROBLEM, "set_aside": SET_ASIDE_PROBLEM}
STALL = "stall"
_SILENT_SECONDS = MINUTE
_STUCK_SECONDS = 5 * MINUTE
_LAST_RESOLVED = select(func.max(tasks.c.status_at)).where(IS_LISTED, tasks.c.state == "resolved")
Stoppage = HoldUp | Literal["no_worker"]


class QueueStatus(TypedDict):
    due: int
    oldest_seconds: float
    """How long the oldest of them has been due."""


class QuotaStatus(TypedDict):
    limit: str
    allowed: int
    used: int


class Status(TypedDict):
    problems: list[str]
    worker_seen_seconds: float | None
    queues: dict[str, QueueStatus]
    quotas: list[QuotaStatus]
    mail_held_by: HoldUp | None
    paused_after_restore: bool
    """Pushes, webhook calls and tasks then wait too, until mail is resumed."""
    relay_reply: str | None
    mailbox_trouble: str | None
    """Why the last look at the IMAP mailbox failed."""
    set_aside: int
    """Events and readers that fan-out could not serve, and that wait for a retry."""
    floods: list[Flood]
    """The senders with the most news past its readers' limit in the past hour. That is no fault of the hub's."""
    events: int
    outcomes: dict[str, dict[str, int]]
    """For each channel, how many attempts ended in each state."""


def read_status(tx: Tx, limits: Sequence[RateLimit], count_up_to: int | None = None) -> Status:
    """With `count_up_to`, a long queue costs no more than a short one."""
    counted, heartbeat, reply = totals(tx), last_heartbeat(tx), relay_trouble(tx)
    quotas = [
        QuotaStatus(limit=str(limit), allowed=limit.mails, used=limit.mails - allowance(tx, [limit]).mails)
        for limit in limits
    ]
    queues = {"fan_out": _fan_out(tx, count_up_to)}
    for channel in CHANNELS:
        priorities = [(deliveries.c.channel == channel) & (deliveries.c.priority == each.value) for each in Priority]
        queues[channel] = _queue(tx, deliveries, priorities, count_up_to)
    queues["tasks"] = _queue(tx, tasks, [tasks.c.lane == lane for lane in due_lanes(tx, tx.now)], count_up_to)
    outcomes: dict[str, dict[str, int]] = {channel: {} for channel in CHANNELS}
    # A queue that was paused counts as having moved when the pause ended.
    switch = read_switch(tx)
    moved_at: dict[str, float] = dict.fromkeys(CHANNELS, switch.changed_at)
    moved_at["tasks"] = max(tx.scalar(_LAST_RESOLVED) or 0, switch.changed_at)
    for name, row in counted.items():
        if name == FANNED_OUT:
            moved_at["fan_out"] = row.last_at
        elif name != EVENTS:
            queue, state = name.split()
            # It may be a channel that is no longer listed.
            outcomes.setdefault(queue, {})[state] = int(row.amount)
            moved_at[queue] = max(row.last_at, moved_at.get(queue, 0))
    status = Status(
        problems=[],
        worker_seen_seconds=round(tx.now - heartbeat.at, 1) if heartbeat else None,
        queues=queues,
        quotas=quotas,
        mail_held_by=_mail_held_by(tx, limits, reply),
        paused_after_restore=switch.is_after_restore,
        relay_reply=reply,
        mailbox_trouble=mailbox_trouble(tx),
        set_aside=count_set_aside(tx),
        floods=list_floods(tx),
        events=uncounted_events(tx) + (int(counted[EVENTS].amount) if EVENTS in counted else 0),
        outcomes=outcomes,
    )
    status["problems"] = list(_problems(status, {name: tx.now - at for name, at in moved_at.items()}))
    return status


def kind_of(problem: str) -> str:
    return next((kind for kind, start in SIDE_PROBLEMS.items() if problem.startswith(start)), STALL)


def what_stops_mail(held_by: HoldUp | None, worker_seen_seconds: float | None) -> Stoppage | None:
    """What a mail that fell due now would wait for."""
    return held_by or ("no_worker" if worker_seen_seconds is None or worker_seen_seconds > _SILENT_SECONDS else None)


def read_what_stops_mail(tx: Tx, limits: Sequence[RateLimit]) -> Stoppage | None:
    heartbeat = last_heartbeat(tx)
    return what_stops_mail(_mail_held_by(tx, limits, relay_trouble(tx)), tx.now - heartbeat.at if heartbeat else None)


def _mail_held_by(tx: Tx, limits: Sequence[RateLimit], relay_reply: str | None) -> HoldUp | None:
    return mail_hold_up(tx, limits) or ("relay_trouble" if relay_reply else None)


def _problems(status: Status, still_for: dict[str, float]) -> Iterator[str]:
    if (seen := status["worker_seen_seconds"]) is None:
        yield "No worker has run yet."
    elif seen > _SILENT_SECONDS:
        yield f"No worker has been seen for {_in_words(seen)}: it is stopped or stuck, or cannot reach Redis."
    if reply := status["relay_reply"]:
        yield f"{RELAY_PROBLEM} Mail waits until it does. The last try ended with: {reply}"
    if trouble := status["mailbox_trouble"]:
        yield f"{MAILBOX_PROBLEM} Replies and bounces wait there. At the last try, {trouble}"
    if count := status["set_aside"]:
        yield f"{SET_ASIDE_PROBLEM} They are among the failed ones, {count} in all: mend the cause, and retry them."
    for name, queue in status["queues"].items():
        # A long queue that moves is not stuck.
        waited = min(queue["oldest_seconds"], still_for.get(name, queue["oldest_seconds"]))
        is_held = status["mail_held_by"] if name == "mail" else name != "fan_out" and status["paused_after_restore"]
        if waited > _STUCK_SECONDS and not is_held:
            yield f"The {name} queue has work due, and has not moved for {_in_words(waited)}."


def _in_words(seconds: float) -> str:
    unit = next(length for length in (DAY, HOUR, MINUTE) if seconds >= length)
    return ENGLISH.duration(seconds // unit * unit)


def _queue(tx: Tx, table: Table, parts: Sequence[ColumnElement[bool]], most: int | None) -> QueueStatus:
    """Each part is a stretch of the table's index of due work, so what is not yet due is never read."""
    is_due = table.c.due_at <= tx.now
    # Mail that takes turns with an older mailing is given a due time from before it was queued.
    times = table.c["due_at", "created_at"] if table is deliveries else [table.c.due_at]
    head = select(*times).where(is_due).order_by(table.c.due_at).limit(1)
    oldest = min((max(row) for part in parts for row in tx.rows(head.where(part))), default=tx.now)
    due = sum(count_rows(tx, table, most, part, is_due) for part in parts) if oldest < tx.now else 0
    return QueueStatus(due=due if most is None else min(due, most), oldest_seconds=round(tx.now - oldest, 1))


def _fan_out(tx: Tx, most: int | None) -> QueueStatus:
    is_new = events.c.seq > read_counters(tx).fanout_started
    oldest = tx.scalar(select(events.c.created_at).where(is_new).order_by(events.c.seq).limit(1)) or tx.now
    return QueueStatus(due=count_rows(tx, events, most, is_new), oldest_seconds=round(tx.now - oldest, 1))
