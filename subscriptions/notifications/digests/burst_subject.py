"""The subject of a burst: the mail that tells what gathered about one sender during the reader's delay."""

from collections.abc import Sequence

from feeds.events import Event
from hub_core.i18n.language import Language
from hub_core.text import one_line
from subscriptions.notifications.digests.shown_items import Totals
from subscriptions.notifications.event_views import EventViews
from subscriptions.users.people import Person


def burst_subject(views: EventViews, person: Person, first: Event, told: Totals) -> str:
    """It names actors only if every event has one to show, or it would put an anonymous event down to them."""
    language, count, are_comments = person.language, told.count, told.are_comments
    if not (sender := views.name_of(first, person, first.scope.sender_id)):
        if are_comments:
            return language.ngettext("%(count)s new comment", "%(count)s new comments", count)
        return language.ngettext("%(count)s new update", "%(count)s new updates", count)

    names = [one_line(views.view_of(event, person)["actor"] or "") for event in told.by_first_actors]
    if None not in told.actors and all(names):
        return (_commented if are_comments else _updated)(language, sender, names, len(told.actors) - 1)
    if are_comments:
        return language.ngettext(
            "%(count)s comment on %(sender)s", "%(count)s comments on %(sender)s", count, sender=sender
        )
    return language.ngettext("%(count)s update to %(sender)s", "%(count)s updates to %(sender)s", count, sender=sender)


def _commented(language: Language, sender: str, names: Sequence[str], others: int) -> str:
    values = {"sender": sender, "name": names[0], "second": names[-1]}
    if others == 0:
        return language.gettext("%(name)s commented on %(sender)s", **values)
    if others == 1:
        return language.gettext("%(name)s and %(second)s commented on %(sender)s", **values)
    return language.ngettext(
        "%(name)s and %(count)s other commented on %(sender)s",
        "%(name)s and %(count)s others commented on %(sender)s",
        others,
        **values,
    )


def _updated(language: Language, sender: str, names: Sequence[str], others: int) -> str:
    values = {"sender": sender, "name": names[0], "second": names[-1]}
    if others == 0:
        return language.gettext("Updates to %(sender)s from %(name)s", **values)
    if others == 1:
        return language.gettext("Updates to %(sender)s from %(name)s and %(second)s", **values)
    return language.ngettext(
        "Updates to %(sender)s from %(name)s and %(count)s other",
        "Updates to %(sender)s from %(name)s and %(count)s others",
        others,
        **values,
    )
