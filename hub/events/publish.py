"""The only way in for an event."""

import random
from collections.abc import Callable
from itertools import groupby
from typing import Annotated, Any, NamedTuple, NotRequired

from sqlalchemy import select
from typing_extensions import TypedDict

from feeds.events import scope_hash, translation_columns
from feeds.tables import events, feed_items, spent_event_ids
from feeds.titles import DEFAULT_UPDATE
from hub.events.field_pairs import check_field_pairs
from hub.events.held import Held, hold, is_placeholder, publication_task
from hub.events.input import EventInput, KeyedEntity, fingerprint, keys_in, with_keys
from hub.events.key_limit import KeyLimit
from hub.events.transactional import Transactional, check_receivers, files_to_attach, queue_mail, split_off_secrets
from hub_core.access import AccessScope
from hub_core.audit import API
from hub_core.auth.signing import Signer, load_signer
from hub_core.db.counters import Counters, advance, read_counters
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import refuse_being_deleted
from hub_core.entities.editor import Editor
from hub_core.entities.tree import Entity, Tree, kept_tree
from hub_core.errors import Conflict, Forbidden, Invalid, Refusal, within
from hub_core.fields import USER_PREFIX, Shown
from hub_core.job_names import FAN_OUT
from hub_core.scheduler.planning import NewTask, plan_tasks
from subscriptions.inbox.tables import direct_origins

_KNOWN_IDS = (
    select(events.c.id, events.c.fingerprint)
    .where(one_of(events.c.id, "ids"))
    .union_all(select(spent_event_ids).where(one_of(spent_event_ids.c.id, "spent_ids")))
)
_RARE_FIELDS = frozenset({"mentions", "data", "expires_at", "replyable", "translations", "payload_format", "created"})


class Posted(NamedTuple):
    event: EventInput
    id: str | None
    fingerprint: bytes | None


class Submission(NamedTuple):
    """One request's events, stored whole or not at all."""

    events: list[Posted]
    is_batch: bool
    may_change_access: bool
    key: tuple[str, bytes] | None
    """The idempotency key as it is stored, and the fingerprint of the whole body."""
    awaits_approval: bool = False
    max_attached_bytes: int | None = None
    """For each event. None if its key may attach no files."""
    limited_to: int | None = None
    """The entity that its key is limited to."""
    is_own: bool = False
    """The hub posts it, and cannot be asked to try again."""


Guard = Callable[[Entity], bool]
"""Whether an event must leave access to this entity as it is."""


class Receipt(TypedDict):
    id: str
    duplicate: Annotated[bool, Shown(description="The id was known, so nothing happened again.")]
    task: NotRequired[Annotated[str, Shown(description="The task that will publish it, if it was held for later.")]]


def submission(
    body: EventInput | list[EventInput],
    idempotency_key: str | None,
    may_change_access: bool,
    max_attached_bytes: int | None = None,
    limited_to: int | None = None,
) -> Submission:
    """The idempotency key gives ids to the events that have none, and stands for the whole body."""
    is_batch = isinstance(body, list)
    whole = fingerprint(body) if idempotency_key else None
    posted = []
    for index, event in enumerate(body if isinstance(body, list) else [body]):
        if not may_change_access:
            _refuse_brands(event, index if is_batch else None)
        if id := event.get("id"):
            posted.append(Posted(event, id, fingerprint(event)))
        else:
            suffix = f":{index}" if index else ""
            posted.append(Posted(event, idempotency_key and idempotency_key + suffix, whole))
    # No event's id holds a line break, so keys can be kept among the spent ids.
    key = (f"\n{idempotency_key}", whole) if whole else None
    return Submission(posted, is_batch, may_change_access, key, False, max_attached_bytes, limited_to)


def _refuse_brands(event: EventInput, index: int | None) -> None:
    """Even for a new entity, since a brand says whom mail is from."""
    for place, party in enumerate((event["sender"], *event.get("receivers", ()))):
        if "brand" in party:
            field = f"receivers[{place - 1}]" if place else "sender"
            refusal = Forbidden("a publish key cannot set a brand", f"{field}.brand")
            refusal.index = index
            raise refusal


def publish(tx: Tx, submissions: list[Submission]) -> list[list[Receipt]]:
    """Store many requests' events in a few statements. Answers a receipt for each event of each request."""
    now = read_counters(tx)
    if any(each.event.get("transactional") for one in submissions for each in one.events):
        signer = load_signer(tx)
        submissions = [_with_keyed_fingerprints(one, signer) for one in submissions]
    with kept_tree(tx, now) as tree:
        return _publish(tx, now, tree, submissions)


def _with_keyed_fingerprints(one: Submission, signer: Signer) -> Submission:
    """Those that cover a transactional event. A plain hash would let anyone try guesses at a short code."""
    if not (secret := {each.fingerprint for each in one.events if each.event.get("transactional")}):
        return one
    secret.add(one.key[1] if one.key else None)
    keyed = {plain: signer.keyed("fingerprint", plain) for plain in secret if plain}
    posted = [each._replace(fingerprint=keyed.get(each.fingerprint or b"", each.fingerprint)) for each in one.events]
    return one._replace(events=posted, key=one.key and (one.key[0], keyed[one.key[1]]))


def _publish(tx: Tx, now: Counters, tree: Tree, submissions: list[Submission]) -> list[list[Receipt]]:
    posted = [each for one in submissions for each in one.events]
    ids = [each.id for each in posted if each.id] + [one.key[0] for one in submissions if one.key]
    known = {row[0]: row[1] for row in tx.rows(_KNOWN_IDS, ids=ids, spent_ids=ids)} if ids else {}
    editor = Editor(tx, keys_in(*[each.event for each in posted]), tree, now.entity)
    rows: list[dict[str, Any]] = []
    held: list[Held] = []
    transactional: list[Transactional] = []
    publications: list[tuple[NewTask, Receipt]] = []

    def take(each: Posted, one: Submission) -> Receipt:
        check_field_pairs(each.event, tx.now)
        if each.id and each.id in known:
            if known[each.id] != each.fingerprint:
                raise Conflict(f"{each.id} was already used for a different event", "id")
            return {"id": each.id, "duplicate": True}
        if limit:
            limit.check(each.event)
        if tree.has_deletions and not one.is_own:
            refuse_being_deleted(tree, keys_in(each.event))
        # Ids that rise with time keep their index cheap to grow. They are no secret.
        id = each.id or f"{int(tx.now * 1000):012x}{random.getrandbits(64):016x}"
        known[id] = each.fingerprint
        receipt: Receipt = {"id": id, "duplicate": False}
        if each.event.get("transactional"):
            if one.awaits_approval:
                raise Invalid("cannot wait for an approval, because approvers would see its secrets", "transactional")
            check_receivers(editor.tree, each.event)
            files = files_to_attach(tx, each.event, one.max_attached_bytes)
            transactional.append(split_off_secrets(_event_row(editor, each, id, is_guarded), files))
            rows.append(transactional[-1].row)
        elif one.awaits_approval or (each.event.get("publish_at") or 0) > tx.now:
            is_new = editor.tree.follow(each.event["sender"]["key"]) is None
            _rehearse(editor, each, is_guarded)
            # By the time it is published, a former key may have been freed for something else.
            event = with_keys(each.event, editor.tree.current_key)
            held.append(Held(id, event, each.fingerprint, one.may_change_access, is_new, one.limited_to))
            if not one.awaits_approval:
                publications.append((publication_task(editor.tree, id, event), receipt))
        else:
            rows.append(_event_row(editor, each, id, is_guarded))
        return receipt

    def is_guarded(entity: Entity) -> bool:
        if entity.id > settled_through:
            return False
        return not is_placeholder(tx, entity, one.limited_to) or any(entity.id in row["receivers"] for row in rows)

    receipts = []
    for one in submissions:
        if one.key:
            _spend_key(tx, known, *one.key)
        settled_through = 0 if one.may_change_access else editor.last_id
        limit = None
        if one.limited_to:
            limit = KeyLimit(tree, one.limited_to, [each.event for each in one.events], is_guarded)
        receipts.append(taken := list[Receipt]())
        try:
            for each in one.events:
                taken.append(take(each, one))
        except Refusal as refusal:
            refusal.index = len(taken) if one.is_batch else None
            raise
    editor.save()
    if rows:
        _store(editor.tree, rows, now.sequence)
    if transactional:
        queue_mail(tx, transactional)
    if held:
        hold(tx, held)
        task_ids = plan_tasks(tx, [task for task, _ in publications], API)
        for (_, receipt), task_id in zip(publications, task_ids, strict=True):
            receipt["task"] = str(task_id)
    return receipts


def publish_own(tx: Tx, own: list[EventInput]) -> list[Receipt]:
    """Events that the hub itself makes. One whose id is known is a duplicate, whatever else it says.

    They follow former keys, since a source makes up its keys and cannot be told of a rename.
    """
    ids = [id for event in own if (id := event.get("id"))]
    known: dict[str | None, bytes] = {row[0]: row[1] for row in tx.rows(_KNOWN_IDS, ids=ids, spent_ids=ids)}
    with kept_tree(tx, read_counters(tx)) as tree:
        tree.load_keys(keys_in(*own))
        current = [with_keys(event, tree.current_key) for event in own]
    posted = [
        Posted(event, id, known.setdefault(id, fingerprint(event)))
        if (id := event.get("id"))
        else Posted(event, None, None)
        for event in current
    ]
    return publish(tx, [Submission(posted, True, True, None, is_own=True)])[0]


def _spend_key(tx: Tx, known: dict[str | None, bytes | None], key: str, whole: bytes) -> None:
    if key not in known:
        known[key] = whole
        tx.insert(spent_event_ids, [{"id": key, "fingerprint": whole}])
    elif known[key] != whole:
        raise Conflict("was already used for a different body", "Idempotency-Key")


def _rehearse(editor: Editor, posted: Posted, is_guarded: Guard) -> None:
    """Refuse now what could not be published now, and keep nothing of it but the sender, bare."""
    event = posted.event
    editor.follow_or_create(event["sender"]["key"])
    if event.get("direct") or any(len(party) > 1 for party in (event["sender"], *event.get("receivers", ()))):
        editor.save()
        with editor.tx.savepoint() as trial:
            _event_row(Editor(editor.tx, keys_in(event)), posted, "", is_guarded)
            trial.rollback()


def _event_row(editor: Editor, posted: Posted, id: str, is_guarded: Guard) -> dict[str, Any]:
    def apply(party: KeyedEntity, index: int | None = None) -> int:
        # An event may name a former key, as long as it changes nothing through it.
        entity = editor.follow_or_create(party["key"])
        if len(party) > 1 and (changes := editor.would_change(entity, party)):
            with within("sender" if index is None else f"receivers[{index}]"):
                editor.update(entity.unless_renamed(party["key"]), changes, guard_access=is_guarded(entity))
        return entity.id

    event = posted.event
    sender_id = apply(event["sender"])
    listed = list(dict.fromkeys([apply(party, index) for index, party in enumerate(event.get("receivers", ()))]))
    direct, actor = event.get("direct", False), event.get("actor")
    if direct and not listed:
        raise Invalid("a direct event needs at least one", "receivers")
    lineage = [entity.id for entity in editor.tree.lineage(sender_id) if not direct or entity.id in listed]
    receivers = list(dict.fromkeys(lineage + listed))
    actor_id = editor.follow_or_create(USER_PREFIX + actor).id if actor else None
    if actor_id == sender_id and event.get("anonymous") and len(receivers) > 1 and sender_id not in listed:
        # Finding the same entry in the actor's own feed would give them away.
        receivers = [id for id in receivers if id != sender_id]
    row = {
        "id": id,
        "fingerprint": posted.fingerprint,
        "sender_id": sender_id,
        "listed": listed,
        "direct": direct,
        "receivers": receivers,
        "in_senders_feed": sender_id in receivers,
        "update_type": event.get("update_type", DEFAULT_UPDATE),
        "actor_id": actor_id,
        "anonymous": event.get("anonymous", False),
        "silent": event.get("silent", False),
        "created_at": editor.tx.now,
        "title": (event.get("title") or "").strip() or None,
        "url": event.get("url"),
        "summary": event.get("summary"),
        "payload": event.get("payload"),
    }
    return row if _RARE_FIELDS.isdisjoint(event) else row | _rare_columns(editor, event)


def _rare_columns(editor: Editor, event: EventInput) -> dict[str, Any]:
    """Other events' rows leave these out, and so cost no more to store."""
    mentioned = [editor.follow_or_create(USER_PREFIX + user).id for user in event.get("mentions", ())]
    return {
        "mentions": list(dict.fromkeys(mentioned)) or None,
        "data": event.get("data"),
        "expires_at": event.get("expires_at"),
        "replyable": event.get("replyable") or None,
        "is_markdown": event.get("payload_format") == "markdown" or None,
        "backdated_to": event.get("created"),
        **translation_columns(event.get("translations")),
    }


def _origins(tree: Tree, row: dict[str, Any]) -> list[Entity]:
    """None if to find the event under them would give its actor away."""
    return [] if row["anonymous"] and row["actor_id"] == row["sender_id"] else tree.lineage(row["sender_id"])


def _store(tree: Tree, rows: list[dict[str, Any]], last_seq: int) -> None:
    tx, items, origins = tree.tx, [], []
    advance(tx, "sequence", len(rows))
    for seq, row in enumerate(rows, last_seq + 1):
        row["seq"] = seq
        scope = scope_hash(AccessScope(row["sender_id"], tuple(row["listed"]), row["direct"]))
        items += [{"receiver_id": id, "event_seq": seq, "route_hash": scope} for id in row["receivers"]]
        if row["direct"]:
            origins += [{"entity_id": each.id, "event_seq": seq, "route_hash": scope} for each in _origins(tree, row)]
    for _, alike in groupby(sorted(rows, key=len), key=len):
        tx.insert(events, list(alike))
    tx.insert(feed_items, items)
    tx.insert(direct_origins, origins)
    tx.wake(FAN_OUT)
