"""A task's result or error in a manager's language. The note that is kept is the API's, which is English."""

import re

from hub_core.i18n.language import Language, translatable

_PLAIN = {
    translatable("Waiting for its turn"),
    translatable("Skipped: the deadline was deleted"),
    translatable("Skipped: the deadline or its action was deleted"),
    translatable("Skipped: the deadline has passed"),
    translatable("Skipped: a later reminder is due as well"),
    translatable("Skipped: the rule was deleted"),
    translatable("It changed while it was being made, and is made again"),
    translatable("Published"),
    translatable("It was already published"),
    translatable("Made the form again"),
    translatable("Its files are gone"),
}
_NUMBER = re.compile(r"[0-9]{1,15}(?:,[0-9]{3}){0,4}")


def note_in(language: Language, note: str) -> str:
    """Any other is a person's comment, a plug-in's note or an error's own text, and stays as it is."""
    if note in _PLAIN:
        return language.gettext(note)
    numbers = [int(each.replace(",", "")) for each in _NUMBER.findall(note)]
    match _NUMBER.sub("#", note), numbers:
        case "Reminded # person" | "Reminded # people", [count]:
            return language.ngettext("Reminded %(count)s person", "Reminded %(count)s people", count)
        case "Reminded # person; # could not be mailed" | "Reminded # people; # could not be mailed", [count, others]:
            return language.ngettext(
                "Reminded %(count)s person; %(others)s could not be mailed",
                "Reminded %(count)s people; %(others)s could not be mailed",
                count,
                others=language.number(others),
            )
        case "Dropped # review" | "Dropped # reviews", [count]:
            return language.ngettext("Dropped %(count)s review", "Dropped %(count)s reviews", count)
        case "Dropped # topic" | "Dropped # topics", [count]:
            return language.ngettext("Dropped %(count)s topic", "Dropped %(count)s topics", count)
        case "Queued for #", [count]:
            # Translators: The count is of the people whom a transmittal is mailed to.
            return language.ngettext("Queued for %(count)s", "Queued for %(count)s", count)
        case "Stopped after # seconds", [count]:
            return language.ngettext("Stopped after %(count)s second", "Stopped after %(count)s seconds", count)
        case "Approval # expired", [id]:
            return language.gettext("Approval %(number)s expired", number=id)
        case "Approval # was escalated", [id]:
            return language.gettext("Approval %(number)s was escalated", number=id)
        case "Reminded # of approval #", [count, id]:
            return language.ngettext(
                "Reminded %(count)s of approval %(number)s",
                "Reminded %(count)s of approval %(number)s",
                count,
                number=id,
            )
    return note
