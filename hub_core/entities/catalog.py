"""Entities as requests name them: finding, describing, saving and renaming."""

from collections.abc import Collection, Sequence

from sqlalchemy import select
from typing_extensions import TypedDict

from hub_core.brands import BrandFields, stored_fields
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import refuse_being_deleted
from hub_core.entities.changed_entities import note_changed
from hub_core.entities.editor import Editor, EntityFields, keys_named_in
from hub_core.entities.tables import entities, former_keys, users
from hub_core.entities.tree import Entity, Exposure, Tree, Visibility
from hub_core.errors import Conflict, Invalid, NotFound, in_row, within
from hub_core.fields import USER_PREFIX, EntityKey, Moment


class EntityJson(TypedDict):
    key: EntityKey
    title: str | None
    url: str | None
    parent: EntityKey | None
    visibility: Visibility | None
    exposure: Exposure | None
    holder: EntityKey | None
    brand: BrandFields | None
    created: Moment


def describe_entity(tx: Tx, key: str) -> EntityJson:
    """Follows a former key, which is how a caller learns the new one."""
    tree = Tree(tx)
    return entity_json(tree, tree.require(tree.current_key(key)))


def entity_json(tree: Tree, entity: Entity) -> EntityJson:
    return {
        "key": entity.key,
        "title": entity.title,
        "url": entity.url,
        "parent": tree.key_of(entity.parent_id),
        "visibility": entity.visibility,
        "exposure": entity.exposure,
        "holder": tree.key_of(entity.holder_id),
        "brand": stored_fields(entity.brand),
        "created": rfc3339(entity.created_at),
    }


def save_entity(tx: Tx, key: str, fields: EntityFields) -> EntityJson:
    editor = Editor(tx, [key, *keys_named_in(fields)])
    editor.update(editor.ensure(key), fields)
    editor.save()
    return describe_entity(tx, key)


def save_entities(tx: Tx, batch: Sequence[tuple[str, EntityFields]]) -> None:
    editor = Editor(tx, [named for key, fields in batch for named in (key, *keys_named_in(fields))])
    for index, (key, fields) in enumerate(batch):
        with in_row(index):
            editor.update(editor.ensure(key), fields)
    editor.save()


def rename_entity(tx: Tx, old_key: str, new_key: str) -> None:
    tree = Tree(tx)
    with within("from"):
        entity = tree.require(old_key)
    is_going_back = new_key != old_key and tree.follow(new_key) is entity
    with within("to"):
        refuse_being_deleted(tree, [new_key])
        if not is_going_back and tree.find(new_key):
            raise Conflict(f"{new_key} exists")
    if entity.is_user != new_key.startswith(USER_PREFIX):
        raise Invalid("a user cannot become another kind of entity, nor the reverse", "to")
    tx.execute(former_keys.delete().where(former_keys.c.key == new_key))
    tx.execute(former_keys.insert().values(key=entity.key, entity_id=entity.id))
    tx.execute(entities.update().where(entities.c.id == entity.id).values(key=new_key))
    note_changed(tx, [entity.id])
    if entity.is_user:
        note_changed(tx, [entity.id], "name")


def drop_former_key(tx: Tx, key: str) -> int:
    """Answers the entity that it led to."""
    id: int | None = tx.scalar(former_keys.delete().filter_by(key=key).returning(former_keys.c.entity_id))
    if id is None:
        raise NotFound(f"{key} is not a former key")
    note_changed(tx, [id])
    return id


def require_user(tree: Tree, name: str, field: str) -> Entity:
    if user := tree.find(USER_PREFIX + name):
        return user
    raise Invalid(f"there is no user {name}", field)


def require_users(tree: Tree, names: Sequence[str], field: str) -> list[int]:
    tree.load_keys(USER_PREFIX + name for name in names)
    return [require_user(tree, name, f"{field}[{index}]").id for index, name in enumerate(names)]


def addresses_of(tx: Tx, user_ids: Collection[int]) -> list[str]:
    return list(tx.column(select(users.c.email).where(one_of(users.c.id, user_ids), users.c.email.is_not(None))))
