"""The mail about one event."""

from collections.abc import Sequence
from typing import Any

from hub_core.db.transaction import Record, Tx
from hub_core.links import Links
from hub_core.outbox.outcome import Outcome, skipped
from hub_core.signing import Signer
from mail_dispatch.letter import Letter, Wording
from subscriptions.notify import EVENT_MAIL
from subscriptions.stories import Stories
from subscriptions.unsubscribe import unsubscribe_token


def compose_event_mail(links: Links, signer: Signer, tx: Tx, rows: Sequence[Record]) -> list[Letter | Outcome]:
    pairs = [(row.event_seq, row.user_id) for row in rows]
    stories = Stories(tx, links, {seq for seq, _ in pairs}, {user_id for _, user_id in pairs})
    wordings: dict[tuple[Any, ...], Wording] = {}

    def compose(seq: int, user_id: int) -> Letter | Outcome:
        event, person = stories.events.get(seq), stories.audience.people.get(user_id)
        if event is None or person is None:
            return skipped("retracted" if person else "no_address")
        verdict = stories.audience.decide(event, person)
        if verdict.reason:
            return skipped(verdict.reason)
        assert person.email
        assert verdict.via_id
        because = stories.because(person, verdict.via_id)
        viewpoint = (*stories.viewpoint(event, person), because)
        if viewpoint not in wordings:
            story = stories.tell(event, person) | {"because": because}
            wordings[viewpoint] = Wording(EVENT_MAIL, story["title"], story)
        is_direct = event.route.direct or verdict.via_id == person.id
        token = unsubscribe_token(signer, person.id, None if is_direct else verdict.via_id)
        return Letter(person.name, person.email, wordings[viewpoint], links.unsubscribe(token))

    return [compose(*pair) for pair in pairs]
