"""API keys. The database holds only their hashes, and enough of their beginnings to tell them apart."""

import hashlib
import secrets
from typing import Annotated, Literal, NamedTuple

from sqlalchemy import Column, Index, Table, Text, select
from typing_extensions import TypedDict

from hub_core.clock import rfc3339
from hub_core.data_folder import new_private_file
from hub_core.db.counters import Counters, advance
from hub_core.db.database import Database
from hub_core.db.deletion import Going, deletion_hook
from hub_core.db.one_of import one_of
from hub_core.db.ownership import deleted_with
from hub_core.db.schema import Id, Instant, metadata
from hub_core.db.transaction import Row, Tx
from hub_core.db.watch import Watch
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.changed_entities import note_changed
from hub_core.entities.editor import ensure_entities
from hub_core.entities.tables import entities
from hub_core.errors import CannotStart, Invalid, NotFound, within
from hub_core.fields import USER_PREFIX, EntityKey, Moment, Shown
from hub_core.paging import Listing, Window, fetch_page
from hub_core.settings import Settings

Scope = Literal["admin", "publish", "links", "metrics", "bounces"]
# "sf_" and six characters, which leaves 220 bits unknown.
_PREFIX = 9

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("scope", Text, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("prefix", Text),
    Column("created_at", Instant, nullable=False),
    Column("entity_id", Id, info=deleted_with("entities", hook="revoke_keys")),
    Index("api_keys_by_entity", "entity_id"),
    sqlite_autoincrement=True,
)
_DESCRIBED = select(api_keys, entities.c.key.label("entity")).outerjoin_from(
    api_keys, entities, entities.c.id == api_keys.c.entity_id
)


class Grant(NamedTuple):
    """What a key may do."""

    scope: Scope
    entity_id: int | None = None
    """The entity that a publish key is limited to."""


_ADMIN = Grant("admin")


class _Named(TypedDict):
    id: str
    name: str
    scope: Scope
    entity: Annotated[EntityKey | None, Shown(description="The entity that a publish key is limited to.")]
    prefix: Annotated[str | None, Shown(description="How the key begins. Null for a key from before that was kept.")]


class ApiKey(_Named):
    created: Moment


class NewApiKey(_Named):
    key: str


def _new_key() -> str:
    return "sf_" + secrets.token_urlsafe(32)


def key_digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def first_admin_key(settings: Settings) -> str:
    if settings.api_key:
        return settings.api_key
    path = settings.key_file
    try:
        if not path.exists():
            with new_private_file(path) as draft:
                draft.write_text(_new_key() + "\n")
        key = path.read_text().strip()
    except OSError as error:
        raise CannotStart(f"STARFEED_DATA_DIR: {error}") from None
    if not key:
        raise CannotStart(f"STARFEED_API_KEY: it is not set, and {path} is empty; delete that file for a new key")
    return key


def create_key(tx: Tx, name: str, scope: Scope, entity: str | None = None) -> NewApiKey:
    key = _new_key()
    row = {"name": name, "scope": scope, "digest": key_digest(key), "prefix": key[:_PREFIX], "created_at": tx.now}
    with within("entity"):
        row["entity_id"] = _entity_of_key(tx, scope, entity) if entity else None
    note_changed(tx)
    return {**describe_key(tx, tx.scalar(api_keys.insert().values(row).returning(api_keys.c.id))), "key": key}


def _entity_of_key(tx: Tx, scope: Scope, entity: str) -> int:
    if scope != "publish":
        raise Invalid("is only for a publish key")
    if entity.startswith(USER_PREFIX):
        raise Invalid("must not be a user")
    return ensure_entities(tx, entity)[0].id


def revoke_key(tx: Tx, id: int) -> None:
    describe_key(tx, id)
    tx.execute(api_keys.delete().filter_by(id=id))
    advance(tx, "access")


@deletion_hook
def revoke_keys(tx: Tx, going: Going) -> None:
    if tx.row(select(api_keys.c.id).where(one_of(api_keys.c.entity_id, going[entities]))):
        advance(tx, "access")


def list_keys(tx: Tx, window: Window) -> Listing[ApiKey]:
    rows, cursor = fetch_page(tx, _DESCRIBED.where(is_staying(tx, api_keys.c.entity_id)), api_keys.c.id, window)
    return Listing([{**_named(row), "created": rfc3339(row.created_at)} for row in rows], cursor)


def describe_key(tx: Tx, id: int) -> _Named:
    if row := tx.row(_DESCRIBED.where(api_keys.c.id == id)):
        return _named(row)
    raise NotFound(f"there is no key {id}")


def _named(row: Row) -> _Named:
    return {"id": str(row.id), "name": row.name, "scope": row.scope, "entity": row.entity, "prefix": row.prefix}


class Keyring:
    """Tells what a key may do from memory.

    Whatever ends a key advances `access` without saying what it touched. A new key is looked for when it is first used.
    """

    def __init__(self, database: Database, watch: Watch, admin_key: str) -> None:
        self._database = database
        self._watch = watch
        self._admin_digest = key_digest(admin_key)
        self._grants: dict[str, Grant] = {}
        self._as_of: Counters | None = None

    async def scope_of(self, key: str) -> Scope | None:
        return await self.scope_of_digest(key_digest(key))

    async def scope_of_digest(self, digest: str) -> Scope | None:
        grant = await self.grant_of_digest(digest)
        return grant.scope if grant else None

    async def grant_of_digest(self, digest: str) -> Grant | None:
        if digest == self._admin_digest:
            return _ADMIN
        now, then = await self._watch.current(), self._as_of
        if not then or then.unscoped < now.unscoped or (then.access < now.access and digest not in self._grants):
            rows = await self._database.read(Tx.rows, select(api_keys))
            if not self._as_of or self._as_of.access < now.access:
                self._grants, self._as_of = {row.digest: Grant(row.scope, row.entity_id) for row in rows}, now
        return self._grants.get(digest)
