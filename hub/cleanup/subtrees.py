"""Deleting an entity with those below it.

A small deletion is one commit. A large one marks its root, which closes all below it to readers, and then deletes from
the leaves up. Each step is a whole deletion of some leaves, so a kill leaves nothing in part, and a worker goes on.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import Select, bindparam, select

from feeds.events import is_sent_by
from feeds.scan import retracted_after
from feeds.tables import events, feed_items
from hub.cleanup.removal import delete_entities
from hub.events.fanout import finish_fanout
from hub_core.access import entity_readers
from hub_core.db.counters import advance, read_counters
from hub_core.db.database import Database
from hub_core.db.one_of import one_of, seek_all, unindexed
from hub_core.db.schema import MAX_ID
from hub_core.db.transaction import Tx
from hub_core.entities.access_changes import note_access_changed
from hub_core.entities.being_deleted import MARKED
from hub_core.entities.tables import IS_ALIVE, IS_PRESENT, entities
from hub_core.entities.tree import Deletion, Tree, descendants
from hub_core.errors import Conflict, Invalid
from hub_core.fields import USER_PREFIX
from hub_core.run import Run
from hub_core.settings import RateLimit
from subscriptions.notifications.kept_follows import keep_follows

_ENTITIES_A_STEP = 250

_e = entities.c
_WITH_CHILDREN = select(_e.parent_id).distinct().where(one_of(_e.parent_id, "ids"), IS_ALIVE)
_KEPT_CHILDREN = select(_e.id).where(one_of(_e.parent_id, "ids"), _e.last_key.is_not(None))
_DROP_TOMBSTONES = feed_items.delete().where(
    seek_all(feed_items.c.event_seq, retracted_after(bindparam("after"))),
    one_of(unindexed(feed_items.c.receiver_id), "feeds"),
)


async def delete_as_asked(
    database: Database, reader_rate: Sequence[RateLimit], key: str, recursive: bool = False, keep_events: bool = False
) -> None:
    """Returns when all of it is gone, and its keys are free."""
    if keep_events:
        if key.startswith(USER_PREFIX):
            raise Invalid("cannot be used for a user, whose deletion erases what they sent", "keep_events")
        # An app announces a deletion and then makes it, and the followers must be found before they go.
        await finish_fanout(database, reader_rate, await database.read(_last_position, key, recursive))
    if root := await database.write(begin_deletion, key, recursive, "keep" if keep_events else "erase"):
        await _finish(database, Run(), root)


def begin_deletion(tx: Tx, key: str, recursive: bool, how: Deletion = "erase") -> int | None:
    """Answers the entity's id if there is more to do."""
    root = _require_root(tx, key, recursive)
    tx.execute(entities.update().where(_e.id == root, _e.deleting.is_distinct_from("erase")).values(deleting=how))
    if _delete_if_small(tx, root):
        return None
    advance(tx, "access")
    note_access_changed(tx)
    return root


def has_unfinished_deletions(tx: Tx) -> bool:
    return tx.row(MARKED) is not None


async def finish_deletions(database: Database, run: Run) -> None:
    """Beside their requests, or after those were cut off."""
    for root in await database.read(Tx.column, MARKED):
        await _finish(database, run, root)


async def _finish(database: Database, run: Run, root: int) -> None:
    """The search holds no lock, so each step judges again. Another process may take the same steps."""
    while not run.stopping and not await database.write(_delete_if_small, root):
        for level in reversed(await database.read(_left_below, root)):
            for first in range(0, len(level), _ENTITIES_A_STEP):
                if run.stopping:
                    return
                await database.write(_delete_leaves, level[first : first + _ENTITIES_A_STEP])


def _left_below(tx: Tx, root: int, most: int = MAX_ID) -> list[list[int]]:
    return descendants(tx, root, IS_PRESENT if Tree(tx).is_being_erased(root) else IS_ALIVE, most)


def _delete_if_small(tx: Tx, root: int) -> bool:
    """Answers whether it is gone."""
    tree = Tree(tx)
    if not tree[root].deleting:
        return True
    below = [id for level in _left_below(tx, root, _ENTITIES_A_STEP) for id in level]
    if len(below) >= _ENTITIES_A_STEP:
        return False
    _delete(tree, [root, *below])
    note_access_changed(tx)
    return True


def _delete_leaves(tx: Tx, ids: Sequence[int]) -> None:
    """Those that have not gone, been moved away or got children since they were found."""
    tree = Tree(tx)
    tree.load(ids)
    if going := {id for id in ids if tree.is_being_erased(id) or (tree[id].key and tree.deletion_of(id))}:
        before = read_counters(tx).sequence
        _delete(tree, going.difference(tx.column(_WITH_CHILDREN, ids=going)))
        # No one will read these tombstones, and the commit that takes such a feed would have to search them all.
        above = {each.id for id in going for each in tree.lineage(id)[1:]}
        tx.send(_DROP_TOMBSTONES, feeds=[id for id in above if tree.is_being_erased(id)], after=before)


def _delete(tree: Tree, ids: Collection[int]) -> None:
    tree.load(ids)
    if kept := [id for id in ids if tree.deletion_of(id) == "keep"]:
        keep_follows(tree.tx, kept, _events_about(kept))
        # No one can change a deleted entity, so where its parent is public too, the parent decides from now on.
        public = [
            id for id in kept if tree[id].visibility == "public" and tree[id].key and _has_public_parent(tree, id)
        ]
        tree.tx.execute(entities.update().where(one_of(_e.id, public)).values(visibility=None))
    # What was kept below an entity is erased with it.
    going, erased = set(ids), set(ids).difference(kept)
    while erased := set(tree.tx.column(_KEPT_CHILDREN, ids=erased)):
        going |= erased
    delete_entities(tree.tx, going, kept)


def _has_public_parent(tree: Tree, id: int) -> bool:
    parent_id = tree[id].parent_id
    return parent_id is not None and entity_readers(tree, parent_id).public


def _require_root(tx: Tx, key: str, recursive: bool) -> int:
    """One that is being deleted counts, so that a repeated call waits for the end."""
    tree = Tree(tx)
    entity = (tree.follow(key) or tree.require(key)).unless_renamed(key)
    if not recursive and descendants(tx, entity.id, most=1):
        raise Conflict(f"{entity.key} has entities below it; add ?recursive=true to delete them too")
    return entity.id


def _last_position(tx: Tx, key: str, recursive: bool) -> int:
    root = _require_root(tx, key, recursive)
    seqs = _events_about([root, *(id for level in descendants(tx, root) for id in level)])
    return int(tx.scalar(seqs.order_by(events.c.seq.desc()).limit(1)) or 0)


def _events_about(ids: Collection[int]) -> Select[int]:
    """Those that the entities sent or received."""
    received = select(feed_items.c.event_seq).where(one_of(feed_items.c.receiver_id, ids))
    return select(events.c.seq).where(events.c.seq.in_(received.union(select(events.c.seq).where(is_sent_by(ids)))))
