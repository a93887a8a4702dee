"""The form of one thing that a reader follows: what it shows, and what it saves."""

from typing import Any

from aiohttp import web

from hub.web.inputs import checked
from hub.web.pages.forms.edits import merge_edits
from hub.web.pages.forms.field_errors import FormErrors
from hub.web.pages.profile.choice_words import CHOICE_WORDS
from hub.web.pages.rendering.language import page_language
from hub_core.db.transaction import Tx
from hub_core.errors import Invalid
from hub_core.i18n.language import translatable
from subscriptions.follows.listing import FollowedEntity, followed_by_id
from subscriptions.follows.own_stars import tune_follow
from subscriptions.follows.stars import StarChoices
from subscriptions.follows.store import Follow
from subscriptions.users.signed_in import Reader

_TYPES_ERROR = translatable("Give at most 100 lower-case words, such as review_requested, with commas between them.")


def follow_as_form(follow: Follow, reader: Reader) -> dict[str, str]:
    selects = ("email_frequency", "inbox", "push") if reader.has_destinations else ("email_frequency", "inbox")
    own = {name: str(value).lower() for name, value in (follow.own or {}).items() if name in selects}
    return own | {f"type.{each}": each for each in follow.choice("update_types") or ()}


def save_follow_form(tx: Tx, request: web.Request, reader: Reader, entity_id: int) -> FollowedEntity:
    key, followed = followed_by_id(tx, reader.id, entity_id)
    form = merge_edits(request, follow_as_form(followed.follow, reader), CHOICE_WORDS)
    fields: dict[str, Any] = {"email_frequency": form.get("email_frequency")}
    fields["inbox"] = {"true": True, "false": False}.get(form.get("inbox", ""))
    if reader.has_destinations:
        fields["push"] = form.get("push")
    choices, types = checked(StarChoices, fields), _types_in(form)
    if set(types) != set(followed.follow.choice("update_types") or ()):
        try:
            choices |= checked(StarChoices, {"update_types": types})
        except Invalid:
            raise FormErrors({"update_types": page_language(request).gettext(_TYPES_ERROR)}) from None
    tune_follow(tx, reader.id, key, choices)
    return followed


def _types_in(form: dict[str, str]) -> list[str]:
    ticked = [value for name, value in form.items() if name.startswith("type.")]
    return list(dict.fromkeys([*ticked, *form.get("update_types", "").replace(",", " ").split()]))
