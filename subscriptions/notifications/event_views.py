"""Events as mail tells them to one reader: in full, but naming only the entities that the reader may read."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from feeds.events import Content, Event, load_contents, load_events
from feeds.titles import event_title, kind_title
from hub_core.access import entity_readers
from hub_core.brands import Brand
from hub_core.db.transaction import Tx
from hub_core.entities.names import actor_names
from hub_core.entities.tree import Tree
from hub_core.i18n.language import translatable
from hub_core.links import Links
from hub_core.markdown import payload_for_mail
from hub_core.text import one_line
from mail_dispatch.templating.app_data import NO_DATA, for_templates
from subscriptions.notifications.audience import Audience
from subscriptions.notifications.footers import Footer, footer
from subscriptions.users.people import Person

# By whether the reader starred the entity, and whether they may know its name: the footer and the caption.
_FOLLOWING = {
    (True, True): (
        translatable("You got this because you starred %(name)s."),
        translatable("Because you starred %(name)s."),
    ),
    (True, False): (
        translatable("You got this because you starred a %(kind)s."),
        translatable("Because you starred a %(kind)s."),
    ),
    (False, True): (
        translatable("You got this because you are a member of %(name)s."),
        translatable("Because you are a member of %(name)s."),
    ),
    (False, False): (
        translatable("You got this because you are a member of a %(kind)s."),
        translatable("Because you are a member of a %(kind)s."),
    ),
}


class Via(NamedTuple):
    """The entity through which an event reached a reader."""

    name: str
    url: str | None
    named_id: int | None
    """The entity, if the reader may know it."""
    footer: Footer
    caption: str
    """The same reason, as it stands above a digest's group."""


class EventViews:
    def __init__(self, tx: Tx, links: Links, seqs: Collection[int], user_ids: Collection[int]) -> None:
        self.tree = Tree(tx)
        self.events = load_events(tx, seqs)
        self._links = links
        self._contents: dict[int, Content] = {}
        events = self.events.values()
        self._actors = actor_names(tx, {event.shown_actor_id for event in events if event.shown_actor_id})
        parties = {id for event in events for id in (event.scope.sender_id, *event.receivers)}
        self.tree.load(parties)
        named = [each for id in parties if (each := self.tree.by_id.get(id)) and (each.key or each.last_key)]
        self._readers = {entity.id: entity_readers(self.tree, entity.id) for entity in named}
        gates = {id for readers in self._readers.values() for id in readers.members_of}
        # An event may name a thousand users, and each of them may read only a few of the others.
        self._public = {id for id, readers in self._readers.items() if readers.public}
        self._opened_by = defaultdict[int, list[int]](list)
        for id, readers in self._readers.items():
            for gate in readers.members_of:
                self._opened_by[gate].append(id)
        self.audience = Audience(self.tree, events, user_ids, member_of=gates)

    def load_contents(self, seqs: Iterable[int]) -> None:
        """For many events at once. A digest tells only some of its events, so they are not all loaded up front."""
        if missing := {seq for seq in seqs if seq not in self._contents}:
            for seq, content in load_contents(self.tree.tx, missing).items():
                self._contents[seq] = content._replace(data=for_templates(content.data)) if content.data else content

    def inbox_url(self, brand: Brand) -> str:
        return self._links.branded(f"{self._links.base}/inbox", brand.id)

    def name_of(self, event: Event, person: Person, entity_id: int) -> str | None:
        """None if the reader may not read the entity, or it is the event's anonymous actor."""
        readers = self._readers.get(entity_id)
        is_hidden_actor = event.anonymous and entity_id == event.actor_id
        if readers is None or is_hidden_actor or not readers.admit(person.id, person.member_of):
            return None
        return one_line(self.tree[entity_id].public_label) or "?"

    def names_among(self, event: Event, person: Person, entity_ids: Iterable[int]) -> dict[int, str]:
        """Those that `name_of` gives, in the same order."""
        own = {person.id, *(id for gate in person.member_of for id in self._opened_by[gate])}
        readable = [id for id in entity_ids if id in own or id in self._public]
        return {id: name for id in readable if (name := self.name_of(event, person, id))}

    def viewpoint(self, event: Event, person: Person, via_id: int) -> tuple[Any, ...]:
        """Equal for readers who are told this event in the same words."""
        is_named = person.id in self._readers
        is_starred = via_id in person.follows and person.follows[via_id].is_starred
        return (
            event.seq,
            frozenset(person.member_of),
            person.id if is_named else None,
            via_id,
            is_starred,
            person.language,
            self.audience.brand_for(event, person).id,
        )

    def view_of(self, event: Event, person: Person) -> dict[str, Any]:
        self.load_contents([event.seq])
        return self.view_with(event, self._contents[event.seq], person)

    def view_with(self, event: Event, content: Content, person: Person) -> dict[str, Any]:
        event = event.in_language(person.language)
        sender = self.tree[event.scope.sender_id]
        names = self.names_among(event, person, (sender.id, *event.receivers))
        may_name_sender, brand = sender.id in names, self.audience.brand_for(event, person)
        title = one_line(event_title(event, sender, person.language, may_name_sender=may_name_sender))
        return {
            "title": title or kind_title(event, sender, person.language),
            "url": event.url or (sender.url if may_name_sender else None),
            "update_type": event.update_type,
            "sender": names.get(sender.id),
            "actor": self._actors.get(event.shown_actor_id or 0),
            "summary": event.summary,
            **payload_for_mail(content.payload_in(person.language), content.is_markdown),
            "data": content.data or NO_DATA,
            "tagged": [
                (name, self.address_of(id, brand))
                for id, name in names.items()
                if id != person.id and self.tree[id].key
            ],
        }

    def via_of(self, event: Event, person: Person, via_id: int) -> Via:
        language = person.language
        if via_id == person.id and event.is_mention_of(person.id):
            why = footer(language, translatable("You got this because you were mentioned."))
            caption = language.gettext("Because you were mentioned.")
            return Via(language.gettext("Mentions"), None, None, why, caption)
        if via_id == person.id:
            why = footer(language, translatable("You got this because it was sent to you."))
            caption = language.gettext("Because it was sent to you.")
            return Via(language.gettext("Sent to you"), None, None, why, caption)
        via, follow, name = self.tree[via_id], person.follows.get(via_id), self.name_of(event, person, via_id)
        sentence, caption = _FOLLOWING[not follow or follow.is_starred, bool(name)]
        values = {"name": name} if name else {"kind": via.kind}
        reason = footer(language, sentence, **values), language.gettext(caption, **values)
        if name and not via.key:
            return Via(name, None, None, *reason)
        if name:
            return Via(name, self.address_of(via_id, self.audience.brand_for(event, person)), via_id, *reason)
        return Via(language.gettext("A %(kind)s", kind=via.kind), None, None, *reason)

    def address_of(self, entity_id: int, brand: Brand) -> str:
        entity = self.tree[entity_id]
        return entity.url or self._links.branded(self._links.entity_page(entity.key), brand.id)
