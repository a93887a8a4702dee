"""What was deleted since a backup stays deleted, unless the operator names it."""

from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase

from sqlalchemy import Table, select

from hub.cleanup import removal
from hub.files.catalog import delete_file
from hub.files.tables import file_uses, files
from hub.operations.carry_over.access import keep_out_of
from hub.operations.carry_over.comparison import Comparison
from hub.sources.feeds.websub_subscriptions import unfollow
from hub.sources.source import require_source
from hub.sources.tables import sources
from hub.webhooks.catalog import delete_webhook
from hub.webhooks.tables import webhooks
from hub_core.db.deletion import delete_rows
from hub_core.db.one_of import one_of
from hub_core.entities.access_changes import note_access_changed
from hub_core.entities.tables import IS_PRESENT, entities
from hub_core.entities.tree import Tree, descendants
from hub_core.errors import Conflict, Invalid


class Undelete:
    """Names or patterns of what is to come back."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns = patterns
        self._used = set[str]()

    def matches(self, *names: str) -> bool:
        found = {each for each in self._patterns for name in names if name == each or fnmatchcase(name, each)}
        self._used |= found
        return bool(found)

    def refuse_unused(self) -> None:
        for pattern in self._patterns:
            if pattern not in self._used:
                raise Invalid(f"nothing that was deleted since the backup is called {pattern}", "--undelete")


def delete_entities(both: Comparison, undelete: Undelete) -> None:
    """An entity comes back with those below it, and with the parents that it needs."""
    tx = both.restored
    # The backup may have caught one of these deletions under way.
    tx.execute(entities.update().where(one_of(entities.c.id, both.deleted_entities)).values(deleting=None))
    tree, deleted = Tree(tx), set(both.deleted_entities)
    tree.load(deleted)
    for lineage in [tree.lineage(id) for id in deleted]:
        if undelete.matches(*(entity.key for entity in lineage)):
            deleted.difference_update(entity.id for entity in lineage)
    keep_out_of(both, deleted)
    for entity in tree.existing(sorted(deleted)):
        both.note("deleted", entity.key)
        if entity.parent_id not in deleted:
            ids = {entity.id}.union(*descendants(tx, entity.id, IS_PRESENT))
            removal.delete_entities(tx, ids, both.with_kept_events)
            note_access_changed(tx)


def delete_connections(both: Comparison, undelete: Undelete) -> None:
    def deleted(table: Table) -> list[int]:
        rows = both.restored.rows(select(table.c.id, table.c.entity_id).where(one_of(table.c.id, both.gone(table))))
        own = [id for id, entity_id in rows if entity_id is None or entity_id in both.shared_entities]
        return [id for id in own if not undelete.matches(f"{table.name}/{id}")]

    for id in deleted(webhooks):
        delete_webhook(both.restored, id)
        both.note("deleted", f"webhooks/{id}")
    for id in deleted(sources):
        unfollow(both.restored, require_source(both.restored, id))
        delete_rows(both.restored, sources, [id])
        both.note("deleted", f"sources/{id}")


def delete_files(both: Comparison, undelete: Undelete) -> None:
    tx, deleted = both.restored, both.gone(files, files.c.state == "stored")
    uses = tx.rows(select(file_uses).where(one_of(file_uses.c.file_id, deleted)))
    deleted -= {use.file_id for use in uses if use.entity_id not in both.shared_entities}
    for public_id in tx.column(select(files.c.public_id).where(one_of(files.c.id, deleted))):
        if not undelete.matches(name := f"files/{public_id}"):
            # One that a transmittal still holds went by its age, and will be collected again.
            with suppress(Conflict):
                delete_file(tx, public_id)
                both.note("deleted", name)
