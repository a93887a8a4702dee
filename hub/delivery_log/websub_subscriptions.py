"""WebSub subscriptions as an operator sees them: without their secrets, or the tokens in their addresses."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import select
from typing_extensions import TypedDict

from hub.sources.credentials import shown_url
from hub.websub.subscribers import deny
from hub.websub.tables import RELAYED, subscriptions
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.tree import Tree
from hub_core.errors import NotFound
from hub_core.fields import EntityKey, Key, Moment
from hub_core.outbox.deliveries import deliveries
from hub_core.outbox.outcome import State
from hub_core.paging import Listing, Window, fetch_page

_s, _d = subscriptions.c, deliveries.c
_LAST_PUSH = select(_d.id).where(_d.subscription_id == _s.id).order_by(_d.id.desc()).limit(1).scalar_subquery()


class SubscriptionFilter(TypedDict, total=False):
    entity: Key


class Push(TypedDict):
    state: State
    reason: str | None
    updated: Moment


class Subscription(TypedDict):
    id: str
    topic: str
    callback: str
    entity: EntityKey | None
    format: str
    signed: bool
    state: Literal["active", "expired"]
    expires: Moment
    last_push: Push | None


def list_subscriptions(tx: Tx, wanted: SubscriptionFilter, window: Window) -> Listing[Subscription]:
    tree, query = Tree(tx), select(subscriptions).where(is_staying(tx, _s.feed_id))
    if "entity" in wanted:
        if not (entity := tree.find(wanted["entity"])):
            return Listing([], None)
        query = query.where(_s.feed_id == entity.id)
    rows, cursor = fetch_page(tx, query, _s.id, window)
    tree.load(row.feed_id for row in rows)
    pushes = _last_pushes(tx, [row.id for row in rows])
    return Listing([_described(tree, row, pushes.get(row.id)) for row in rows], cursor)


def end_subscription(tx: Tx, id: int) -> None:
    """The subscriber is told. Nothing keeps it from subscribing again."""
    if not tx.row(select(_s.id).filter_by(id=id)):
        raise NotFound(f"there is no subscription {id}")
    deny(tx, _s.id == id, "the hub's operator ended the subscription")


def _last_pushes(tx: Tx, ids: Sequence[int]) -> dict[int, Row]:
    newest = filter(None, tx.column(select(_LAST_PUSH).select_from(subscriptions).where(one_of(_s.id, ids))))
    return {push.subscription_id: push for push in tx.rows(select(deliveries).where(one_of(_d.id, newest)))}


def _described(tree: Tree, row: Row, push: Row | None) -> Subscription:
    return {
        "id": str(row.id),
        "topic": shown_url(row.topic),
        "callback": shown_url(row.callback),
        "entity": None if row.format == RELAYED else tree.key_of(row.feed_id),
        "format": row.format,
        "signed": bool(row.secret),
        "state": "active" if row.expires_at > tree.tx.now else "expired",
        "expires": rfc3339(row.expires_at),
        "last_push": {"state": push.state, "reason": push.reason, "updated": rfc3339(push.updated_at)}
        if push
        else None,
    }
