"""Judges and renders for thousands of readers at once. Those whom the access rule treats alike share the work."""

from collections.abc import Collection, Sequence

from feeds.entries import entries_for
from feeds.events import Event, load_events
from feeds.feed import Disclosure, Feed, shows_text
from feeds.scan import VisibleEvent
from hub.live import frames
from hub.live.changes import Change
from hub_core.access import Viewer
from hub_core.auth.signing import Signer
from hub_core.db.transaction import Tx
from hub_core.entities.members import memberships_among
from hub_core.entities.tree import Tree
from hub_core.i18n.language import Language


class Views:
    def __init__(
        self, tx: Tx, signer: Signer, feed_ids: Collection[int], user_ids: Collection[int], seqs: Collection[int]
    ) -> None:
        self._signer = signer
        self._events = load_events(tx, seqs) if seqs else {}
        self._tree = Tree(tx)
        self._tree.load([*feed_ids, *(event.scope.sender_id for event in self._events.values())])
        self._deciding = {*self._tree.by_id, *(id for event in self._events.values() for id in event.scope.listed)}
        self._memberships = memberships_among(tx, user_ids, self._deciding)
        self._feeds: dict[tuple[int, int | None, frozenset[int], Language], Feed | None] = {}
        self._texts: dict[tuple[int, int], bytes] = {}
        self._updates: dict[tuple[int, Disclosure, bool, Language], bytes] = {}

    def feed(self, feed_id: int, user_id: int | None, language: Language) -> Feed | None:
        """None if it is gone, or closed to this reader. Readers who see the same get the same object."""
        member_of = frozenset(self._memberships.get(user_id or 0, ()))
        named = user_id if user_id in self._deciding else None
        if (view := (feed_id, named, member_of, language)) not in self._feeds:
            viewer, entity = Viewer(self._tree, named), self._tree.by_id.get(feed_id)
            viewer.preload(self._deciding, member_of)
            is_open = entity and entity.key and viewer.may_read_entity(feed_id)
            self._feeds[view] = Feed(entity, viewer, language=language) if entity and is_open else None
        return self._feeds[view]

    def text(self, feed: Feed, changes: Sequence[Change], after: int) -> bytes:
        """The frames for those of the feed's changes that lie past a reader's cursor."""
        if (stream := (id(feed), after)) not in self._texts:
            parts, bookmark = [], b""
            for position, seq, judged_by, is_return, is_correction in changes:
                event = self._events.get(judged_by)
                if position <= after or not event or (disclosure := feed.disclosure(event.scope)) == "none":
                    continue
                if position != seq and not (is_return or is_correction):
                    parts.append(frames.retraction(self._signer, seq))
                    bookmark = frames.bookmark(position)
                elif not event.retracted_at and (not is_correction or shows_text(disclosure)):
                    parts.append(self._update(feed, event, disclosure, position, is_correction))
                    bookmark = b""
            self._texts[stream] = b"".join([*parts, bookmark])
        return self._texts[stream]

    def _update(self, feed: Feed, event: Event, disclosure: Disclosure, position: int, is_correction: bool) -> bytes:
        variant = (position, disclosure, feed.viewer.may_read_entity(event.scope.sender_id), feed.language)
        if variant not in self._updates:
            self._updates[variant] = frames.update(
                self._signer, entries_for(feed, [VisibleEvent(event, disclosure)])[0], position, is_correction
            )
        return self._updates[variant]
