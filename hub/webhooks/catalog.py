"""Adding, describing, changing and deleting webhooks."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, with_config
from sqlalchemy import func, select
from typing_extensions import TypedDict

from hub.webhooks.call_queue import require_webhook, restart_waiting
from hub.webhooks.signing_secrets import MAX_FORMER_SECRETS, new_secret, overlapping
from hub.webhooks.tables import webhooks
from hub_core.clock import rfc3339
from hub_core.db.counters import advance, read_counters
from hub_core.db.deletion import delete_rows
from hub_core.db.transaction import Row, Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.editor import ensure_entities
from hub_core.entities.tree import Tree
from hub_core.errors import Conflict
from hub_core.fields import EXACT, EntityKey, Key, Moment, Name, Shown, Url, Word
from hub_core.http_client.client import origin_of
from hub_core.http_client.urls import check_target
from hub_core.outbox.deliveries import deliveries
from hub_core.paging import Listing, Window, fetch_page
from hub_core.settings import Network

MAX_WEBHOOKS = 1000
_WITH_ERROR = select(webhooks, deliveries.c.last_response).outerjoin_from(
    webhooks, deliveries, deliveries.c.id == webhooks.c.failed_call_id
)
WebhookState = Literal["active", "failing", "paused", "gone"]


class _Options(TypedDict, total=False):
    entity: Key | None
    update_types: Annotated[list[Word], Field(min_length=1, max_length=100)] | None
    description: Name | None
    paused: bool


@with_config(EXACT)
class NewWebhook(_Options):
    url: Url


@with_config(EXACT)
class WebhookChange(_Options):
    url: NotRequired[Url]


class Webhook(TypedDict):
    id: str
    url: str
    description: str | None
    entity: EntityKey | None
    update_types: list[str] | None
    paused: bool
    state: Annotated[
        WebhookState,
        Shown(description="`failing` until a call succeeds again. `gone` is paused by an answer of 410."),
    ]
    last_error: Annotated[str | None, Shown(description="How the last attempt ended, if it failed.")]
    overlap_until: Annotated[Moment | None, Shown(description="Until when a former secret signs too.")]
    created: Moment


class WebhookWithSecret(Webhook):
    secret: str


def create_webhook(tx: Tx, allowed: Sequence[Network], fields: NewWebhook) -> WebhookWithSecret:
    if tx.scalar(select(func.count()).select_from(webhooks)) >= MAX_WEBHOOKS:
        raise Conflict(f"there may be at most {MAX_WEBHOOKS} webhooks")
    secret = new_secret()
    start = {"secret": secret, "former_secrets": [], "after_seq": read_counters(tx).sequence, "created_at": tx.now}
    row = {"paused": False, **start, **_columns(tx, allowed, fields)}
    id = tx.scalar(webhooks.insert().values(row).returning(webhooks.c.id))
    return {**describe_webhook(tx, id), "secret": secret}


def change_webhook(tx: Tx, allowed: Sequence[Network], id: int, fields: WebhookChange) -> Webhook:
    before = require_webhook(tx, id)
    if columns := _columns(tx, allowed, fields):
        tx.execute(webhooks.update().filter_by(id=id).values(columns))
    moved = webhooks.update().where(webhooks.c.id == id, webhooks.c.url != before.url)
    tx.execute(moved.values(not_before=None, failed_call_id=None, is_gone=False))
    after = require_webhook(tx, id)
    if (after.url, after.paused) != (before.url, before.paused):
        restart_waiting(tx, after)
    return describe_webhook(tx, id)


def rotate_secret(tx: Tx, id: int, overlap: float) -> WebhookWithSecret:
    """No earlier secret outlasts the overlap, so one of zero shuts out whoever knew any of them."""
    webhook, secret, end = require_webhook(tx, id), new_secret(), tx.now + overlap
    former = [(webhook.secret, end), *((old, min(until, end)) for old, until in overlapping(webhook, tx.now))]
    kept = former[:MAX_FORMER_SECRETS] if overlap else []
    tx.execute(webhooks.update().filter_by(id=id).values(secret=secret, former_secrets=kept))
    advance(tx, "audience")
    return {**describe_webhook(tx, id), "secret": secret}


def delete_webhook(tx: Tx, id: int) -> None:
    delete_rows(tx, webhooks, [require_webhook(tx, id).id])


def describe_webhook(tx: Tx, id: int) -> Webhook:
    [row] = tx.rows(_WITH_ERROR.where(webhooks.c.id == require_webhook(tx, id).id))
    return _described(Tree(tx), row)


def list_webhooks(tx: Tx, window: Window) -> Listing[Webhook]:
    rows, cursor = fetch_page(tx, _WITH_ERROR.where(is_staying(tx, webhooks.c.entity_id)), webhooks.c.id, window)
    tree = Tree(tx)
    tree.load(row.entity_id for row in rows if row.entity_id)
    return Listing([_described(tree, row) for row in rows], cursor)


def _columns(tx: Tx, allowed: Sequence[Network], fields: NewWebhook | WebhookChange) -> dict[str, Any]:
    columns: dict[str, Any] = dict(fields)
    if "url" in columns:
        columns["url"], url = check_target(columns["url"], allowed, "STARFEED_ALLOW_NETWORKS", "url")
        has_login = "@" in url.raw_authority
        columns |= {"origin": origin_of(url), "destination": str(url.with_user(None)) if has_login else columns["url"]}
    if columns.get("paused") is False:
        columns["is_gone"] = False
    if "entity" in columns:
        key = columns.pop("entity")
        columns["entity_id"] = key and ensure_entities(tx, key)[0].id
    return columns


def _described(tree: Tree, webhook: Row) -> Webhook:
    former = overlapping(webhook, tree.tx.now)
    return {
        "id": str(webhook.id),
        "url": webhook.destination,
        "description": webhook.description,
        "entity": tree.key_of(webhook.entity_id),
        "update_types": webhook.update_types,
        "paused": webhook.paused,
        "state": _state_of(webhook),
        "last_error": webhook.last_response,
        "overlap_until": rfc3339(former[0][1]) if former else None,
        "created": rfc3339(webhook.created_at),
    }


def _state_of(webhook: Row) -> WebhookState:
    if webhook.paused:
        return "gone" if webhook.is_gone else "paused"
    return "failing" if webhook.failed_call_id else "active"
