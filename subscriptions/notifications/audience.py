"""Loads what it takes to decide on any of some events for any of some users, in a few queries."""

from collections.abc import Collection, Iterable

from feeds.events import Event
from hub_core.access import event_readers
from hub_core.branding import UNBRANDED, branding_of
from hub_core.brands import Brand
from hub_core.entities.tree import Tree
from subscriptions.destinations import Destination
from subscriptions.notifications.decide import Decision, Notification, decide
from subscriptions.notifications.kept_follows import add_kept_follows
from subscriptions.users.people import Person, load_people

# News that something was taken from the reader, or decided for them, should not be buried among other news.
_PROMPT_TYPES = (
    "review_dropped",
    "topic_dropped",
    "approval_approved",
    "approval_rejected",
    "approval_cancelled",
    "approval_rescheduled",
    "approval_aborted",
)


class Audience:
    """A deleted receiver's followers count only if the tree has loaded it, as it must have for waiting mail."""

    def __init__(
        self, tree: Tree, events: Collection[Event], user_ids: Collection[int], member_of: Iterable[int] = ()
    ) -> None:
        tree.load(event.scope.sender_id for event in events)
        self._now = tree.tx.now
        self.notifications = {event.seq: _notification_of(tree, event) for event in events}
        gates = (
            id for each in self.notifications.values() for id in (*each.readers.members_of, *each.branding.gates())
        )
        self.people = load_people(
            tree.tx,
            user_ids,
            followed={id for event in events for id in event.receivers},
            member_of={*member_of, *gates},
        )
        if deleted := [entity.id for entity in tree.by_id.values() if entity.last_key]:
            add_kept_follows(tree.tx, self.people, deleted)

    def brand_for(self, event: Event, person: Person) -> Brand:
        return self.notifications[event.seq].branding.seen_by(person.id, person.member_of)

    def decide_mail(self, event: Event, person: Person) -> Decision:
        return self.decide_due(event, person, person.mail)

    def decide_due(self, event: Event, person: Person, destination: Destination, was_read: bool = False) -> Decision:
        return decide(self.notifications[event.seq], person, destination, self._now, was_read=was_read)


def _notification_of(tree: Tree, event: Event) -> Notification:
    return Notification(
        event,
        event_readers(tree, event.scope),
        {id: distance for distance, id in enumerate(event.receivers)},
        may_join_digest=not (event.scope.direct and event.update_type in _PROMPT_TYPES),
        # The sender's brand would give an anonymous actor away.
        branding=UNBRANDED if event.hides_sender else branding_of(tree, event.scope.sender_id),
    )
