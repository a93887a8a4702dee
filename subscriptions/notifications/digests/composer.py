"""The mail of a digest, built from those of its items that the reader may still be told of."""

from collections.abc import Mapping, Sequence
from typing import Any

from hub_core.auth.signing import Signer
from hub_core.db.transaction import Row, Tx
from hub_core.links import Links
from hub_core.messages import Envelope, Message
from hub_core.outbox.outcome import Outcome, skipped
from subscriptions.inbox.read_marks import read_by
from subscriptions.notifications.digests.contents import Contents
from subscriptions.notifications.digests.loading import DigestItem, in_portions, item_pages
from subscriptions.notifications.digests.message import digest_message
from subscriptions.notifications.digests.settling import DigestEnvelope, NothingLeft
from subscriptions.notifications.digests.shown_items import Item, select_first
from subscriptions.notifications.event_messages import EventEnvelopes
from subscriptions.notifications.event_views import EventViews
from subscriptions.notifications.reply_to import token_for_event
from subscriptions.notifications.unsubscribe import digest_token
from subscriptions.notifications.waiting import unless_sent
from subscriptions.users.people import Person


def compose_digests(links: Links, signer: Signer, tx: Tx, rows: Sequence[Row]) -> list[Envelope | Outcome]:
    by_id = {row.id: row for row in rows}
    composed: dict[int, Envelope | Outcome] = {}
    for digest_ids in in_portions(tx, list(by_id)):
        contents, user_ids = {id: Contents() for id in digest_ids}, {by_id[id].user_id for id in digest_ids}
        views, pages = None, 0
        for page in item_pages(tx, digest_ids):
            views, pages = EventViews(tx, links, {item.event_seq for item in page}, user_ids), pages + 1
            _judge(views, page, contents)
        if views is None or pages > 1:
            seqs = {event.seq for each in contents.values() for event in each.events()}
            views = EventViews(tx, links, seqs, user_ids)
        digests = _Digests(links, signer, views)
        composed |= {id: digests.compose(by_id[id], contents[id]) for id in digest_ids}
    return [composed[id] for id in by_id]


def _judge(views: EventViews, page: Sequence[DigestItem], contents: Mapping[int, Contents]) -> None:
    people = views.audience.people
    read = read_by(views.tree.tx, people.keys(), views.events.values())
    for id, digest_id, user_id, destination_id, seq, held_for, _ in page:
        assert digest_id
        event, person = views.events.get(seq), people.get(user_id)
        if event is None or person is None:
            contents[digest_id].leave_out(id, "retracted" if person else "no_address")
            continue
        decision = views.audience.decide_due(event, person, person.destination(destination_id), (user_id, seq) in read)
        if reason := decision.skip_reason:
            contents[digest_id].leave_out(id, reason)
        else:
            item = Item(event, decision.via_id or user_id, decision.frequency, held_for, event.is_personal_to(user_id))
            contents[digest_id].add(id, item, decision)
    for each in contents.values():
        each.trim()


class _Digests:
    def __init__(self, links: Links, signer: Signer, views: EventViews) -> None:
        self._links = links
        self._signer = signer
        self._views = views
        self._singles = EventEnvelopes(links, signer, views)
        self._messages: dict[tuple[Any, ...], tuple[Message, int]] = {}

    def compose(self, digest: Row, contents: Contents) -> Envelope | Outcome:
        audience, lead, totals = self._views.audience, contents.lead, contents.totals
        if (person := audience.people.get(digest.user_id)) is None:
            return skipped("no_address")
        if not (lead and contents.brand and contents.newest_decision):
            return NothingLeft("skipped", contents.newest_skip_reason, not_shown=contents.not_shown())
        # Its wait is over, so what makes one item wait now makes all of them.
        if deferred := unless_sent(contents.newest_decision):
            return deferred

        destination = person.destination(digest.destination_id)
        # The reader never asked for a digest of these.
        is_lone = totals.count == 1 and lead.frequency == "instant"
        unsubscribe_url: str | None
        if is_lone or totals.is_burst:
            # Unsubscribing goes by the newest ordinary item, since that is the news that keeps coming.
            decision = audience.decide_due(lead.event, person, destination)
            single = self._singles.address(lead.event, person, destination, decision)
            message, count = (single.message, 1) if is_lone else self._message(person, contents, single.message)
            unsubscribe_url = single.unsubscribe_url
        else:
            message, count = self._message(person, contents)
            token = digest_token(self._signer, person, contents.brand, message.groups_mark)
            unsubscribe_url = self._links.unsubscribe(token)
        selection = select_first(contents.first, totals, count)
        answerable = selection.told.answerable
        assert destination.address
        return DigestEnvelope(
            person.name,
            destination.address,
            message,
            unsubscribe_url,
            expires_at=contents.expires_at,
            reply_token=token_for_event(self._signer, person, answerable) if answerable else None,
            not_shown=contents.not_shown(selection),
        )

    def _message(self, person: Person, contents: Contents, like: Message | None = None) -> tuple[Message, int]:
        """Also answers how many of the items it shows. Readers who are told the same share it."""
        views, first, totals = self._views, contents.first, contents.totals
        items = [(views.viewpoint(item.event, person, item.via_id), *item[2:]) for item in first]
        alike: tuple[Any, ...] = (person.preferences["timezone"], totals.count, frozenset(totals.waits), *items)
        if like:
            # A burst's subject and thread can rest on items that it only counts.
            named = (event.seq for event in totals.by_first_actors)
            alike += (id(like), totals.are_comments, frozenset(totals.actors), *named)
        if alike not in self._messages:
            self._messages[alike] = digest_message(self._signer, views, person, first, totals, like)
        return self._messages[alike]
