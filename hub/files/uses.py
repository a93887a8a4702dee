"""What keeps a file, and who may download it for that reason."""

from collections.abc import Collection, Mapping

from sqlalchemy import select

from feeds.events import SELECT_EVENTS, as_events
from feeds.tables import events
from hub.files.catalog import StoredFile, discard_unused, find_files
from hub.files.tables import file_uses, files
from hub_core.access import Viewer
from hub_core.auth.signing import Signer
from hub_core.auth.user_tokens import feed_token_user
from hub_core.db.deletion import Going, deletion_hook
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.tables import entities
from hub_core.entities.tree import Tree

_NO_ENTITY = 0


def keep_for_events(tx: Tx, by_event_id: Mapping[str, StoredFile], entity_id: int) -> None:
    uses = [{"file_id": file.id, "entity_id": entity_id, "event_id": id} for id, file in by_event_id.items()]
    tx.insert(file_uses, uses)


def keep_for_transmittal(tx: Tx, kept: Collection[StoredFile], entity_id: int, transmittal_id: int) -> None:
    use = {"entity_id": entity_id, "transmittal_id": transmittal_id}
    tx.insert(file_uses, [{"file_id": file.id, **use} for file in kept])


def keep_for_mail(tx: Tx, kept: Collection[StoredFile], entity_id: int, event_seq: int) -> None:
    """For as long as that transactional event's secrets are kept."""
    tx.insert(file_uses, [{"file_id": file.id, "entity_id": entity_id, "mail_seq": event_seq} for file in kept])


def release_from_transmittal(tx: Tx, transmittal_id: int, made: Collection[str], *, made_only: bool = False) -> None:
    """The files that it `made` go at once. Uploads stay for the rest of their time, so they can be sent again."""
    own = one_of(files.c.public_id, made)
    uses = file_uses.delete().filter_by(transmittal_id=transmittal_id)
    tx.execute(uses.where(file_uses.c.file_id.in_(select(files.c.id).where(own))) if made_only else uses)
    discard_unused(tx, own)


@deletion_hook
def discard_files_of_entities(tx: Tx, going: Going) -> None:
    """Those that only the deleted entities use. The mail of events that are kept still goes, so it keeps its files."""
    u, e = file_uses.c, entities.c
    with_kept_events = select(e.id).where(one_of(e.id, going[entities]), e.last_key.is_not(None))
    still_to_go = u.mail_seq.is_not(None) & u.entity_id.in_(with_kept_events)
    tx.execute(file_uses.update().where(still_to_go).values(entity_id=_NO_ENTITY))
    uses = file_uses.delete().where(one_of(u.entity_id, going[entities]))
    discard_unused(tx, one_of(files.c.id, tx.column(uses.returning(u.file_id))))


def open_announced(tx: Tx, signer: Signer, public_id: str, user_id: int | None, token: str | None) -> StoredFile | None:
    """The file, if the signed-in user or the feed token's holder may now read the event that announced it."""
    if file := find_files(tx, [public_id]).get(public_id):
        announcing = events.c.id.in_(select(file_uses.c.event_id).filter_by(file_id=file.id))
        for event in as_events(tx.rows(SELECT_EVENTS.where(announcing, events.c.retracted_seq.is_(None)))):
            holders = (feed_token_user(tx, signer, token, feed_id) for feed_id in event.receivers) if token else ()
            if Viewer(Tree(tx), next(filter(None, holders), user_id)).may_read_event(event.scope):
                return file
    return None
