"""Reads the audit log."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, bindparam, cast, exists, func, or_, select
from typing_extensions import TypedDict

from hub.tasks.listing import entities_meant
from hub_core.audit import IS_ABOUT_EXTENSION, audit_log
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Tx
from hub_core.db.word_search import has_pattern, pattern_of, words_of
from hub_core.entities.tables import entities, former_keys, users
from hub_core.entities.tree import Tree
from hub_core.fields import EntityKey, Identifier, Key, Moment, SearchText
from hub_core.i18n.language import Language
from hub_core.paging import Listing, RowId, Window, fetch_page
from hub_core.phrases.phrase import phrases_with, say

_c = audit_log.c
_DETAILS = (cast(_c.before, Text), cast(_c.after, Text))
_PHRASE = cast(_c.subject_phrase, Text)
_SEARCHED = (_c.subject, _c.action, _c.by, *_DETAILS)


class Wording(NamedTuple):
    """The words that a page shows for the log's codes."""

    actions: Mapping[str, str]
    authors: Mapping[str, str]
    details: Mapping[str, str]
    """For the names and values in `before` and `after`."""


class AuditFilter(TypedDict, total=False):
    entity: Key
    below: bool
    task: RowId
    by: Identifier
    action: Identifier
    q: SearchText


class AuditEntry(TypedDict):
    id: str
    at: Moment
    by: str
    action: str
    subject: str
    entity: EntityKey | None
    task: str | None
    before: dict[str, Any] | None
    after: dict[str, Any] | None


def search_audit(
    tx: Tx,
    wanted: AuditFilter,
    window: Window,
    within: Collection[int] | None = None,
    wording: Wording | None = None,
    language: Language | None = None,
) -> Listing[AuditEntry]:
    """`within` narrows it to those entities. Each word of `q` must occur in an entry, or in how it is shown.

    With a `language`, the hub's own titles are worded in it.
    """
    tree, query = Tree(tx), select(audit_log)
    if "entity" in wanted:
        meant = entities_meant(tree, wanted["entity"], wanted.get("below", False))
        within = meant if within is None else meant.intersection(within)
    if within is not None:
        query = query.where(_c.entity_id == next(iter(within)) if len(within) == 1 else one_of(_c.entity_id, within))
    for column, value in (
        (_c.task_id, wanted.get("task")),
        (_c.by, wanted.get("by")),
        (_c.action, wanted.get("action")),
    ):
        if value:
            query = query.where(column == value)
    for place, word in enumerate(words_of(wanted.get("q", ""))):
        name = f"word_{place}"
        found = or_(_has_word(name, word.isascii(), with_names=bool(wording)), *_worded_with(word, wording, language))
        query = query.where(found).params({name: pattern_of(word)})
    rows, cursor = fetch_page(tx, query, _c.id, window)
    tree.load(row.entity_id for row in rows)
    items: list[AuditEntry] = [
        {
            "id": str(row.id),
            "at": rfc3339(row.at),
            "by": row.by,
            "action": row.action,
            "subject": say(row.subject_phrase or row.subject, language) if language else row.subject,
            "entity": tree.key_of(row.entity_id),
            "task": row.task_id and str(row.task_id),
            "before": row.before,
            "after": row.after,
        }
        for row in rows
    ]
    return Listing(items, cursor)


@cache
def _has_word(parameter: str, is_ascii: bool, *, with_names: bool) -> ColumnElement[bool]:
    """In the entry, or `with_names` in those of its people and its entity, which a page shows."""
    has = partial(has_pattern, bindparam(parameter, type_=Text), is_ascii)
    stored = [has(text) for text in _SEARCHED]
    if not with_names:
        return or_(*stored)
    people = select(users.c.id).where(has(users.c.name))
    keys = select(entities.c.key).where(entities.c.id.in_(people))
    former = select(former_keys.c.key).where(former_keys.c.entity_id.in_(people))
    named = select(keys.union_all(former).cte())
    in_label = exists().where(entities.c.id == _c.entity_id, has(func.coalesce(entities.c.title, entities.c.key)))
    return or_(*stored, _c.by.in_(named), IS_ABOUT_EXTENSION & _c.subject.in_(named), in_label)


def _worded_with(word: str, wording: Wording | None, language: Language | None) -> Iterator[ColumnElement[bool]]:
    """The entries with a code that is shown as something that has the word."""

    def codes(labels: Mapping[str, str]) -> list[str]:
        return [code for code, label in labels.items() if word.casefold() in label.casefold()]

    if language:
        yield from map(_has_phrase, phrases_with(word, language))
    if wording:
        yield from (_c.action == code for code in codes(wording.actions))
        yield from (_c.by == code for code in codes(wording.authors))
        yield from map(_has_detail, codes(wording.details))


@cache
def _has_phrase(what: str) -> ColumnElement[bool]:
    return _PHRASE.contains(f'"{what}"', autoescape=True)


@cache
def _has_detail(code: str) -> ColumnElement[bool]:
    return or_(*(text.contains(f'"{code}"', autoescape=True) for text in _DETAILS))
