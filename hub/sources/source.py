"""A source as its type sees it."""

from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import bindparam, select

from hub.sources.tables import sources
from hub_core.db.transaction import Tx
from hub_core.entities.tables import entities
from hub_core.errors import NotFound

Settings = dict[str, Any]

_c = sources.c
SOURCES = select(
    _c.id, _c.type, _c.entity_id, entities.c.key, _c.every, _c.paused, _c.failures, _c.settings, _c.memory
).join_from(sources, entities, entities.c.id == _c.entity_id)
_ONE = SOURCES.where(_c.id == bindparam("id"))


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


def find_source(tx: Tx, id: int) -> Source | None:
    row = tx.row(_ONE, id=id)
    return Source(*row) if row else None


def replace_memory(tx: Tx, id: int, memory: dict[str, Any]) -> None:
    tx.execute(sources.update().filter_by(id=id).values(memory=memory))


def require_source(tx: Tx, id: int, type: str | None = None) -> Source:
    source = find_source(tx, id)
    if source is None or type not in (None, source.type):
        raise NotFound(f"there is no source {id}")
    return source
