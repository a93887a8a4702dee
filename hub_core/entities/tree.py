"""Entities with their ancestors, loaded as they are needed."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import CTE, ColumnElement, Select, select

from hub_core.db.counters import Counters
from hub_core.db.json_rows import as_numbers, numbers_in
from hub_core.db.one_of import one_of, seek_each
from hub_core.db.schema import MAX_ID
from hub_core.db.transaction import Tx
from hub_core.entities.tables import IS_ALIVE, entities, former_keys
from hub_core.errors import NotFound, Renamed
from hub_core.fields import USER_PREFIX
from hub_core.text import without_addresses

MAX_ANCESTORS = 32

Visibility = Literal["public", "private"]
Exposure = Literal["title", "truncated", "kind", "none"]
Deletion = Literal["erase", "keep"]
"""What becomes of the events."""


@dataclass(slots=True)
class Entity:
    id: int
    key: str
    """Empty once the entity is deleted."""
    title: str | None
    url: str | None
    parent_id: int | None
    visibility: Visibility | None
    exposure: Exposure | None
    holder_id: int | None
    created_at: float
    brand: str | None = None
    """Its own fields, as `hub_core.brands` stores them."""
    last_key: str | None = None
    """Set if it was deleted while its events stay."""
    deleting: Deletion | None = None
    """Ask `Tree.deletion_of`, which also looks above."""

    @property
    def kind(self) -> str:
        return (self.key or self.last_key or "").partition("/")[0]

    @property
    def name(self) -> str:
        return self.key.partition("/")[2]

    @property
    def label(self) -> str:
        return self.title or self.key or self.last_key or ""

    @property
    def public_label(self) -> str:
        """A user's key or title may be their address."""
        return without_addresses(self.label) if self.is_user else self.label

    @property
    def is_user(self) -> bool:
        return self.key.startswith(USER_PREFIX)

    @property
    def stands_alone(self) -> bool:
        """Nothing says who may read it, so the members of its events' listed receivers may read those."""
        return self.parent_id is None and self.visibility is None

    def unless_renamed(self, key: str) -> "Entity":
        """Whoever uses a former key may mean something new by it, and must not get this entity instead."""
        if key != self.key:
            raise Renamed(key, self.key)
        return self


def _with_ancestors(start: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    found = select(entities).where(start).cte(recursive=True)
    return select(found.union(select(entities).join(found, seek_each(entities.c.id, found.c.parent_id))))


_MOST_KEPT = 5000
_BY_ID = _with_ancestors(one_of(entities.c.id, "ids"))
_BY_KEY = _with_ancestors(one_of(entities.c.key, "keys"))
_FORMER = select(former_keys).where(one_of(former_keys.c.key, "keys"))


class Tree:
    def __init__(self, tx: Tx) -> None:
        self.tx = tx
        self.by_id: dict[int, Entity] = {}
        self._by_key: dict[str, Entity] = {}
        self._missing: set[str] = set()
        self._being_deleted: set[int] = set()

    def load(self, ids: Iterable[int]) -> None:
        if missing := {id for id in ids if id not in self.by_id}:
            self._read(_BY_ID, ids=missing)

    def load_keys(self, keys: Iterable[str]) -> None:
        if unknown := {key for key in keys if key not in self._by_key} - self._missing:
            self._read(_BY_KEY, keys=unknown)
        if unknown := {key for key in unknown if key not in self._by_key}:
            renamed = self.tx.rows(_FORMER, keys=unknown)
            self.load(id for _, id in renamed)
            self._by_key.update({key: self.by_id[id] for key, id in renamed})
            self._missing |= unknown

    def forget_missing(self) -> None:
        """Another write may create them, which advances nothing that `kept_tree` looks at."""
        self._missing.clear()

    def __getitem__(self, id: int) -> Entity:
        """An id may outlast the row of its deleted entity, as among the receivers of another's event."""
        if id not in self.by_id:
            self.load([id])
            self.by_id.setdefault(id, Entity(id, "", None, None, None, "private", "none", None, 0))
        return self.by_id[id]

    def find(self, key: str) -> Entity | None:
        """A former key is refused. The refusal names the new key, so for a reader, `follow` and check access first."""
        entity = self.follow(key)
        return None if entity is None or self.deletion_of(entity.id) else entity.unless_renamed(key)

    def follow(self, key: str) -> Entity | None:
        """The entity that has, or once had, this key. Unlike `find`, it also gives one that is being deleted."""
        if key not in self._by_key and key not in self._missing:
            self.load_keys([key])
        return self._by_key.get(key)

    def require(self, key: str) -> Entity:
        if entity := self.find(key):
            return entity
        raise NotFound(f"there is no {key}")

    def current_key(self, key: str) -> str:
        return entity.key if (entity := self.follow(key)) else key

    def lineage(self, id: int) -> list[Entity]:
        """The entity, its parent, and so on to the root."""
        lineage = [self[id]]
        while (parent_id := lineage[-1].parent_id) is not None:
            lineage.append(self[parent_id])
        return lineage

    @property
    def has_deletions(self) -> bool:
        """Whether any entity that it has loaded is being deleted."""
        return bool(self._being_deleted)

    def deletion_of(self, id: int) -> Deletion | None:
        """How a deletion that is under way will end it. A user is erased in any case, with all that is below them."""
        entity = self[id]
        if not (self._being_deleted and (entity.key or entity.last_key)):
            return None
        found, has_met_user = None, False
        for each in self.lineage(id):
            has_met_user |= each.is_user
            if each.deleting == "erase" or (each.deleting and has_met_user):
                return "erase"
            found = found or each.deleting
        return found

    def is_being_erased(self, id: int) -> bool:
        return self.deletion_of(id) == "erase"

    def existing(self, ids: Collection[int]) -> list[Entity]:
        """Those of the entities that are not deleted or being deleted, in the order given."""
        self.load(ids)
        alive = [entity for id in ids if (entity := self.by_id.get(id)) and entity.key]
        return [entity for entity in alive if not self.deletion_of(entity.id)] if self._being_deleted else alive

    def key_of(self, id: int | None) -> str | None:
        return self[id].key or None if id else None

    def add(self, entity: Entity) -> None:
        self.by_id[entity.id] = self._by_key[entity.key] = entity
        if entity.deleting:
            self._being_deleted.add(entity.id)

    def _read(self, query: Select[*tuple[Any, ...]], **parameters: Any) -> None:
        for id, key, *rest in self.tx.rows(query, **parameters):
            if id not in self.by_id:
                self.add(Entity(id, key or "", *rest))


class RecordingTree(Tree):
    """Records which entities are asked of it. All that it loads, it shares with another tree."""

    def __init__(self, shared: Tree) -> None:
        vars(self).update(vars(shared))
        self.asked: set[int] = set()

    def __getitem__(self, id: int) -> Entity:
        self.asked.add(id)
        return self.by_id.get(id) or super().__getitem__(id)


@contextmanager
def kept_tree(tx: Tx, now: Counters) -> Iterator[Tree]:
    """For a frequent write: it has what earlier ones loaded. Any change to an entity advances `access`."""
    as_of, tree = tx.kept.pop("tree", (None, None))
    if as_of != now.access or len(tree.by_id) > _MOST_KEPT:
        tree = Tree(tx)
    tree.tx = tx
    yield tree
    tree.forget_missing()
    tx.kept["tree"] = now.access, tree


def id_of_user(tx: Tx, user: str) -> int:
    return Tree(tx).require(USER_PREFIX + user).id


def descendants(tx: Tx, id: int, which: ColumnElement[bool] = IS_ALIVE, most: int = MAX_ID) -> list[list[int]]:
    """The ids below an entity, one list for each level. It stops once it has found the `most`."""
    children = select(entities.c.id).where(one_of(entities.c.parent_id, "parents"), which)
    levels = [[id]]
    while most and (level := numbers_in(tx.scalar(as_numbers(children.limit(most)), parents=levels[-1]))):
        levels.append(level)
        most -= len(level)
    return levels[1:]


_e = entities.c


def subtree(is_root: ColumnElement[bool], *may_enter: ColumnElement[bool]) -> CTE:
    """Has the column `id`. The conditions are on `entities`, and what fails `may_enter` takes its branch with it."""
    found = select(_e.id).where(is_root).cte(recursive=True)
    return found.union(select(_e.id).join(found, _e.parent_id == found.c.id).where(_e.key.is_not(None), *may_enter))
