"""A source as its type sees it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from hub.sources.tables import sources
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.tables import entities
from hub_core.errors import NotFound

Settings = dict[str, Any]

_c = sources.c
SOURCES = select(
    _c.id, _c.type, _c.entity_id, entities.c.key, _c.every, _c.paused, _c.failures, _c.settings, _c.memory
).join_from(sources, entities, entities.c.id == _c.entity_id)
_THESE = SOURCES.where(one_of(_c.id, "ids"))


@dataclass(frozen=True, slots=True)
class Source:
    id: int
    type: str
    entity_id: int
    entity: str
    """The key that its events are sent from."""
    every: float | None
    paused: bool
    failures: int
    settings: Settings = field(repr=False)
    memory: dict[str, Any] = field(repr=False)


def find_sources(tx: Tx, ids: Collection[int]) -> dict[int, Source]:
    return {row.id: Source(*row) for row in tx.rows(_THESE, ids=ids)}


def find_source(tx: Tx, id: int) -> Source | None:
    return find_sources(tx, [id]).get(id)


def replace_memory(tx: Tx, id: int, memory: dict[str, Any]) -> None:
    tx.execute(sources.update().filter_by(id=id).values(memory=memory))


def require_source(tx: Tx, id: int, type: str | None = None) -> Source:
    source = find_source(tx, id)
    if source is None or type not in (None, source.type):
        raise NotFound(f"there is no source {id}")
    return source
