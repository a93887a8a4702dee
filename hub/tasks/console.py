"""Tasks as one person sees them: those of the entities they manage, and the approvals asked of them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import func, select

from hub.approvals.assignees import asked_of
from hub.events.held import PUBLICATION, event_id_in, load_held
from hub.events.held_titles import may_read_held, title_of
from hub.events.input import EventInput
from hub.managers import Manager, managed_entities
from hub.tasks.actions import Action, ActionRequest, act, rights_of, time_of_retry
from hub.tasks.audit_search import AuditEntry, AuditFilter, Wording, search_audit
from hub.tasks.listing import Task, describe_tasks, entities_meant
from hub.tasks.messages import author_of
from hub.tasks.search import Order, Place, Search, find_tasks, in_order, place_of, widened
from hub_core.audit import EXTENSION_CHANGED
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.names import display_names, names_by_key
from hub_core.entities.tree import Tree
from hub_core.errors import NotFound
from hub_core.i18n.language import Language
from hub_core.i18n.registry import language_for
from hub_core.outbox.deliveries import deliveries
from hub_core.paging import Listing, Window
from hub_core.scheduler.planning import require_task, task_title_in, tasks_of
from hub_core.scheduler.tables import task_reads
from hub_core.scheduler.task_type import TaskTypes
from subscriptions.preferences.store import language_of

PAGE_SIZE = 25
_HISTORY = Window(10)
_SHOWN = ("summary", "payload", "payload_format", "url")


class ShownTask(Task):
    readable_event: EventInput | None
    type_label: str
    entity_label: str
    people: list[str]
    is_unread: bool
    claimant: str | None
    """The name of whoever has claimed it, if that is someone else."""
    is_held: bool
    """It has an event that can still be published."""
    publish_at: float | None
    """The time that its event was posted with."""
    retry_at: float | None
    is_cancelled: bool
    """Also once it is archived."""


class ShownEntry(AuditEntry):
    by_name: str | None
    subject_name: str
    entity_label: str


class TaskDetails(ShownTask):
    is_manager: bool
    held: dict[str, object] | None
    history: list[ShownEntry]
    publication: ShownTask | None
    """What an approval led to."""
    mail: dict[tuple[str, str | None], int]
    """How much of its mail is in each state, with the reason for what was skipped."""


class Page(NamedTuple):
    tasks: list[ShownTask]
    next: Place | None
    is_manager: bool
    """Of the entity that was asked for, or else of any."""
    label: str | None = None
    """That entity's, for its managers."""


def browse(
    tx: Tx, types: TaskTypes, who: Manager, states: Sequence[str], key: str | None, order: Order, after: Place | None
) -> Page:
    tree = Tree(tx)
    if _is_renamed_out_of_sight(tree, who, key):
        return Page([], None, False)
    chosen = entities_meant(tree, key, below=True) if key else None
    searches, is_manager = [Search(states, chosen)], chosen != set()
    if who.user_id is not None:
        managed = managed_entities(tx, who.user_id)
        searches = [
            Search(states, managed if chosen is None else managed & chosen),
            Search(states, chosen, asked_id=who.user_id),
        ]
        is_manager = bool(managed) if key is None else bool((entity := tree.find(key)) and entity.id in managed)
    searches = [widened(tx, each, below=True) for each in searches]
    found = {place_of(task): task for each in searches for task in find_tasks(tx, each, order, after, PAGE_SIZE + 1)}
    places = in_order(found, order)
    page = [found[place] for place in places[:PAGE_SIZE]]
    if not who.is_admin:
        tree.load(task.entity_id for task in page)
        page = [task for task in page if not tree.deletion_of(task.entity_id)]
    rows = _as_rows(tree, types, who, page)
    label = tree.require(key).label if key and is_manager else None
    return Page(rows, places[PAGE_SIZE - 1] if len(places) > PAGE_SIZE else None, is_manager, label)


def details(tx: Tx, types: TaskTypes, who: Manager, id: int) -> TaskDetails:
    tree = Tree(tx)
    task, is_manager = _require_visible(tree, who, id)
    [row] = _as_rows(tree, types, who, [task])
    rights = rights_of(who, is_manager, asked_of(tx, [id])[id])
    event = row["readable_event"]
    led_to = tasks_of(tx, task.subject) if row["decision"] == "approved" else ()
    publications = [each for each in led_to if each.type == PUBLICATION]
    return {
        **row,
        "is_unread": False,
        "is_manager": is_manager,
        "actions": {name: label for name, label in row["actions"].items() if name in rights},
        "held": {name: event.get(name) for name in _SHOWN} | {"author": author_of(tree, event)} if event else None,
        "history": _with_names(tree, search_audit(tx, {"task": id}, _HISTORY, language=_language(tx, who)).items),
        "publication": _as_rows(tree, types, who, publications)[-1] if publications else None,
        "mail": _count_mail(tx, id) if is_manager else {},
    }


def visible_tasks(tx: Tx, types: TaskTypes, who: Manager, ids: Sequence[int]) -> list[ShownTask]:
    tree, found = Tree(tx), []
    for id in ids:
        with suppress(NotFound):
            found.append(_require_visible(tree, who, id)[0])
    return _as_rows(tree, types, who, found)


def mark_read(tx: Tx, who: Manager, id: int) -> None:
    _require_visible(Tree(tx), who, id)
    read = tx.upsert(task_reads).values(task_id=id, user_id=who.user_id or 0, read_at=tx.now)
    tx.execute(read.on_conflict_do_update(index_elements=task_reads.primary_key, set_={"read_at": tx.now}))


def act_at_console(tx: Tx, types: TaskTypes, who: Manager, id: int, action: Action, request: ActionRequest) -> None:
    mark_read(tx, who, id)
    act(tx, types, id, action, who, request, is_app=False)


def audit_for(tx: Tx, who: Manager, wanted: AuditFilter, window: Window, wording: Wording) -> Listing[ShownEntry]:
    tree = Tree(tx)
    if _is_renamed_out_of_sight(tree, who, wanted.get("entity")):
        return Listing([], None)
    within = None if who.user_id is None else managed_entities(tx, who.user_id)
    found = search_audit(tx, wanted, window, within, wording, _language(tx, who))
    return Listing(_with_names(tree, found.items), found.next)


def _with_names(tree: Tree, entries: Sequence[AuditEntry]) -> list[ShownEntry]:
    # A task's title may look like a user's key, and must not bring up their name.
    extended = {entry["subject"] for entry in entries if entry["action"] == EXTENSION_CHANGED}
    tree.load_keys(entry["entity"] for entry in entries if entry["entity"])
    authors, subjects = names_by_key(tree, {entry["by"] for entry in entries}), names_by_key(tree, extended)
    return [
        {
            **entry,
            "by_name": authors.get(entry["by"]),
            "subject_name": subjects.get(entry["subject"], entry["subject"]),
            "entity_label": entity.label if entry["entity"] and (entity := tree.follow(entry["entity"])) else "",
        }
        for entry in entries
    ]


def _language(tx: Tx, who: Manager) -> Language:
    return language_of(tx, who.user_id) if who.user_id else language_for(None)


def _count_mail(tx: Tx, task_id: int) -> dict[tuple[str, str | None], int]:
    d = deliveries.c
    counts = select(d.state, d.reason, func.count()).where(d.task_id == task_id, d.destination_id == 0)
    return {(state, reason): count for state, reason, count in tx.rows(counts.group_by(d.state, d.reason))}


def _require_visible(tree: Tree, who: Manager, id: int) -> tuple[Row, bool]:
    task = require_task(tree.tx, id)
    is_manager = who.manages_task(tree, task)
    if not (is_manager or who.user_id in asked_of(tree.tx, [id])[id]):
        raise NotFound(f"there is no task {id}")
    return task, is_manager


def _as_rows(tree: Tree, types: TaskTypes, who: Manager, found: Sequence[Row]) -> list[ShownTask]:
    tx, r, ids = tree.tx, task_reads.c, [task.id for task in found]
    reads = select(r.task_id, r.read_at).where(one_of(r.task_id, ids), r.user_id == (who.user_id or 0))
    read_at, asked = {row.task_id: row.read_at for row in tx.rows(reads)}, asked_of(tx, ids)
    people = {task.id: {task.claimed_by} if task.claimed_by else asked[task.id] for task in found}
    names = display_names(tx, set().union(*people.values()))
    held, language = load_held(tx, [event_id_in(task.subject) for task in found]), _language(tx, who)

    def readable_event(task: Row) -> EventInput | None:
        if (row := held.get(event_id_in(task.subject))) is None:
            return None
        event: EventInput = row.body
        if who.user_id is None or who.user_id in asked[task.id]:
            return event
        return event if may_read_held(tree, who.user_id, event) else None

    def shown(task: Row, described: Task) -> ShownTask:
        event, label = readable_event(task), types[task.type].label if task.type in types else task.type
        its = held.get(described["event"])
        is_held = bool(its and not its.retracted_at)
        # An event that is published or retracted has nothing left to run.
        ruled_out = ("retry", "reschedule") if described["event"] and not is_held else ()
        is_anothers = task.state == "in_progress" and task.claimed_by not in (None, who.user_id)
        return {
            **described,
            "actions": {name: label for name, label in described["actions"].items() if name not in ruled_out},
            "claimant": names[task.claimed_by] if is_anothers else None,
            "is_held": is_held,
            "publish_at": its.body.get("publish_at") if its else None,
            "retry_at": time_of_retry(task, tx.now),
            "is_cancelled": task.state == "cancelled" or (task.state == "archived" and not task.attempts),
            "readable_event": event,
            "title": title_of(event, language) if event else task_title_in(language, task) if task.title else label,
            "type_label": label,
            "entity_label": tree[task.entity_id].label,
            "people": sorted(names[id] for id in people[task.id]),
            "is_unread": read_at.get(task.id, 0) < task.updated_at,
        }

    return [shown(task, described) for task, described in zip(found, describe_tasks(tree, types, found), strict=True)]


def _is_renamed_out_of_sight(tree: Tree, who: Manager, key: str | None) -> bool:
    """Refusing it as a former key would tell them the new one."""
    return bool(key and (entity := tree.follow(key)) and entity.key != key and not who.manages(tree, entity.id))
