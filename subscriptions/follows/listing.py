"""What a reader has starred, follows as a member or has muted, as they may see it."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from sqlalchemy import bindparam, case, func, or_, select

from feeds.feed import Feed
from feeds.scan import scan
from hub_core.access import Viewer, entity_readers
from hub_core.auth.signing import Signer
from hub_core.auth.user_tokens import feed_tokens
from hub_core.db.schema import MAX_ID
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.names import labels_of
from hub_core.entities.tables import entities, users
from hub_core.entities.tree import Entity, Tree
from hub_core.errors import NotFound
from hub_core.i18n.language import ENGLISH
from hub_core.links import Links
from hub_core.paging import Listing, Window, fetch_page
from subscriptions.follows.own_stars import within_reach
from subscriptions.follows.stars import HAS_CHOICE
from subscriptions.follows.store import UNMUTED, Follow, follow_of
from subscriptions.follows.tables import follows

_RECENT_EVENTS = 50
_c = follows.c
_OWN_FREQUENCY, _APP_FREQUENCY = (layer["email_frequency"].as_string() for layer in (_c.own, _c.app))
_FOLLOWS = select(_c.entity_id, _c.starred, _c.as_member, _c.app, _c.own).where(_c.since_seq.is_not(None) | HAS_CHOICE)
_OF_USER = _FOLLOWS.where(_c.user_id == bindparam("user"), _c.entity_id < bindparam("before"))
_NEWEST = _OF_USER.with_only_columns(_c.entity_id).order_by(_c.entity_id.desc()).limit(bindparam("most"))


class FollowedEntity(NamedTuple):
    id: int
    key: str | None
    """None if the reader may not read the entity. Its label then tells only its kind."""
    label: str
    follow: Follow


class FollowedFeed(NamedTuple):
    label: str
    feed_url: str
    page_url: str


def list_follows(
    tx: Tx, user_id: int, window: Window, search: str = "", only_muted: bool = False, only_readable: bool = False
) -> Listing[FollowedEntity]:
    viewer, query = Viewer(Tree(tx), user_id), _FOLLOWS.where(_c.user_id == user_id, is_staying(tx, _c.entity_id))
    if only_muted:
        by_app = case((_c.own[UNMUTED].as_string().is_(None), _APP_FREQUENCY))
        query = query.where(func.coalesce(_OWN_FREQUENCY, by_app) == "off")
    if search:
        matches = (each.icontains(search, autoescape=True) for each in (entities.c.title, entities.c.key, users.c.name))
        query = query.join_from(follows, entities, entities.c.id == _c.entity_id)
        query = query.outerjoin(users, users.c.id == _c.entity_id).where(or_(*matches))
    found: list[FollowedEntity] = []
    before: int | None = window.before
    while before and len(found) <= window.size:
        rows, before = fetch_page(tx, query, _c.entity_id, Window(window.size + 1, before))
        viewer.load_entities([row.entity_id for row in rows])
        listed = _all_followed(viewer, {row.entity_id: Follow(*row[1:5]) for row in rows})
        # A match would tell what a hidden entity is called.
        found += [followed for followed in listed if followed.key or not (search or only_readable)]
    return Listing(found[: window.size], found[window.size - 1].id if len(found) > window.size else None)


def followed_labels(tx: Tx, user_id: int, most: int) -> tuple[dict[str, str], bool]:
    """By key, those of the newest entities that the reader follows and may read, and whether there are more."""
    viewer, readable, before = Viewer(Tree(tx), user_id), list[Entity](), MAX_ID
    while len(readable) <= most and (ids := tx.column(_NEWEST, user=user_id, before=before, most=most + 1)):
        viewer.load_entities(ids)
        readable += [viewer.tree[id] for id in ids if viewer.may_read_entity(id)]
        before = ids[-1]
    labels = labels_of(tx, readable[:most])
    return {entity.key: labels[entity.id] for entity in readable[:most]}, len(readable) > most


def with_own_frequency(tx: Tx, user_id: int) -> Sequence[int]:
    """The entities that may have a frequency which is not a mute."""
    is_set = (_OWN_FREQUENCY != "off") | (_APP_FREQUENCY != "off")
    return tx.column(select(_c.entity_id).where(_c.user_id == user_id, is_set).order_by(_c.entity_id))


def followed_by_key(tx: Tx, user_id: int, key: str) -> tuple[FollowedEntity, set[str]]:
    """With the update types that its feed has had of late."""
    entity, viewer = within_reach(tx, user_id, key), Viewer(Tree(tx), user_id)
    followed = _followed(viewer, entity, follow_of(tx, user_id, entity.id))
    recent = islice(scan(Feed(entity, viewer), _RECENT_EVENTS), _RECENT_EVENTS if followed.key else 0)
    return followed, {visible_event.event.update_type for visible_event in recent}


def followed_by_id(tx: Tx, user_id: int, entity_id: int) -> tuple[str, FollowedEntity]:
    """With the entity's key. Forms name an entity by its id, since the reader may not know that."""
    viewer = Viewer(Tree(tx), user_id)
    for entity in viewer.tree.existing([entity_id]):
        return entity.key, _followed(viewer, within_reach(tx, user_id, entity.key), follow_of(tx, user_id, entity_id))
    raise NotFound("there is no such entity")


def followed_feeds(tx: Tx, signer: Signer, links: Links, user_id: int) -> list[FollowedFeed]:
    """Each private feed has a token for it alone."""
    viewer = Viewer(Tree(tx), user_id)
    ids = tx.column(select(_c.entity_id).where(_c.user_id == user_id, _c.since_seq.is_not(None)))
    viewer.load_entities(ids)
    readable = [viewer.tree[id] for id in ids if viewer.may_read_entity(id)]
    feeds = []
    for entity, token in zip(readable, feed_tokens(tx, signer, user_id, [each.id for each in readable]), strict=True):
        url = links.feed(entity.key, token=None if entity_readers(viewer.tree, entity.id).public else token)
        feeds.append(FollowedFeed(entity.public_label, url, links.entity_page(entity.key)))
    return sorted(feeds, key=lambda feed: feed.label.casefold())


def _followed(viewer: Viewer, entity: Entity, follow: Follow) -> FollowedEntity:
    return _all_followed(viewer, {entity.id: follow})[0]


def _all_followed(viewer: Viewer, by_id: Mapping[int, Follow]) -> list[FollowedEntity]:
    tree = viewer.tree
    labels = labels_of(tree.tx, (tree[id] for id in by_id if viewer.may_read_entity(id)))
    return [
        FollowedEntity(id, tree[id].key, labels[id], follow)
        if id in labels
        else FollowedEntity(id, None, ENGLISH.gettext("A %(kind)s that you cannot open", kind=tree[id].kind), follow)
        for id, follow in by_id.items()
    ]
