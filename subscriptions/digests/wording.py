"""What a digest says."""

from collections.abc import Sequence, Set
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from feeds.events import Event
from hub_core.links import Links
from mail_dispatch.carriers import DIGEST
from mail_dispatch.letter import MailingList, Wording
from subscriptions.people import Person
from subscriptions.stories import Stories

MOST_ITEMS = 50
_LONGEST_EXCERPT = 600
_DIGESTS = MailingList(0, "Digests")


def word_digest(
    links: Links,
    stories: Stories,
    person: Person,
    shown: Sequence[tuple[Event, int]],
    count: int,
    frequencies: Set[str],
) -> Wording:
    """`shown` has the newest of `count` events, newest first, each with the entity through which it came."""
    zone = ZoneInfo(person.preferences["timezone"])
    stories.load_payloads(event.seq for event, _ in shown)
    groups: dict[int | None, dict[str, Any]] = {}
    for event, via_id in shown:
        # A group of its own would set an anonymous event beside its actor's others.
        key = None if event.anonymous and event.actor_id == via_id else via_id
        if key not in groups:
            groups[key] = {**stories.tie(event, person, via_id)._asdict(), "items": []}
        story, moment = stories.tell(event, person), datetime.fromtimestamp(event.created_at, zone)
        story |= {name: _excerpt(story[name]) for name in ("summary", "payload")}
        groups[key]["items"].insert(0, story | {"time": f"{moment:%a} {moment.day} {moment:%b, %H:%M}"})

    period = next((each for each in ("weekly", "daily", "hourly") if each in frequencies), None)
    updates = f"{count:,} update{'' if count == 1 else 's'}"
    subject = f"Your {period} digest: {updates}" if period else f"{updates} held for you"
    context = {
        "period": period,
        "count": count,
        "groups": list(groups.values()),
        "more": count - len(shown),
        "inbox_url": f"{links.base}/inbox",
        "because": f"your digest is {period}" if period else "these updates waited for your quiet hours to end",
    }
    return Wording(DIGEST, subject, context, settings_url=links.mail_settings(), mailing_list=_DIGESTS)


def _excerpt(text: str | None) -> str | None:
    return f"{text[:_LONGEST_EXCERPT].rstrip()}…" if text and len(text) > _LONGEST_EXCERPT else text
