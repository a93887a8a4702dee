"""Which brand an entity has, and which one a reader gets in mail about it."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from hub_core.access import Readers, entity_readers
from hub_core.auth.signing import Signer
from hub_core.brands import NO_BRAND, Brand, BrandFields, stored_fields
from hub_core.db.transaction import Tx
from hub_core.entities.tables import entities
from hub_core.entities.tree import Tree

_ANYONE = Readers(public=True)
_BRANDED = entities.select().with_only_columns(entities.c.id).where(entities.c.brand.is_not(None))


class Branding(NamedTuple):
    """The brands of an entity and of those above it, each with who may know it."""

    choices: tuple[tuple[Readers, Brand], ...] = ()

    def seen_by(self, user_id: int, member_of: Set[int]) -> Brand:
        """`member_of` must cover the `gates`."""
        for readers, brand in self.choices:
            if readers.admit(user_id, member_of):
                return brand
        return NO_BRAND

    def gates(self) -> Iterator[int]:
        return (id for readers, _ in self.choices for id in readers.members_of)


UNBRANDED = Branding()


def brand_of(tree: Tree, entity_id: int) -> Brand:
    branded = [entity for entity in tree.lineage(entity_id) if entity.brand]
    if not branded:
        return NO_BRAND
    fields = {name: value for each in reversed(branded) for name, value in (stored_fields(each.brand) or {}).items()}
    return Brand._make([branded[0].id, *map(fields.get, BrandFields.__annotations__)])


def branding_of(tree: Tree, entity_id: int) -> Branding:
    """Mail can reach an outsider, as an invitation does. Only what was made private keeps its brand from them."""
    choices = []
    for entity in tree.lineage(entity_id):
        if not (brand := brand_of(tree, entity.id)).id:
            break
        readers = entity_readers(tree, entity.id)
        is_private = not readers.public and all(tree[id].visibility == "private" for id in readers.members_of[-1:])
        choices.append((readers if is_private else _ANYONE, brand))
        if not is_private:
            break
    return Branding(tuple(choices)) if choices else UNBRANDED


def all_brands(tx: Tx) -> dict[str, Brand]:
    """By the key of the entity that sets it."""
    tree = Tree(tx)
    return {entity.key: brand_of(tree, entity.id) for entity in tree.existing(sorted(tx.column(_BRANDED)))}


def brand_token(signer: Signer, brand_id: int) -> str:
    """Makes a page show the brand. It is signed, or anyone could look at each brand in turn."""
    return signer.sign("brand", brand_id)


def brand_by_token(tx: Tx, signer: Signer, token: str) -> Brand:
    [brand_id] = signer.verify("brand", token) or [0]
    return brand_by_id(Tree(tx), brand_id)


def brand_by_id(tree: Tree, brand_id: int) -> Brand:
    """`NO_BRAND` once its entity no longer sets one, since whoever knew that brand may not know the one above."""
    return brand_of(tree, brand_id) if brand_id and tree[brand_id].brand else NO_BRAND
