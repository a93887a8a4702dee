"""Opens a feed for whoever asks. A user's own feed also holds all that has reached their inbox."""

from dataclasses import replace
from typing import Any

from feeds.feed import Feed
from hub_core.access import Viewer
from hub_core.db.transaction import Tx
from hub_core.entities.editor import ensure_entities
from hub_core.entities.tree import Entity, Tree
from hub_core.fields import USER_PREFIX
from hub_core.links import Links
from hub_core.signing import Signer
from hub_core.user_tokens import WIDGET_TOKEN_LIFE, feed_token, feed_token_user, revoke_tokens, widget_token
from subscriptions.sessions import APP_LINK_LIFE, end_sessions, new_link, sign_in_url
from subscriptions.tables import inbox_items


def feed_for(viewer: Viewer, entity: Entity) -> Feed | None:
    if not viewer.may_read_entity(entity.id):
        return None
    feed = Feed(entity, viewer)
    return replace(feed, sources=(*feed.sources, inbox_items.c.user_id)) if feed.is_personal else feed


def token_holder(tree: Tree, signer: Signer, entity: Entity, token: str | None) -> Viewer | None:
    """None if the token is revoked, altered or for another feed."""
    user_id = feed_token_user(tree.tx, signer, token, entity.id) if token else None
    return None if token and user_id is None else Viewer(tree, user_id)


def open_feed(tree: Tree, signer: Signer, key: str, token: str | None) -> Feed | None:
    if (entity := tree.find(key)) and (viewer := token_holder(tree, signer, entity, token)):
        return feed_for(viewer, entity)
    return None


def make_links(tx: Tx, signer: Signer, links: Links, user: str, key: str | None) -> dict[str, Any]:
    person = Tree(tx).require(USER_PREFIX + user)
    entity = ensure_entities(tx, key)[0] if key else None
    token = feed_token(tx, signer, person.id, entity.id if entity else None)
    return {
        "feed_token": token,
        "feed_url": links.feed((entity or person).key, token=token),
        "calendar_url": None if entity and entity.id != person.id else links.calendar(person.key, token),
        "login_url": sign_in_url(links, signer, new_link(tx, person.id, APP_LINK_LIFE)),
        "widget_token": widget_token(tx, signer, person.id),
        "widget_token_expires_in": WIDGET_TOKEN_LIFE,
    }


def revoke_links(tx: Tx, user: str) -> None:
    user_id = Tree(tx).require(USER_PREFIX + user).id
    revoke_tokens(tx, user_id)
    end_sessions(tx, user_id)
