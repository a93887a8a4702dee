"""Whom a reminder that is sent by hand reaches, in words."""

from collections import Counter

from hub_core.i18n.language import Language
from hub_core.outbox.deliveries import SUPPRESSED


def reach_in_words(language: Language, count: int, unmailed: Counter[str]) -> list[str]:
    """Of a forecast. Empty if there is no one to remind."""
    return [_will_be_mailed(language, count), *_why_not_mailed(language, unmailed)] if count or unmailed else []


def _why_not_mailed(language: Language, unmailed: Counter[str]) -> list[str]:
    """A sentence for each reason in a forecast."""
    off, unknown, dead = unmailed["email_off"], unmailed["no_address"], unmailed[SUPPRESSED]
    sentences = {
        language.ngettext(
            "%(count)s person has switched mail off.", "%(count)s people have switched mail off.", off
        ): off,
        language.ngettext(
            "%(count)s person has no mail address.", "%(count)s people have no mail address.", unknown
        ): unknown,
        language.ngettext(
            "%(count)s person has an address that bounces or is blocked.",
            "%(count)s people have addresses that bounce or are blocked.",
            dead,
        ): dead,
    }
    said = [sentence for sentence, count in sentences.items() if count]
    return [*said, language.gettext("Those who are not mailed still find it in their inbox.")] if said else []


def _will_be_mailed(language: Language, count: int) -> str:
    return language.ngettext(
        "%(count)s person will get this reminder by mail.", "%(count)s people will get this reminder by mail.", count
    )


def now_reminding(language: Language, count: int) -> str:
    if not count:
        return language.gettext("The reminder goes to inboxes, but no one is mailed.")
    return language.ngettext("Reminding %(count)s person by mail.", "Reminding %(count)s people by mail.", count)
