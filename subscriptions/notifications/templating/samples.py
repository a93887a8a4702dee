"""The kinds of template, each with sample values for its variables. A template is tried on these as it is saved."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from hub_core.clock import MINUTE
from hub_core.i18n.language import ENGLISH, Language, translatable
from hub_core.phrases.phrase import phrase, say
from mail_dispatch.templating.app_data import NO_DATA, for_templates
from subscriptions.auth.sign_in_links import MAILED_LINK_LIFE
from subscriptions.notifications.digests.subject_and_footer import digest_footer, digest_subject
from subscriptions.notifications.footers import footer
from subscriptions.notifications.templating.forms import FORM

_URL = "https://app.example/spec"
_INBOX = "https://hub.example/inbox"
_TIME = datetime(2030, 5, 17, 9, 30, tzinfo=UTC)
_STARRED = translatable("You got this because you starred %(name)s.")
_TEXTS = {
    "summary": "It now covers yearly plans.",
    "payload": "Nine euros a month.\nPlease comment.",
    "payload_html": None,
    "url": _URL,
}
_EVENT_VIEW = {
    "title": "Spec: new pricing section",
    "update_type": "modified",
    "sender": "Spec",
    "actor": "Ann Lee",
    "data": NO_DATA,
    "tagged": [("Spec", _URL), ("Apollo", "https://app.example/apollo")],
    **_TEXTS,
}


def _event(language: Language) -> dict[str, Any]:
    why = footer(language, _STARRED, name="Apollo")
    return {**_EVENT_VIEW, "subject": _EVENT_VIEW["title"], **why, "inbox_url": _INBOX}


def _digest(language: Language) -> dict[str, Any]:
    group = {
        "name": "Apollo",
        "url": "https://app.example/apollo",
        "why": language.gettext("Because you starred %(name)s.", name="Apollo"),
        "because": footer(language, _STARRED, name="Apollo")["because"],
        "settings_url": "https://hub.example/mail-settings/sample",
        "items": [_EVENT_VIEW | {"time": language.date_time(_TIME, "short")}] * 2,
    }
    return {
        "subject": digest_subject(language, "daily", 2),
        "period": "daily",
        "count": 2,
        "more": 0,
        "following": 0,
        "groups": [group],
        "inbox_url": _INBOX,
        **digest_footer(language, "daily", ()),
    }


def _reminder(language: Language) -> dict[str, Any]:
    values = {"deadline": "review", "name": "Apollo", "time": language.date_time(_TIME, "full")}
    return {
        "subject": language.gettext("Reminder: %(deadline)s for %(name)s is due %(time)s", **values),
        "text": language.gettext("The %(deadline)s deadline for %(name)s is %(time)s.", **values),
        "items": [("Review the spec", _URL)],
        "note": "Please be on time.",
        "url": _URL,
        **footer(language, translatable("You got this because you are a member of %(name)s."), name="Apollo"),
    }


def _task(language: Language) -> dict[str, Any]:
    return {
        "subject": language.gettext("Please approve: %(title)s", title="Spec"),
        "sentence": language.gettext("You are asked to approve or reject this before it is published."),
        "title": "Spec",
        "entity": "Apollo",
        "author": "Ann Lee",
        "publish_at": language.date_time(_TIME, "full"),
        "error": None,
        "task_url": "https://hub.example/tasks?task=1",
        **footer(language, translatable("You got this because your approval is asked for.")),
        **_TEXTS,
    }


def _form(language: Language) -> dict[str, Any]:
    return {
        "type": "transmittal",
        "number": 7,
        "title": say(phrase("labelled", label=phrase("transmittal", number=7), subject="Floor plans"), language),
        "subject": "Floor plans",
        "message": "For review by Friday.",
        "date": _TIME.date().isoformat(),
        "date_text": language.day(_TIME.date(), "full"),
        "entity": "Apollo",
        "actor": "Ann Lee",
        "recipients": ["Bob Ray"],
        "files": [{"name": "plan.pdf", "size": 48213, "size_text": language.size(48213), "sha256": "9f86d081" * 8}],
    }


def _transmittal(language: Language) -> dict[str, Any]:
    facts = _form(language)
    return {
        **facts,
        "subject": facts["title"],
        "zip_name": "transmittal-7.zip",
        "zip_size": language.size(45_000),
        "download_url": None,
        "expires": language.date_time(_TIME + timedelta(days=7), "full"),
    }


def _sign_in(language: Language) -> dict[str, Any]:
    return {
        "subject": language.gettext("Sign in to %(site)s", site="hub.example"),
        "site": "hub.example",
        "name": "Bob Ray",
        "url": "https://hub.example/login/sample",
        "minutes": MAILED_LINK_LIFE // MINUTE,
    }


_SAMPLES = {
    "event": _event,
    "digest": _digest,
    "reminder": _reminder,
    "task": _task,
    "transmittal": _transmittal,
    "sign_in": _sign_in,
    FORM: _form,
}
TEMPLATE_KINDS = tuple(_SAMPLES)


def sample_of(kind: str, language: Language = ENGLISH) -> Mapping[str, Any]:
    """The hub's own words are in this language. What stands for an app's or a user's is English."""
    return _SAMPLES[kind](language)


def sample_with(kind: str, language: Language, data: dict[str, Any]) -> Mapping[str, Any]:
    """The sample of an event or a digest, in which each event has this data."""
    sample, own = sample_of(kind, language), {"data": for_templates(data)}
    if kind == "event":
        return {**sample, **own}
    [group] = sample["groups"]
    return {**sample, "groups": [group | {"items": [item | own for item in group["items"]]}]}
