"""The events that tell the author and the app how an approval ended, and of later changes to its publication.

Each quotes a title, a link and a comment.
"""

import secrets
from typing import Literal

from sqlalchemy import select

from feeds.events import is_sent_by
from feeds.tables import events
from hub.approvals.assignees import asked_of
from hub.events.held import PUBLICATION, event_id_in, load_held
from hub.events.held_titles import title_phrase
from hub.events.input import EventInput, with_own_texts
from hub.events.publish import publish_own
from hub.webhooks.anonymity import ANONYMOUS_AUTHOR, DECISION_PREFIX
from hub_core.db.counters import advance
from hub_core.db.deletion import Going, deletion_hook
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.tables import users
from hub_core.entities.tree import Tree
from hub_core.event_translations import own_texts, phrases_in
from hub_core.fields import USER_PREFIX
from hub_core.phrases.phrase import Phrase, phrase
from hub_core.scheduler.planning import tasks_of
from subscriptions.users.people import load_people, zone_of

Decision = Literal["approved", "rejected", "cancelled", "expired"]
Change = Literal["rescheduled", "aborted"]
_e = events.c
_IS_ANNOUNCEMENT = _e.id.startswith(DECISION_PREFIX) & _e.direct & _e.update_type.startswith("approval_")


def announce(
    tx: Tx,
    task: Row,
    event: EventInput,
    what: Decision | Change,
    user_id: int | None,
    comment: str | None,
    publish_at: float | None = None,
) -> None:
    """`task` is the approval, and `user_id` whoever decided or changed it."""
    tree, author = Tree(tx), event.get("actor")
    payload: Phrase | str | None = comment
    if publish_at:
        time = phrase("publication_time", at=publish_at, zone=_zone_of(tree, author))
        payload = phrase("lines", lines=[comment, "", time]) if comment else time
    sender = tree[task.entity_id]
    # With no author it is for the app alone, but a direct event needs a receiver.
    told = [USER_PREFIX + author] if author else [user.key for user in tree.existing(asked_of(tx, [task.id])[task.id])]
    mark = ANONYMOUS_AUTHOR if author and event.get("anonymous") else ""
    announcement: EventInput = {
        "id": f"{DECISION_PREFIX}{task.id}:{secrets.token_hex(6)}{mark}",
        "sender": {"key": sender.key},
        "receivers": [{"key": key} for key in told or [sender.key]],
        "direct": True,
        "silent": not author,
        "update_type": f"approval_{'cancelled' if what == 'expired' else what}",
        "actor": tree[user_id].name if user_id else None,
        "url": event.get("url"),
    }
    announcement = with_own_texts(announcement, title=phrase(what, subject=title_phrase(event)), payload=payload)
    publish_own(tx, [announcement])


def announce_change(tx: Tx, task: Row, change: Change, user_id: int | None = None, comment: str | None = None) -> None:
    """Of a publication, as it is after the change. Only an approved one's author was promised a time."""
    if task.type != PUBLICATION:
        return
    for held in load_held(tx, [event_id_in(task.subject)]).values():
        for approval in (each for each in tasks_of(tx, task.subject) if each.reason == "approved"):
            publish_at = max(task.run_at, tx.now) if change == "rescheduled" else None
            announce(tx, approval, held.body, change, user_id, comment, publish_at)


def _zone_of(tree: Tree, author: str | None) -> str:
    user = tree.follow(USER_PREFIX + author) if author else None
    person = load_people(tree.tx, [user.id]).get(user.id) if user else None
    return zone_of(person) if person else "UTC"


def retitle_announcements(tx: Tx, sender_id: int, task_id: int, title: Phrase) -> None:
    """They keep their heading, and lose their link."""
    of_task = _e.id.startswith(f"{DECISION_PREFIX}{task_id}:") & _e.retracted_at.is_(None)
    found = select(_e.seq, _e.title, _e.translations).where(is_sent_by([sender_id]), _IS_ANNOUNCEMENT, of_task)
    for seq, former, translations in tx.rows(found):
        # One that version 0.1 stored, or that was corrected, has no phrase.
        said = phrases_in(translations).get("title") or phrase("labelled", label=(former or "").partition(": ")[0])
        tx.execute(events.update().filter_by(seq=seq).values(**own_texts(title=said | {"subject": title}), url=None))
        advance(tx, "access")


@deletion_hook
def erase_announced_comments(tx: Tx, going: Going) -> None:
    theirs = events.update().where(one_of(_e.actor_id, going[users]), _IS_ANNOUNCEMENT)
    tx.execute(theirs.values(payload=None, translated_payloads=None))
