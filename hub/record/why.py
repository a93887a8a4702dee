"""Answers "why did this user get, or not get, mail about this event?"."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from feeds.events import require_event
from hub.fanout import is_fanning_out
from hub.record.deliveries import describe_deliveries
from hub.record.sentences import Case, no_mail, progress
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree
from hub_core.fields import USER_PREFIX
from hub_core.outbox.deliveries import deliveries
from hub_core.settings import RateLimit
from subscriptions.audience import Audience
from subscriptions.preferences import follows_changed_at


def explain(tx: Tx, limits: Sequence[RateLimit], event_id: str, user: str) -> dict[str, Any]:
    event, tree = require_event(tx, event_id), Tree(tx)

    def answer(state: str, reason: str | None, detail: str, delivery: dict[str, Any] | None = None) -> dict[str, Any]:
        return {
            "event": event_id,
            "user": user,
            "state": state,
            "reason": reason,
            "detail": detail,
            "delivery": delivery,
        }

    entity = tree.find(USER_PREFIX + user)
    if entity is None:
        return answer(
            "skipped", "not_subscribed", f"The hub knows no user {user}: they were never added, or were deleted."
        )
    audience = Audience(tree, [event], [entity.id])
    person = audience.people[entity.id]
    case = Case(tree, event, person, audience.decide(event, person))

    if rows := tx.rows(select(deliveries).filter_by(event_seq=event.seq, user_id=person.id)):
        [delivery] = describe_deliveries(tx, limits, rows)
        state, reason = delivery["state"], delivery["reason"]
        detail = no_mail(case, reason) if state == "skipped" else progress(case, delivery, rows[0].via_id, limits)
        return answer(state, reason, detail, delivery)

    if is_fanning_out(tx, event.seq):
        if reason := case.now.reason:
            return answer("skipped", reason, no_mail(case, reason))
        return answer("queued", None, f"The event is stored, and a worker has yet to queue the mail to {case.who}.")
    # Everyone who followed the event has a row, so this user did not.
    reason = "own_action" if event.actor_id == person.id else "not_subscribed"
    detail = no_mail(case, reason)
    if reason == "not_subscribed" and follows_changed_at(tx, person.id) > event.created_at:
        detail += " Their stars or memberships have changed since, and a change applies only to later events."
    return answer("skipped", reason, detail)
