"""Creates and changes entities, many in a few statements."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from pydantic import with_config
from sqlalchemy import bindparam
from typing_extensions import TypedDict

from hub_core.brands import BrandFields, as_stored
from hub_core.db.counters import advance, read_counters
from hub_core.db.transaction import Tx
from hub_core.entities.access_changes import affected_by, note_access_changed, placement_of
from hub_core.entities.being_deleted import refuse_being_deleted
from hub_core.entities.changed_entities import note_changed
from hub_core.entities.tables import entities, users
from hub_core.entities.tree import MAX_ANCESTORS, Entity, Exposure, Tree, Visibility, descendants
from hub_core.errors import Forbidden, Invalid, within
from hub_core.fields import EXACT, Key, Title, Url
from hub_core.scheduler.moves import note_moves

_LINKS = ("parent", "holder")
_ACCESS_FIELDS = ("parent", "visibility", "exposure")
_GUARDED_FIELDS = (*_ACCESS_FIELDS, "holder")
_FIELDS = ("title", "url", "brand", *_GUARDED_FIELDS)
_UPDATE = entities.update().where(entities.c.id == bindparam("entity"))


@with_config(EXACT)
class EntityFields(TypedDict, total=False):
    title: Title | None
    url: Url | None
    parent: Key | None
    visibility: Visibility | None
    exposure: Exposure | None
    holder: Key | None
    brand: BrandFields | None


def keys_named_in(fields: EntityFields) -> Iterator[str]:
    return filter(None, (fields.get("parent"), fields.get("holder")))


class Editor:
    """Keeps changes in memory until `save`. `keys` are loaded ahead, in one query."""

    def __init__(self, tx: Tx, keys: Iterable[str], tree: Tree | None = None, last_id: int | None = None) -> None:
        self.tx = tx
        self.tree = tree or Tree(tx)
        self.tree.load_keys(keys)
        self._last_id = last_id
        self._new: dict[int, Entity] = {}
        self._are_new_bare = True
        self._changed: dict[int, Entity] = {}
        self._new_parents: set[int] = set()
        self._moved: set[int] = set()
        self._with_new_access: set[int] = set()

    @property
    def last_id(self) -> int:
        if self._last_id is None:
            self._last_id = read_counters(self.tx).entity
        return self._last_id

    def ensure(self, key: str) -> Entity:
        entity = self.tree.find(key)
        if entity is None:
            if self.tree.has_deletions:
                refuse_being_deleted(self.tree, [key])
            self._last_id = self.last_id + 1
            entity = Entity(self._last_id, key, None, None, None, None, None, None, self.tx.now)
            self.tree.add(entity)
            self._new[entity.id] = entity
        return entity

    def follow_or_create(self, key: str) -> Entity:
        return self.tree.follow(key) or self.ensure(key)

    def would_change(self, entity: Entity, fields: EntityFields) -> EntityFields:
        """The fields that differ from the entity's. Its own parent or holder, under a former key, does not."""
        changes = {}
        value: Any
        for name, value in fields.items():
            if name in _LINKS:
                linked = getattr(entity, f"{name}_id")
                if (linked and self.tree[linked].key) != (value and self.tree.current_key(value)):
                    changes[name] = value
            elif name in _FIELDS and getattr(entity, name) != (as_stored(value) if name == "brand" else value):
                changes[name] = value
        return cast(EntityFields, changes)

    def update(self, entity: Entity, fields: EntityFields, *, guard_access: bool = False) -> None:
        value: Any
        for name, value in fields.items():
            if name not in _FIELDS:
                continue
            attribute = name
            if name in _LINKS:
                with within(name):
                    attribute, value = f"{name}_id", value and self.ensure(value).id
            elif name == "brand":
                value = as_stored(value)
            if getattr(entity, attribute) == value:
                continue
            if guard_access and name in _GUARDED_FIELDS:
                raise Forbidden(f"a publish key cannot change this for {entity.key}, which already exists", name)
            if name == "parent" and value:
                self._check_parent(entity, value)
                self._new_parents.add(value)
                if entity.id not in self._new:
                    self._moved.add(entity.id)
            if name in _ACCESS_FIELDS and (entity.id not in self._new or self._moved):
                # An entity that is not new may have been put below a new one.
                before = placement_of(self.tree.lineage(entity.id))
                setattr(entity, attribute, value)
                self._with_new_access |= affected_by(before, placement_of(self.tree.lineage(entity.id)))
            else:
                setattr(entity, attribute, value)
            if entity.id in self._new:
                self._are_new_bare = False
            else:
                self._changed[entity.id] = entity

    def save(self) -> None:
        if self._new:
            new = self._new.values()
            rows = [{"id": entity.id, "key": entity.key, "created_at": entity.created_at} for entity in new]
            if not self._are_new_bare:
                rows = [row | _row(entity) for row, entity in zip(rows, new, strict=True)]
            self.tx.insert(entities, rows)
            self.tx.insert(users, [{"id": entity.id} for entity in new if entity.is_user])
            advance(self.tx, "entity", len(new))
        if self._changed:
            self.tx.execute_many(_UPDATE, [{"entity": id, **_row(entity)} for id, entity in self._changed.items()])
            note_changed(self.tx, self._changed)
            if self._with_new_access:
                note_access_changed(self.tx, self._with_new_access)
        if self._moved:
            note_moves(self.tx, self._moved)
            self._moved.clear()
        self._new, self._changed, self._new_parents, self._with_new_access = {}, {}, set(), set()

    def _check_parent(self, entity: Entity, parent_id: int) -> None:
        ancestors = self.tree.lineage(parent_id)
        if any(ancestor is entity for ancestor in ancestors):
            raise Invalid(f"{ancestors[0].key} as the parent of {entity.key} would make a cycle", "parent")
        levels_below = 0
        if entity.id not in self._new or entity.id in self._new_parents:
            self.save()
            levels_below = len(descendants(self.tx, entity.id))
        if len(ancestors) + levels_below > MAX_ANCESTORS:
            raise Invalid(f"would make more than {MAX_ANCESTORS} levels of parents", "parent")


def _row(entity: Entity) -> dict[str, Any]:
    return {
        "title": entity.title,
        "url": entity.url,
        "parent_id": entity.parent_id,
        "visibility": entity.visibility,
        "exposure": entity.exposure,
        "holder_id": entity.holder_id,
        "brand": entity.brand,
    }


def ensure_entities(tx: Tx, *keys: str) -> list[Entity]:
    editor = Editor(tx, keys)
    found = [editor.ensure(key) for key in keys]
    editor.save()
    return found
