"""Rules: the reminders of one type on one entity. Each has one task, which waits for its next round."""

from typing import Any, NotRequired

from sqlalchemy import JSON, Column, Table, Text, UniqueConstraint, bindparam, select
from typing_extensions import TypedDict

from hub.reminders.kind import RECORDS, ReminderKind, Scope, rule_task_of
from hub_core.audit import audit
from hub_core.db.counters import advance
from hub_core.db.one_of import one_of
from hub_core.db.ownership import deleted_with
from hub_core.db.schema import Id, metadata
from hub_core.db.transaction import Row, Tx
from hub_core.entities.editor import ensure_entities
from hub_core.entities.tree import Entity, Tree
from hub_core.errors import NotFound
from hub_core.fields import EntityKey
from hub_core.paging import Listing, Window, fetch_page
from hub_core.phrases.phrase import phrase
from hub_core.scheduler.planning import NewTask, cancel_tasks, move_task, open_tasks_of, plan_tasks
from hub_core.scheduler.tables import tasks
from subscriptions.inbox.task_items import refresh_open_inboxes, task_items

reminder_rules = Table(
    "reminder_rules",
    metadata,
    Column("id", Id, primary_key=True),
    Column("entity_id", Id, nullable=False, info=deleted_with("entities")),
    Column("type", Text, nullable=False),
    Column("kind", Text, nullable=False),
    # As they were written, to be read by the kind's own model.
    Column("settings", JSON, nullable=False),
    Column("memory", JSON(none_as_null=True)),
    UniqueConstraint("entity_id", "type"),
    sqlite_autoincrement=True,
)
_RULE = select(reminder_rules).filter_by(entity_id=bindparam("entity"), type=bindparam("type"))
_RULES_ON = (
    select(reminder_rules)
    .filter_by(kind=bindparam("kind"), type=bindparam("type"))
    .where(one_of(reminder_rules.c.entity_id, "entities"))
)


class _Settings(TypedDict, total=False):
    after: list[str]


class Rule(TypedDict):
    """A kind of reminder from a plug-in has its own settings in place of `after`."""

    type: str
    entity: EntityKey
    kind: str
    after: NotRequired[list[str]]


def nearest_rule(tree: Tree, kind: str, entity_id: int, type: str) -> Row | None:
    """The one in force. Only rules about records reach below tabove own entity."""
    ids = [entity.id for entity in tree.lineage(entity_id)] if kind == RECORDS else [entity_id]
    rules = tree.tx.rows(_RULES_ON, kind=kind, type=type, entities=ids)
    return min(rules, key=lambda rule: ids.index(rule.entity_id), default=None)


def scope_of(
    kind: ReminderKind, entity: Entity, type: str, rule: Row | None, form: Any = None, manager_id: int | None = None
) -> Scope:
    settings = kind.settings.model_validate(rule.settings) if rule else None
    return Scope(entity, type, settings, None if form is None else kind.form.model_validate(form), manager_id)


def stored_settings(tx: Tx, kind: ReminderKind, type: str, key: str) -> dict[str, Any]:
    entity = Tree(tx).find(key)
    rule = tx.row(_RULE, entity=entity.id, type=type) if entity else None
    return rule.settings if rule and rule.kind == kind.name else {}


def describe_rule(tx: Tx, type: str, key: str) -> Rule:
    return _described(*_require(tx, type, key))


def list_rules(tx: Tx, key: str, window: Window) -> Listing[Rule]:
    entity = Tree(tx).require(key)
    rows, cursor = fetch_page(tx, select(reminder_rules).filter_by(entity_id=entity.id), reminder_rules.c.id, window)
    return Listing([_described(entity, row) for row in rows], cursor)


def save_rule(tx: Tx, by: str, kind: ReminderKind, type: str, key: str, settings: dict[str, Any]) -> Rule:
    [entity] = ensure_entities(tx, key)
    old = tx.row(_RULE, entity=entity.id, type=type)
    if old and old.kind != kind.name:
        delete_rule(tx, by, type, key)
        old = None
    if old is None:
        tx.insert(reminder_rules, [{"entity_id": entity.id, "type": type, "kind": kind.name, "settings": settings}])
    elif old.settings != settings:
        tx.execute(reminder_rules.update().filter_by(id=old.id).values(settings=settings))
        advance(tx, "audience")
    entity, rule = _require(tx, type, key)
    if old is None or old.settings != settings:
        before, action = (old.settings, "changed") if old else (None, "created")
        audit(tx, by, action, phrase("reminder_rule", type=type), entity.id, before=before, after=settings)
        run_rule_by(tx, rule, tx.now)
    return _described(entity, rule)


def delete_rule(tx: Tx, by: str, type: str, key: str) -> None:
    entity, rule = _require(tx, type, key)
    tx.execute(reminder_rules.delete().filter_by(id=rule.id))
    its_tasks = tasks.c.subject == _subject(rule)
    cancel_tasks(tx, its_tasks, by)
    refresh_open_inboxes(tx, task_items.c.task_id.in_(select(tasks.c.id).where(its_tasks)))
    audit(tx, by, "deleted", phrase("reminder_rule", type=type), entity.id, before=rule.settings)
    advance(tx, "audience")
    if above := nearest_rule(Tree(tx), rule.kind, entity.id, type):
        restart_rule(tx, above)


def restart_rule(tx: Tx, rule: Row) -> None:
    """It plans anew, as when it was first saved."""
    tx.execute(reminder_rules.update().filter_by(id=rule.id).values(memory=None))
    run_rule_by(tx, rule, tx.now)


def run_rule_by(tx: Tx, rule: Row, instant: float) -> None:
    """See to it that the rule's next round comes no later than this."""
    instant = max(instant, tx.now)
    if not (waiting := open_tasks_of(tx, _subject(rule))):
        title, data = phrase("reminders", type=rule.type), {"rule": rule.id}
        plan_tasks(tx, [NewTask(rule_task_of(rule.kind), rule.entity_id, instant, title, _subject(rule), data)])
    elif waiting[0].run_at > instant:
        move_task(tx, waiting[0].id, instant)


def _subject(rule: Row) -> str:
    return f"reminder_rule:{rule.id}"


def _require(tx: Tx, type: str, key: str) -> tuple[Entity, Row]:
    entity = Tree(tx).require(key)
    if rule := tx.row(_RULE, entity=entity.id, type=type):
        return entity, rule
    raise NotFound(f"{entity.key} has no reminder rule for {type}")


def _described(entity: Entity, rule: Row) -> Rule:
    settings: _Settings = rule.settings
    return {**settings, "type": rule.type, "entity": entity.key, "kind": rule.kind}
