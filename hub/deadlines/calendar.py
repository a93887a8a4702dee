"""A person's deadlines as an iCalendar feed (RFC 5545)."""

from datetime import timedelta
from functools import cache, lru_cache

from sqlalchemy import select

from hub.deadlines.tables import deadlines, extensions, name_in_words
from hub_core.auth.signing import Signer
from hub_core.auth.user_tokens import feed_token_user
from hub_core.clock import as_datetime
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.members import has_role
from hub_core.entities.tables import memberships
from hub_core.entities.tree import Tree
from hub_core.errors import NotFound
from hub_core.i18n.language import translatable
from hub_core.text import one_line
from hub_core.uris import as_uri
from subscriptions.preferences.store import language_of

_MOST_EVENTS = 1000
# Translators: An entry in a calendar, such as "Essay: review due".
_DUE = translatable("%(name)s: %(deadline)s due")
_EXTENDED = translatable("%(name)s: %(deadline)s due (extended)")
_END = b"END:VCALENDAR\r\n"


def render_calendar(tx: Tx, signer: Signer, key: str, token: str) -> bytes:
    tree = Tree(tx)
    user = tree.follow(key)
    if user is None or feed_token_user(tx, signer, token, user.id) != user.id:
        raise NotFound("there is no such calendar, or its token is missing or revoked")
    own = (
        select(deadlines, extensions.c.due_at.label("extended"))
        .join_from(memberships, deadlines, deadlines.c.entity_id == memberships.c.entity_id)
        .outerjoin(extensions, (extensions.c.deadline_id == deadlines.c.id) & (extensions.c.user_id == user.id))
        .where(memberships.c.user_id == user.id, has_role("member"), is_staying(tx, deadlines.c.entity_id))
    )
    rows = tx.rows(own.order_by(deadlines.c.due_at.desc(), deadlines.c.id).limit(_MOST_EVENTS))
    tree.load(row.entity_id for row in rows)
    events, language = [], language_of(tx, user.id)
    for row in rows:
        entity, due_at = tree[row.entity_id], max(row.due_at, row.extended or 0)
        summary = language.gettext(
            _EXTENDED if due_at > row.due_at else _DUE, name=entity.label, deadline=name_in_words(row)
        )
        uid = f"{signer.opaque('deadline', row.id)}@starfeed"
        events.append(_event(uid, row.revision, row.updated_at, due_at, summary, entity.url))
    return b"".join([_head(language.gettext("Deadlines")), *events, _END])


@cache
def _head(name: str) -> bytes:
    # Imported late, because it would hold several megabytes in every process for good.
    from icalendar import Calendar

    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Starfeed//Deadlines//EN")
    calendar.add("x-wr-calname", one_line(name))
    calendar.add("refresh-interval", timedelta(hours=1), parameters={"VALUE": "DURATION"})
    return bytes(calendar.to_ical()).removesuffix(_END)


@lru_cache(maxsize=4 * _MOST_EVENTS)
def _event(uid: str, revision: int, updated_at: float, due_at: float, summary: str, url: str | None) -> bytes:
    """Slow to write, and the same for all of an entity's members, whose programs ask every hour."""
    from icalendar import Event

    event = Event()
    event.add("uid", uid)
    event.add("sequence", revision)
    event.add("dtstamp", as_datetime(updated_at))
    # With no end, the event is a point in time (section 3.6.1).
    event.add("dtstart", as_datetime(due_at))
    event.add("transp", "TRANSPARENT")
    event.add("summary", one_line(summary))
    if url:
        event.add("url", as_uri(url))
    return bytes(event.to_ical())
