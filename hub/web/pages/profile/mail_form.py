"""The profile's form of mail settings: what it shows, and what it saves."""

from collections.abc import Mapping
from typing import Any

from aiohttp import web

from hub.web.inputs import checked
from hub.web.pages.forms.edits import merge_edits
from hub.web.pages.forms.field_errors import FormErrors
from hub.web.pages.profile.choice_words import CHOICE_WORDS
from hub.web.pages.rendering.clock import delay_label
from hub.web.pages.rendering.language import page_language
from hub_core.db.transaction import Tx
from hub_core.errors import Invalid
from hub_core.fields import spelt_as_zone
from hub_core.i18n.language import Language, translatable
from subscriptions.preferences.fields import PreferenceFields
from subscriptions.preferences.store import in_effect, stored_preferences
from subscriptions.users.profile import NO_DELAY, quiet_hours_in, save_own_preferences, usual_frequency

_ERRORS = {
    "email_frequency": translatable("Choose how often you want mail."),
    "timezone": translatable("Choose a time zone from the list, such as Europe/Berlin."),
    "digest_hour": translatable("Give a time of day, such as 08:00."),
    "quiet_hours": translatable("Give two different times, such as 22:00 and 07:00, or leave both empty."),
    "mention_frequency": translatable("Choose how often you want mail about mentions."),
    "email_delay": translatable("Choose a wait of up to an hour."),
    "push": translatable("Choose what is pushed to you."),
}
MAIL_WORDS = {
    **CHOICE_WORDS,
    "mail": translatable("Mail"),
    "timezone": translatable("Time zone"),
    "digest_hour": translatable("Digests arrive at"),
    "quiet_hours": translatable("Quiet hours"),
    "none": translatable("None"),
    "quiet_from": translatable("Quiet hours from"),
    "quiet_to": translatable("Quiet hours until"),
    "mention_frequency": translatable("Mentions"),
    "email_delay": translatable("Wait before mailing"),
}
_DELAYS = (NO_DELAY, "PT2M", "PT5M", "PT15M", "PT30M", "PT1H")
_SELECTS = ("mention_frequency", "email_delay", "push")


def save_mail_form(tx: Tx, request: web.Request, user_id: int) -> None:
    app, own = stored_preferences(tx, user_id)
    saved = mail_as_form(in_effect(app, own), usual_frequency(app, own))
    language = page_language(request)
    form = merge_edits(request, saved, MAIL_WORDS | delay_choices(language, saved["email_delay"]))
    wanted = _as_preferences(form)
    errors = {name: language.gettext(_ERRORS[name]) for name, value in wanted.items() if not _is_valid(name, value)}
    if errors:
        raise FormErrors(errors)
    save_own_preferences(tx, user_id, "mail" in form, wanted)


def delay_choices(language: Language, present: str | None) -> dict[str, str]:
    """The app may have set a delay that is not on offer."""
    return {each: delay_label(language, each) for each in (*_DELAYS, present or NO_DELAY)}


def mail_as_form(preferences: Mapping[str, Any], frequency: str) -> dict[str, str]:
    is_on, quiet = preferences["email_frequency"] != "off", quiet_hours_in(preferences) or {}
    return {
        "mail": "on" if is_on else "",
        "email_frequency": frequency,
        "timezone": preferences["timezone"],
        "digest_hour": preferences["digest_hour"],
        "quiet_from": quiet.get("from", ""),
        "quiet_to": quiet.get("to", ""),
        "mention_frequency": preferences["mention_frequency"],
        "email_delay": preferences["email_delay"] or NO_DELAY,
        "push": preferences["push"],
    }


def _as_preferences(form: Mapping[str, str]) -> dict[str, Any]:
    quiet = {"from": form.get("quiet_from", ""), "to": form.get("quiet_to", "")}
    return {
        "email_frequency": form.get("email_frequency", ""),
        "timezone": spelt_as_zone(form.get("timezone", "").strip()),
        "digest_hour": form.get("digest_hour", ""),
        "quiet_hours": quiet if any(quiet.values()) and "no_quiet" not in form else None,
        **{name: form[name] for name in _SELECTS if name in form},
    }


def _is_valid(name: str, value: Any) -> bool:
    try:
        checked(PreferenceFields, {name: value})
    except Invalid:
        return False
    # Off is the switch, and not one of the frequencies.
    is_off = name == "email_frequency" and value == "off"
    return not (is_off or (name == "quiet_hours" and value and value["from"] == value["to"]))
