"""What a digest says."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from hub_core.auth.signing import Signer
from hub_core.fields import MAX_TITLE
from hub_core.i18n.language import Language
from hub_core.messages import MailingList, Message
from hub_core.text import excerpt
from mail_dispatch.rendering import SETTINGS_SLOT, render_if_it_fits
from subscriptions.notifications.digests.burst_subject import burst_subject
from subscriptions.notifications.digests.shown_items import MOST_ITEMS, Item, Selection, Totals, select_first
from subscriptions.notifications.digests.subject_and_footer import digest_footer, digest_subject
from subscriptions.notifications.event_views import EventViews, Via
from subscriptions.notifications.settings_by_link import group_token, mark_of_groups
from subscriptions.notifications.templating import kinds
from subscriptions.users.people import Person


class _Lengths(NamedTuple):
    """The most characters that an item shows."""

    title: int
    summary: int
    payload: int


_LENGTHS = (_Lengths(MAX_TITLE, 600, 600), _Lengths(300, 300, 300), _Lengths(200, 150, 150), _Lengths(100, 60, 60))


def digest_message(
    signer: Signer | None,
    views: EventViews,
    person: Person,
    items: Sequence[Item],
    totals: Totals,
    like: Message | None = None,
) -> tuple[Message, int]:
    """A mail that will not be clipped, and how many of the items it shows. They are the most urgent of one brand.

    Texts are shortened before any item is left out. A burst is threaded and listed `like` a single mail of its sender.
    Its groups then have that mail's settings. A preview has no `signer`, as its links open nothing.
    """
    views.load_contents(item.event.seq for item in items[:MOST_ITEMS])

    def message_for(count: int, lengths: _Lengths = _LENGTHS[-1]) -> Message:
        selection = select_first(items, totals, count)
        message = _message(None if like else signer, views, person, selection, lengths)
        if like:
            message.subject = burst_subject(views, person, items[0].event, selection.told)
            message.thread_id, message.mailing_list = like.thread_id, like.mailing_list
        return message

    most = min(len(items), MOST_ITEMS)
    for lengths in _LENGTHS:
        if render_if_it_fits(message := message_for(most, lengths)):
            return message, most
    count = 1 + bisect_left(range(2, most), True, key=lambda count: not render_if_it_fits(message_for(count)))
    return message_for(count), count


def _message(
    signer: Signer | None, views: EventViews, person: Person, selection: Selection, lengths: _Lengths
) -> Message:
    told = selection.told
    frequencies = {frequency for frequency, _ in told.waits}
    period = next((each for each in ("weekly", "daily", "hourly") if each in frequencies), None)
    held_for = {reason for frequency, reason in told.waits if frequency == "instant"}
    language, brand = person.language, views.audience.brand_for(selection.shown[0].event, person)
    groups = _groups(views, person, selection.shown, lengths)
    groups_mark = _link_settings(signer, groups)
    context = {
        "period": period,
        "count": told.count,
        "groups": groups,
        "more": selection.counted,
        "following": selection.following,
        "inbox_url": views.inbox_url(brand),
        **digest_footer(language, period, held_for),
    }
    return Message(
        kinds.DIGEST,
        digest_subject(language, period, told.count),
        context,
        settings_url=SETTINGS_SLOT,
        groups_mark=groups_mark,
        # A mail program can unsubscribe from, or filter by, a whole list. So each brand's digests are one of their own.
        mailing_list=MailingList(-brand.id, language.gettext("Digests")),
        language=language,
        brand=brand,
        url=views.inbox_url(brand),
        summary=_titles(language, groups, selection.counted),
    )


def _titles(language: Language, groups: Sequence[dict[str, Any]], more: int) -> str:
    """One on each line, and the newest of a group first, since a notification shows only its first lines."""
    lines = [excerpt(item["title"], _LENGTHS[-1].title) for group in groups for item in reversed(group["items"])]
    if more:
        lines.append(language.ngettext("and %(count)s more", "and %(count)s more", more))
    return "\n".join(lines)


def _groups(views: EventViews, person: Person, shown: Sequence[Item], lengths: _Lengths) -> list[dict[str, Any]]:
    """Personal news leads, then the group with the newest item. Each group reads from old to new."""
    zone = ZoneInfo(person.preferences["timezone"])
    groups: dict[tuple[int, bool] | None, dict[str, Any]] = {}
    for item in sorted(shown, key=lambda item: (item.is_personal, item.event.seq), reverse=True):
        event, via_id = item.event, person.id if item.is_personal else item.via_id
        # A group of its own would set an anonymous event beside its actor's others.
        key = None if event.anonymous and event.actor_id == via_id else (via_id, event.is_mention_of(person.id))
        if key not in groups:
            groups[key] = _group(views.via_of(event, person, via_id))
        view, moment = views.view_of(event, person), datetime.fromtimestamp(event.created_at, zone)
        if view["payload_html"] and len(view["payload"]) > lengths.payload:
            view["payload_html"] = None
        view |= {name: excerpt(view[name], longest) for name, longest in lengths._asdict().items() if view[name]}
        groups[key]["items"].insert(0, view | {"time": person.language.date_time(moment, "short")})
    return list(groups.values())


def _link_settings(signer: Signer | None, groups: Sequence[dict[str, Any]]) -> int:
    """Trades each group's `entity_id` for the link to that entity's settings, and answers their mark."""
    ids = [group.pop("entity_id") for group in groups]
    mark = mark_of_groups(signer, set(filter(None, ids))) if signer else 0
    for group, id in zip(groups, ids, strict=True):
        group["settings_url"] = SETTINGS_SLOT + (f"?group={group_token(signer, id, mark)}" if signer and id else "")
    return mark


def _group(via: Via) -> dict[str, Any]:
    reason = {"why": via.caption, "because": via.footer["because"]}
    return {"name": via.name, "url": via.url, "entity_id": via.named_id, **reason, "items": []}
