"""The sentences with which the record is explained to an operator."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from feeds.events import Event
from hub_core.access import event_readers
from hub_core.clock import rfc3339
from hub_core.entities.tree import Tree
from hub_core.settings import RateLimit
from mail_dispatch.quota import allowance
from mail_dispatch.relay_health import current_trouble
from subscriptions.audience import Verdict
from subscriptions.people import Person

_MOST_NAMED = 5
_TROUBLE = {
    "relay_unreachable": "the relay could not be reached",
    "relay_trouble": "the relay is not taking mail",
    "deferred": "the relay put it off",
    "connection_lost": "the connection broke before the relay confirmed it",
    "rejected": "the relay refused it for good",
    "bad_address": "the relay says that the address is dead, so it is now suppressed",
    "internal_error": "Starfeed could not build it",
}


@dataclass(frozen=True)
class Case:
    tree: Tree
    event: Event
    person: Person
    now: Verdict
    """What would be decided today, which may not be what was recorded."""

    @property
    def who(self) -> str:
        return self.person.name or self.tree[self.person.id].name

    def either(self, entity_ids: Iterable[int]) -> str:
        keys = [entity.key for entity in self.tree.existing(dict.fromkeys(entity_ids))] or ["a deleted entity"]
        if len(keys) > _MOST_NAMED:
            keys[_MOST_NAMED:] = [f"{len(keys) - _MOST_NAMED} more"]
        return " or ".join(filter(None, (", ".join(keys[:-1]), keys[-1])))


def no_mail(case: Case, reason: str) -> str:
    who, event = case.who, case.event
    match reason:
        case "own_action":
            return f"{who} caused this event, and no one is mailed about their own actions."
        case "retracted":
            return f"The event was retracted at {rfc3339(event.retracted_at or 0)}, before the mail to {who} left."
        case "suppressed":
            return f"A relay had called {who}'s address dead, so mail to it was suppressed. /suppressions lists such addresses."
        case "not_subscribed":
            return _not_following(case)
    if case.now.reason != reason:
        then = {
            "no_access": "could not read the event",
            "email_off": "had this mail off",
            "no_address": "had no address",
        }
        return f"{who} {then[reason]} at the time. That has changed since, but past mail is not sent afterwards."
    if reason == "no_access":
        gates = case.either(event_readers(case.tree, event.route).members_of)
        return f"{who} follows {case.either([case.now.via_id or 0])} but may not read this event: that takes membership of {gates}."
    if reason == "no_address":
        return f"{who} follows this event but has no mail address."
    if (muted := case.now.decided_by) is None:
        return f"All mail is switched off for {who}."
    by_reader = "email_frequency" in (case.person.follows[muted].own or {})
    return (
        f"{who} unsubscribed from {case.either([muted])}."
        if by_reader
        else f"The app muted {case.either([muted])} for {who}."
    )


def progress(case: Case, delivery: dict[str, Any], via_id: int, limits: Sequence[RateLimit]) -> str:
    tx, reason, attempts = case.tree.tx, delivery["reason"], delivery["attempts"]
    tie = "is a receiver of this event" if via_id == case.person.id else f"follows {case.either([via_id])}"
    mail = f"{case.who} {tie}. The mail to {delivery['destination']}"
    reply = f"“{delivery['last_response'] or current_trouble(tx).reply}”"
    tried = f"{attempts} attempt{'' if attempts == 1 else 's'}"
    match delivery["state"]:
        case "sent":
            return f"{mail} was accepted by the relay at {delivery['updated']}, which answered {reply}."
        case "saved":
            return f"{mail} went to the local Maildir, because SMTP_URL is not set: {reply}."
        case "failed":
            return f"{mail} failed after {tried}: {_TROUBLE[reason]} ({reply}). It can be retried."
    if reason == "rate_limited":
        room = allowance(tx, limits)
        return f"{mail} waits its turn under the limit of {room.limit}, which next has room at {rfc3339(room.grows_at or tx.now)}."
    if reason:
        when = f"at {delivery['next_attempt']}" if delivery["next_attempt"] else "shortly"
        return f"{mail} is waiting after {tried}: {_TROUBLE[reason]} ({reply}). The next attempt is {when}."
    return f"{mail} is queued, and goes as soon as a worker reaches it."


def _not_following(case: Case) -> str:
    for entity_id, follow in case.person.follows.items():
        wanted = follow.choice("update_types")
        if follow.is_followed and wanted and case.event.update_type not in wanted:
            return (
                f"{case.who} follows {case.either([entity_id])} only for {', '.join(wanted)} events, "
                f"and this one is {case.event.update_type}."
            )
    return f"When this mail would have gone, {case.who} did not star or follow {case.either(case.event.receivers)}."
