"""Judges a reply, puts the verdict on record, and queues the calls that take it to the app."""

from typing import Literal

from sqlalchemy import select
from typing_extensions import TypedDict

from feeds.events import Event, load_events
from feeds.trimmed import is_trimmed
from hub.replies.reading import IncomingMail
from hub.replies.reasons import DETAILS, Reason
from hub.webhooks.replies import queue_reply_calls, webhooks_for_replies
from hub.webhooks.tables import replies
from hub_core.access import Viewer
from hub_core.auth.reply_tokens import ReplyClaim, reply_generation
from hub_core.auth.signing import Signer
from hub_core.db.one_of import one_of
from hub_core.db.transaction import Row, Tx
from hub_core.entities.being_deleted import IS_ANY_MARKED, staying_rows
from hub_core.entities.tables import users
from hub_core.entities.tree import Tree

_u = users.c


class ReplyHandling(TypedDict):
    result: Literal["accepted", "duplicate", "ignored"]
    reason: Reason | None
    detail: str


def record_reply(tx: Tx, signer: Signer, mail: IncomingMail) -> ReplyHandling:
    """A mail that was ignored is judged afresh if it is handed in again."""
    claim, user = _claim_and_user(tx, mail)
    event = load_events(tx, [claim.event_seq]).get(claim.event_seq) if claim else None
    if event and is_trimmed(tx, event.seq):
        # Its replies have been collected, so a repeat could not be told.
        event = None
    fingerprint = signer.keyed(f"reply to {claim and claim[:2]}", mail.fingerprint)
    if tx.row(select(replies.c.id).filter_by(fingerprint=fingerprint, reason=None)):
        return {"result": "duplicate", "reason": None, "detail": "This reply has been accepted before."}

    tree = Tree(tx)
    listeners = webhooks_for_replies(tree, event) if event else []
    reason = _fault_of_mail(mail, claim, user) or _fault_of_answer(tree, mail, user, event)
    reason = reason or (None if listeners else "no_webhook")
    row = {
        "fingerprint": fingerprint,
        "message_id_header": mail.message_id,
        "user_id": user and user.id,
        "event_seq": event and event.seq,
        "reason": reason,
        "text": None if reason else mail.text,
        "created_at": tx.now,
    }
    tx.execute(replies.delete().filter_by(fingerprint=fingerprint))
    id = tx.scalar(replies.insert().values(row).returning(replies.c.id))
    if reason:
        return {"result": "ignored", "reason": reason, "detail": DETAILS[reason]}
    assert event
    queue_reply_calls(tx, id, event, listeners)
    return {"result": "accepted", "reason": None, "detail": DETAILS[None]}


def _claim_and_user(tx: Tx, mail: IncomingMail) -> tuple[ReplyClaim | None, Row | None]:
    """Of several claims, the author's own. With none, the user is whoever has the author's address."""
    if not mail.claims:
        by_address = select(users).where(_u.comparable_email == mail.author).order_by(_u.id).limit(1)
        return None, tx.row(by_address) if mail.author else None
    claimed = select(users, IS_ANY_MARKED).where(one_of(_u.id, {claim.user_id for claim in mail.claims}))
    named = {row.id: row for row in staying_rows(tx, tx.rows(claimed))}
    authors = {id for id, user in named.items() if user.comparable_email == mail.author}
    claim = next((each for each in mail.claims if each.user_id in authors), mail.claims[0])
    return claim, named.get(claim.user_id)


def _fault_of_mail(mail: IncomingMail, claim: ReplyClaim | None, user: Row | None) -> Reason | None:
    """Why it is not this reader's own mail."""
    if mail.is_automatic:
        return "automatic"
    if claim is None:
        return "bad_token" if mail.has_token else "no_token"
    if user is None or claim.generation != reply_generation(user.token_generation, user.address_generation):
        return "revoked"
    if mail.author is None or mail.author != user.comparable_email:
        return "other_sender"
    return "failed_dmarc" if mail.failed_dmarc else None


def _fault_of_answer(tree: Tree, mail: IncomingMail, user: Row | None, event: Event | None) -> Reason | None:
    assert user
    if event is None:
        return "too_old"
    if event.retracted_at:
        return "retracted"
    if not Viewer(tree, user.id).may_read_event(event.scope):
        return "no_access"
    if mail.text is None:
        return "unreadable"
    return None if mail.text else "empty"
