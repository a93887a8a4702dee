"""Events as mail tells them to one reader: in full, but naming only the entities that the reader may read."""

from collections.abc import Collection
from typing import Any

from feeds.events import Event, load_events, load_payloads
from feeds.wording import event_title, kind_title
from hub_core.access import entity_readers
from hub_core.db.transaction import Tx
from hub_core.entities.names import display_names
from hub_core.entities.tree import Tree
from hub_core.links import Links
from hub_core.text import one_line, with_article
from subscriptions.audience import Audience
from subscriptions.people import Person


class Stories:
    def __init__(self, tx: Tx, links: Links, seqs: Collection[int], user_ids: Collection[int]) -> None:
        self.tree = Tree(tx)
        self.events = load_events(tx, seqs)
        self._links = links
        self._payloads = load_payloads(tx, seqs)
        events = self.events.values()
        self._actors = display_names(tx, {event.shown_actor_id for event in events if event.shown_actor_id})
        self._hidden_actors = {event.actor_id for event in events if event.anonymous}
        named = self.tree.existing({id for event in events for id in (event.route.sender_id, *event.receivers)})
        self._readers = {entity.id: entity_readers(self.tree, entity.id) for entity in named}
        gates = {id for readers in self._readers.values() for id in readers.members_of}
        self.audience = Audience(self.tree, events, user_ids, member_of=gates)

    def may_read(self, person: Person, entity_id: int) -> bool:
        readers = self._readers.get(entity_id)
        return readers is not None and readers.admit(person.id, person.member_of)

    def viewpoint(self, event: Event, person: Person) -> tuple[Any, ...]:
        """Equal for readers who are told this event in the same words."""
        is_named = person.id in self._readers
        return event.seq, frozenset(person.member_of), person.id if is_named else None

    def tell(self, event: Event, person: Person) -> dict[str, Any]:
        sender = self.tree[event.route.sender_id]
        hidden_actor = event.actor_id if event.anonymous else None
        may_name_sender = sender.id != hidden_actor and self.may_read(person, sender.id)
        unnamed = (person.id, hidden_actor)
        tagged = [
            self.tree[id]
            for id in dict.fromkeys((sender.id, *event.receivers))
            if id not in unnamed and self.may_read(person, id)
        ]
        return {
            "title": one_line(event_title(event, sender, may_name_sender=may_name_sender)) or kind_title(event, sender),
            "url": event.url or (sender.url if may_name_sender else None),
            "actor": self._actors.get(event.shown_actor_id or 0),
            "summary": event.summary,
            "payload": self._payloads.get(event.seq),
            "tagged": [(one_line(each.label), each.url or self._links.feed(each.key)) for each in tagged],
        }

    def because(self, person: Person, via_id: int) -> str:
        if via_id == person.id:
            return "it was sent to you"
        via = self.tree[via_id]
        may_name = via_id not in self._hidden_actors and self.may_read(person, via_id)
        name = one_line(via.label) if may_name else with_article(via.kind)
        return f"you starred {name}" if person.follows[via_id].is_starred else f"you are a member of {name}"
