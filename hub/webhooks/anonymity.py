"""Whom a webhook must not learn of, by a call's body or by being called."""

from feeds.events import Event

DECISION_PREFIX = "approval:"
"""Starts the id of an event that announces what became of an approval."""
ANONYMOUS_AUTHOR = ":anonymous"
"""Ends the id of a decision on an anonymous event. Its actor is who decided, and its receiver is the author."""


def hidden_parties(event: Event) -> tuple[int, ...]:
    if event.id.endswith(ANONYMOUS_AUTHOR) and event.id.startswith(DECISION_PREFIX):
        return event.scope.listed
    return (event.scope.sender_id,) if event.hides_sender else ()
