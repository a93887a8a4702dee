"""Operators' templates, and which of them applies."""

from collections.abc import Collection, Iterable, Mapping
from itertools import product
from typing import NamedTuple

from sqlalchemy import JSON, Column, Index, Table, Text, UniqueConstraint, select

from hub_core.db.one_of import one_of
from hub_core.db.ownership import deleted_with
from hub_core.db.schema import Id, Instant, metadata
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree

EVERYWHERE = 0
templates = Table(
    "templates",
    metadata,
    Column("id", Id, primary_key=True),
    Column("entity_id", Id, nullable=False, info=deleted_with("entities")),
    # The type `event.commented` is the kind `event` and the variant `commented`. A bare kind has the variant "".
    Column("kind", Text, nullable=False),
    Column("variant", Text, nullable=False),
    # "" is for readers whose language has no template of its own.
    Column("locale", Text, nullable=False, server_default=""),
    Column("parts", JSON, nullable=False),
    Column("updated_at", Instant, nullable=False),
    UniqueConstraint("kind", "entity_id", "variant", "locale"),
    Index("templates_by_entity", "entity_id"),
    sqlite_autoincrement=True,
)
_c = templates.c
_ANY = select(_c.id).where(one_of(_c.kind, "kinds")).limit(1)
_NEAR = select(_c.kind, _c.variant, _c.locale, _c.entity_id, _c.parts).where(
    one_of(_c.kind, "kinds"), one_of(_c.entity_id, "entities")
)


class TemplateQuery(NamedTuple):
    kind: str
    variant: str
    entity_ids: tuple[int, ...]
    """Each is searched up to its root before the next."""
    variant_first: bool = False
    """The variant's own template wins over the kind's, however far up it is."""
    locales: tuple[str, ...] = ()
    """The reader's, best first."""


class CustomTemplate(NamedTuple):
    type: str
    entity: str | None
    parts: dict[str, str]
    is_general: bool
    """It is the kind's, and not a variant's."""
    locale: str | None = None


def type_name(kind: str, variant: str) -> str:
    return f"{kind}.{variant}" if variant else kind


def has_templates(tx: Tx, kinds: Iterable[str]) -> bool:
    return tx.row(_ANY, kinds=kinds) is not None


def choose_templates(
    tx: Tx, queries: Collection[TemplateQuery], drafts: Mapping[tuple[str, str, str, int], dict[str, str]] | None = None
) -> dict[TemplateQuery, CustomTemplate]:
    """The nearest entity decides, and there the variant's own template comes before the kind's.

    Of each, the reader's language comes first. `drafts` are taken as saved, by kind, variant, locale and entity.
    """
    tree = Tree(tx)
    tree.load({id for query in queries for id in query.entity_ids})
    rows = tx.rows(_NEAR, kinds={query.kind for query in queries}, entities=[EVERYWHERE, *tree.by_id])
    stored = {(kind, variant, locale, id): parts for kind, variant, locale, id, parts in rows} | dict(drafts or {})
    chosen = {}
    for query in queries:
        places = [above.id for id in query.entity_ids for above in tree.lineage(id)]
        candidates = [(id, variant) for id in (*places, EVERYWHERE) for variant in (query.variant, "")]
        if query.variant_first:
            candidates.sort(key=lambda candidate: candidate[1] != query.variant)
        for (id, variant), locale in product(candidates, (*query.locales, "")):
            if parts := stored.get((query.kind, variant, locale, id)):
                name = type_name(query.kind, variant)
                chosen[query] = CustomTemplate(name, tree.key_of(id), parts, not variant, locale or None)
                break
    return chosen
