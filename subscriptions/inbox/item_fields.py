"""Inbox items as their reader sees them: in full, each with why they got it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal, NotRequired

from sqlalchemy import bindparam, select
from typing_extensions import TypedDict

from feeds.entries import entries_for
from feeds.events import Event, PayloadFormat, load_contents
from feeds.scan import VisibleEvent
from hub_core.clock import rfc3339
from hub_core.db.one_of import one_of
from hub_core.entities.names import actor_names, labels_of
from hub_core.fields import MAX_SUMMARY, EntityKey, Moment, Shown, check_url
from hub_core.i18n.language import translatable
from hub_core.markdown import html_of
from subscriptions.follows.store import Follow, follows_among
from subscriptions.inbox.by_state import Selection
from subscriptions.inbox.event_items import Item
from subscriptions.inbox.read_marks import Mark, marks_of
from subscriptions.inbox.tables import inbox_items
from subscriptions.inbox.task_reading import AnyItem, TaskItem

_VIA = select(inbox_items.c.event_seq, inbox_items.c.via_id, inbox_items.c.by_star).where(
    inbox_items.c.user_id == bindparam("user"), one_of(inbox_items.c.event_seq, "seqs")
)
_Reason = Literal[
    "mentioned", "sent_to_you", "about_you", "star", "membership", "followed", "reminder", "approval", "transmittal"
]
# The others are transmittals and submittals.
_TASK_REASONS: dict[str, _Reason] = {"reminder": "reminder", "approval_requested": "approval"}
_NAMELESS = (None, None)
_SENTENCES = {
    "mentioned": translatable("You were mentioned."),
    "sent_to_you": translatable("It was sent to you."),
    "about_you": translatable("It is about you."),
    "star": translatable("You starred %(name)s."),
    "membership": translatable("You are a member of %(name)s."),
    "former_membership": translatable("You were a member of %(name)s."),
    "followed": translatable("You followed %(name)s at the time."),
    "reminder": translatable("It is a reminder for you."),
    "approval": translatable("Your approval is asked for."),
    "transmittal": translatable("These files were sent to you."),
}
_SENTENCES_WITHOUT_NAME = _SENTENCES | {
    "star": translatable("You starred something that this concerns."),
    "membership": translatable("You are a member of something that this concerns."),
    "former_membership": translatable("You were a member of something that this concerns."),
    "followed": translatable("You followed something that this concerns at the time."),
}


class InboxItem(TypedDict):
    event: str
    read: bool
    archived: bool
    snoozed_until: Moment | None
    title: str
    url: str | None
    summary: str | None
    payload: str | None
    payload_format: PayloadFormat
    payload_html: Annotated[str | None, Shown(description="A Markdown payload as HTML that is safe to show.")]
    data: dict[str, Any] | None
    update_type: str
    author: str | None
    created: Moment
    arrived: Annotated[Moment, Shown(description="When it last came back from a snooze, or else `created`.")]
    sender: EntityKey | None
    sender_title: str | None
    via: EntityKey | None
    via_title: str | None
    reason: _Reason
    why: Annotated[str, Shown(description="The reason as a sentence.")]
    count: NotRequired[Annotated[int, Shown(description="In a group: how many items it has. This is its newest.")]]
    actors: NotRequired[Annotated[list[str], Shown(description="In a group: the names of its latest three actors.")]]
    events: NotRequired[Annotated[list[str], Shown(description="In a group: the ids of its items.")]]


def marks_on(selection: Selection, found: Sequence[AnyItem]) -> dict[int, Mark]:
    state, user_id = selection.state, selection.user_id
    read = {item.position for item in found if isinstance(item, Item) and item.event.arrives_read_for(user_id)}
    implied = {item.position: state.implied_mark(item.position, item.position in read) for item in found}
    return implied | marks_of(selection.tx, user_id, implied if state.marked_at else ())


def describe_items(selection: Selection, page: Sequence[AnyItem]) -> list[InboxItem]:
    marks = marks_on(selection, page)
    authors = (selection.wording[item].author_id for item in page if isinstance(item, TaskItem))
    names = actor_names(selection.tx, set(filter(None, authors)))
    of_events = iter(_describe_events(selection, [item for item in page if isinstance(item, Item)], marks))
    return [
        next(of_events) if isinstance(item, Item) else _describe_task(selection, item, marks[item.position], names)
        for item in page
    ]


def _describe_task(selection: Selection, item: TaskItem, mark: Mark, names: Mapping[int, str]) -> InboxItem:
    feed, message, sender_id = selection.source.feed, selection.wording[item], selection.known_sender(item)
    sender = feed.viewer.tree[sender_id] if sender_id else None
    reason = _TASK_REASONS.get(item.row.update_type, "transmittal")
    return {
        "event": item.id,
        "read": mark.is_read,
        "archived": mark.is_archived,
        "snoozed_until": rfc3339(mark.snoozed_until) if mark.snoozed_until else None,
        "title": message.subject,
        "url": _web_address(message.url),
        "summary": message.summary and message.summary[:MAX_SUMMARY],
        "payload": None,
        "payload_format": "text",
        "payload_html": None,
        "data": None,
        "update_type": item.row.update_type,
        "author": names.get(message.author_id or 0),
        "created": rfc3339(item.row.created_at),
        "arrived": rfc3339(mark.returned_at or item.row.created_at),
        "sender": sender.key if sender else None,
        "sender_title": sender.public_label if sender else None,
        "via": None,
        "via_title": None,
        "reason": reason,
        "why": feed.language.gettext(_SENTENCES[reason]),
    }


def _web_address(url: str | None) -> str | None:
    """Nothing has checked a plug-in's link before, and pages follow it."""
    try:
        return check_url(url) if url else None
    except ValueError:
        return None


def _describe_events(selection: Selection, page: Sequence[Item], marks: Mapping[int, Mark]) -> list[InboxItem]:
    feed, user_id = selection.source.feed, selection.user_id
    viewer, tx = feed.viewer, selection.tx
    found = [item.event for item in page]
    visible = [VisibleEvent(event, "full") for event in found]
    seqs = [event.seq for event in found]
    stored = tx.rows(_VIA, user=user_id, seqs=seqs)
    vias, by_star = ({row[0]: row[column] for row in stored} for column in (1, 2))
    viewer.tree.load(vias.values())
    follows = follows_among(tx, [user_id], set(vias.values()))[user_id]
    contents = load_contents(tx, seqs)

    labels = labels_of(tx, (viewer.tree[id] for id in {*vias.values(), *(event.scope.sender_id for event in found)}))

    @cache
    def key_and_label(entity_id: int) -> tuple[str | None, str | None]:
        entity = viewer.tree[entity_id]
        return (entity.key, labels[entity_id]) if entity.key and viewer.may_read_entity(entity_id) else _NAMELESS

    items: list[InboxItem] = []
    for event, entry in zip(found, entries_for(feed, visible), strict=True):
        via_id = user_id if user_id in event.scope.listed else vias.get(event.seq, user_id)
        follow = follows.get(via_id, Follow())
        reason = _reason(event, user_id, via_id, by_star.get(event.seq), follow)
        wording = "former_membership" if reason == "membership" and follow.as_member is None else reason
        hidden_actor = event.actor_id if event.anonymous else None
        via, via_title = _NAMELESS if via_id in (user_id, hidden_actor) else key_and_label(via_id)
        sender, sender_title = _NAMELESS if event.hides_sender else key_and_label(event.scope.sender_id)
        mark, content = marks[event.seq], contents[event.seq]
        payload = content.payload_in(feed.language)
        items.append(
            {
                "event": event.id,
                "read": mark.is_read,
                "archived": mark.is_archived,
                "snoozed_until": rfc3339(mark.snoozed_until) if mark.snoozed_until else None,
                "title": entry.title,
                "url": entry.url,
                "summary": entry.summary,
                "payload": payload,
                "payload_format": content.payload_format,
                "payload_html": html_of(payload, content.is_markdown),
                "data": content.data,
                "update_type": event.update_type,
                "author": entry.author,
                "created": rfc3339(event.shown_at),
                "arrived": rfc3339(mark.returned_at or event.shown_at),
                "sender": sender,
                "sender_title": sender_title,
                "via": via,
                "via_title": via_title,
                "reason": reason,
                "why": feed.language.gettext((_SENTENCES if via else _SENTENCES_WITHOUT_NAME)[wording], name=via_title),
            }
        )
    return items


def _reason(event: Event, user_id: int, via_id: int, by_star: bool | None, follow: Follow) -> _Reason:
    if event.is_mention_of(user_id):
        return "mentioned"
    if via_id == user_id:
        return "sent_to_you" if user_id in event.scope.listed else "about_you"
    if by_star is not None:
        return "star" if by_star else "membership"
    return "star" if follow.is_starred else "membership" if follow.as_member else "followed"
