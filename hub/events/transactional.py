"""Takes in transactional events. Fan-out never sees one: its mail is queued in the commit that stores it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from feeds.events import load_events
from hub.events.input import EventInput
from hub.files.catalog import StoredFile, require_files
from hub.files.uses import keep_for_mail
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree
from hub_core.errors import Forbidden, Invalid, within
from hub_core.fields import USER_PREFIX
from subscriptions.notifications.transactional.enqueue import queue_transactional_mail
from subscriptions.notifications.transactional.secrets import SECRET_FIELDS, store_secrets

_MAX_RECEIVERS = 100
_IN_NO_FEED = {"receivers": [], "in_senders_feed": False, "direct": True}


class Transactional(NamedTuple):
    row: dict[str, Any]
    """For `events`. It has a `seq` once it is stored."""
    secrets: dict[str, Any]
    files: list[StoredFile]


def check_receivers(tree: Tree, event: EventInput) -> None:
    keys = [party["key"] for party in event.get("receivers", ())]
    if not 1 <= len(keys) <= _MAX_RECEIVERS:
        raise Invalid(f"must be 1 to {_MAX_RECEIVERS} users for a transactional event", "receivers")
    for index, key in enumerate(keys):
        with within(f"receivers[{index}]"):
            if not key.startswith(USER_PREFIX):
                raise Invalid(f"must be a user for a transactional event, and {key} is not")
            if user := tree.follow(key):
                user.unless_renamed(key)


def files_to_attach(tx: Tx, event: EventInput, max_bytes: int | None) -> list[StoredFile]:
    """`max_bytes` is None for a key that cannot read files, and so must not mail itself one."""
    if not (ids := event.get("files")):
        return []
    if max_bytes is None:
        raise Forbidden("only an admin key may attach files", "files")
    files = require_files(tx, ids)
    if (size := sum(file.size for file in files)) > max_bytes:
        raise Invalid(f"have {size} bytes in all, and STARFEED_MAX_ATTACHMENT_SIZE allows {max_bytes}", "files")
    return files


def split_off_secrets(row: dict[str, Any], files: list[StoredFile]) -> Transactional:
    """Whatever reads `events` then has no secret to show, and no feed leads to the row."""
    secrets = {name: row[name] for name in SECRET_FIELDS if row.get(name) is not None}
    return Transactional(row | dict.fromkeys(secrets) | _IN_NO_FEED, secrets, files)


def queue_mail(tx: Tx, stored: Sequence[Transactional]) -> None:
    store_secrets(tx, [(row["seq"], secrets, [file.public_id for file in files]) for row, secrets, files in stored])
    for row, _, files in stored:
        keep_for_mail(tx, files, row["sender_id"], row["seq"])
    queue_transactional_mail(tx, load_events(tx, [each.row["seq"] for each in stored]).values())
