"""Opens a feed for whoever asks. A user's own feed also holds all that has reached their inbox."""

from collections.abc import Sequence

from feeds.feed import Feed
from hub_core.access import Viewer, load_viewers
from hub_core.auth.signing import Signer
from hub_core.auth.user_tokens import feed_token_user, feed_token_users
from hub_core.entities.tree import Entity, Tree
from hub_core.i18n.language import Language
from hub_core.i18n.registry import language_for
from subscriptions.inbox.tables import SOURCES
from subscriptions.preferences.store import language_of, languages_of


def feed_for(viewer: Viewer, entity: Entity, language: Language | None = None) -> Feed | None:
    """The `language` is the viewer's, if it is known already."""
    if not viewer.may_read_entity(entity.id):
        return None
    language = language or (language_of(viewer.tree.tx, viewer.user_id) if viewer.user_id else language_for(None))
    if viewer.user_id == entity.id:
        return Feed(entity, viewer, SOURCES, language=language)
    return Feed(entity, viewer, language=language)


def token_holder(tree: Tree, signer: Signer, entity: Entity, token: str | None) -> Viewer | None:
    """None if the token is revoked, altered or for another feed."""
    return _holder(tree, token, feed_token_user(tree.tx, signer, token, entity.id) if token else None)


def open_feed(tree: Tree, signer: Signer, key: str, token: str | None) -> Feed | None:
    return open_feeds(signer, [(tree, key, token)])[0]


def open_feeds(signer: Signer, wanted: Sequence[tuple[Tree, str, str | None]]) -> list[Feed | None]:
    """Each is a tree, a key and a token. The trees share what they have loaded."""
    tx = wanted[0][0].tx
    found = [(tree, tree.follow(key), token) for tree, key, token in wanted]
    users = feed_token_users(tx, signer, [(token, entity.id) for _, entity, token in found if entity and token])
    viewers = [
        _holder(tree, token, users.get((token or "", entity.id))) if entity else None for tree, entity, token in found
    ]
    load_viewers([viewer for viewer in viewers if viewer])
    languages = languages_of(tx, set(users.values()))
    return [
        feed_for(viewer, entity, languages.get(viewer.user_id or 0)) if entity and viewer else None
        for (_, entity, _), viewer in zip(found, viewers, strict=True)
    ]


def _holder(tree: Tree, token: str | None, user_id: int | None) -> Viewer | None:
    return None if token and user_id is None else Viewer(tree, user_id)
