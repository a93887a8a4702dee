"""The token with which a reader answers an event by mail."""

from feeds.events import Event
from hub_core.auth.reply_tokens import ReplyClaim, reply_generation, reply_token
from hub_core.auth.signing import Signer
from subscriptions.users.people import Person


def token_for_event(signer: Signer, person: Person, event: Event) -> str | None:
    if not event.replyable:
        return None
    generation = reply_generation(person.token_generation, person.address_generation)
    return reply_token(signer, ReplyClaim(person.id, event.seq, generation))
