"""An entity and a page of its updates, as one visitor may see them."""

from typing import NamedTuple

from feeds.entries import Entry, entries_for
from feeds.feed import Feed
from feeds.page import PAGE_SIZE, read_visible
from feeds.scan import VisibleEvent
from hub_core.access import Viewer, entity_readers
from hub_core.auth.signing import Signer
from hub_core.auth.user_tokens import feed_token
from hub_core.db.counters import Counters, read_counters
from hub_core.db.transaction import Tx
from hub_core.entities.names import labels_of
from hub_core.entities.tree import Entity, Tree
from hub_core.i18n.language import Language
from hub_core.text import is_printable
from subscriptions.inbox.feed_access import feed_for, token_holder
from subscriptions.notifications.mail_outlook import MailOutlook, mail_outlook
from subscriptions.preferences.type_labels import translated_types


class Update(NamedTuple):
    entry: Entry
    sender: Entity | None
    """If it is another entity, and one that the visitor may know of."""


class EntityView(NamedTuple):
    entity: Entity
    ancestors: list[Entity]
    """Those that the visitor may read, from the root down."""
    is_public: bool
    updates: list[Update]
    older: int | None
    as_of: Counters
    """Where a live stream takes over."""
    token: str | None
    """For this feed alone."""
    is_by_token: bool
    outlook: MailOutlook | None
    """None unless a signed-in reader may star the entity."""
    labels: dict[int, str]
    """Of the entity and its ancestors."""
    type_labels: dict[str, str]

    @property
    def offered_token(self) -> str | None:
        """A public feed's plain address is the one that is safe to pass on."""
        return self.token if self.is_by_token or not self.is_public else None


def view_entity(
    tx: Tx, signer: Signer, key: str, user_id: int | None, token: str | None, before: int, language: Language
) -> EntityView | None:
    """None alike for what does not exist and what may not be read. A token opens the feed, and nothing more."""
    tree = Tree(tx)
    if not (is_printable(key) and (entity := tree.follow(key))):
        return None
    own_feed = feed_for(Viewer(tree, user_id), entity) if user_id else None
    holder = None if own_feed else token_holder(tree, signer, entity, token)
    if not (feed := own_feed or (feed_for(holder, entity) if holder else None)):
        return None
    viewer = feed.viewer
    shown, older = read_visible(feed, PAGE_SIZE, before)
    # A token for one feed must not tell the names of the entities around it.
    namer = viewer if own_feed else Viewer(tree, None)
    ancestors = [each for each in tree.lineage(entity.id)[:0:-1] if not each.is_user and namer.may_read_entity(each.id)]
    entries = zip(entries_for(feed, shown), shown, strict=True)
    starrer = user_id if own_feed and not feed.is_personal else None
    return EntityView(
        entity=entity,
        ancestors=ancestors,
        is_public=entity_readers(tree, entity.id).public,
        updates=[Update(entry, _sender(feed, namer, visible_event)) for entry, visible_event in entries],
        older=older,
        as_of=read_counters(tx),
        token=feed_token(tx, signer, viewer.user_id, entity.id) if viewer.user_id else None,
        is_by_token=bool(token) and not own_feed,
        outlook=mail_outlook(tree, starrer, entity.id) if starrer else None,
        labels=labels_of(tx, [entity, *ancestors]),
        type_labels=translated_types(tx, language),
    )


def _sender(feed: Feed, namer: Viewer, visible_event: VisibleEvent) -> Entity | None:
    sender = namer.tree[visible_event.event.scope.sender_id]
    # A user's key may be their address, or give an anonymous actor away.
    is_nameable = visible_event.disclosure == "full" and not sender.is_user and namer.may_read_entity(sender.id)
    return sender if is_nameable and sender.id != feed.entity.id else None
