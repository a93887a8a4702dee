"""One-click unsubscribe (RFC 8058). It writes the reader's own choice, which no sync by the app undoes."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from hub_core.auth.signing import Signer
from hub_core.auth.user_tokens import has_same_address
from hub_core.branding import brand_by_id
from hub_core.brands import NO_BRAND, Brand
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree
from hub_core.errors import NotFound
from subscriptions.follows.store import editing_follows
from subscriptions.notifications.mail_outlook import MailOutlook, mail_outlook
from subscriptions.preferences.by_brand import BrandSetting, is_off_for, switch_brand
from subscriptions.preferences.store import (
    change_preferences,
    frequency_when_on,
    in_effect,
    stored_preferences,
    switched,
    with_changes,
)
from subscriptions.users.people import Person

Action = Literal["mute", "mute_below", "unmute", "stop_all", "resume_all", "stop_brand", "resume_brand"]
ALL_MAIL = 0
_MENTIONS: BrandSetting = "mention_frequency"


class UnsubscribeState(NamedTuple):
    outlook: MailOutlook | None
    """Of what the link mutes. None for all mail, for mentions, and for what has been deleted."""
    is_muted: bool
    is_all_off: bool
    can_resume: bool
    """All mail is off by the reader's own choice, and not the app's."""
    can_unmute: bool = False
    """The same, for the mute."""
    is_for_mentions: bool = False
    passes_mentions: bool = False
    """Mentions are still mailed in spite of a mute."""
    is_deleted: bool = False
    brand: Brand = NO_BRAND
    is_brand_off: bool = False
    locale: str | None = None


class Claim(NamedTuple):
    user_id: int
    entity_id: int
    address_generation: int = 0
    is_for_mentions: int = 0
    brand_id: int = 0
    """What would stop all mail, or all mentions, stops only this brand's."""
    groups_mark: int = 0


def unsubscribe_token(signer: Signer, person: Person, entity_id: int | None, brand: Brand = NO_BRAND) -> str:
    if brand.id:
        return signer.sign("unsubscribe", person.id, entity_id or ALL_MAIL, person.address_generation, False, brand.id)
    return signer.sign("unsubscribe", person.id, entity_id or ALL_MAIL, person.address_generation)


def digest_token(signer: Signer, person: Person, brand: Brand, groups_mark: int) -> str:
    claim = Claim(person.id, ALL_MAIL, person.address_generation, brand_id=brand.id, groups_mark=groups_mark)
    return signer.sign("unsubscribe", *claim)


def mentions_token(signer: Signer, person: Person, brand: Brand = NO_BRAND) -> str:
    return signer.sign("unsubscribe", person.id, ALL_MAIL, person.address_generation, True, brand.id)


def unsubscribe_state(tx: Tx, signer: Signer, token: str) -> UnsubscribeState:
    claim = open_token(tx, signer, token)
    app, own = stored_preferences(tx, claim.user_id)
    brand = brand_by_id(Tree(tx), claim.brand_id)
    state, preferences = _state(tx, claim, brand, app, own), in_effect(app, own)
    return state._replace(brand=brand, is_brand_off=is_off_for(preferences, brand), locale=preferences["locale"])


def _state(
    tx: Tx, claim: Claim, brand: Brand, app: Mapping[str, Any] | None, own: Mapping[str, Any] | None
) -> UnsubscribeState:
    user_id, entity_id, _, is_for_mentions, *_ = claim
    preferences, by_app = in_effect(app, own), in_effect(app, None)
    is_all_off = preferences["email_frequency"] == "off"
    overall = (is_all_off, by_app["email_frequency"] != "off")
    wants_any_mentions = preferences[_MENTIONS] != "off"
    wants_mentions = wants_any_mentions and not is_off_for(preferences, brand, _MENTIONS)
    if is_for_mentions:
        can_unmute = wants_any_mentions if brand.id else by_app[_MENTIONS] != "off"
        return UnsubscribeState(None, not wants_mentions, *overall, can_unmute, is_for_mentions=True)
    if entity_id == ALL_MAIL:
        return UnsubscribeState(None, is_all_off, *overall)
    tree = Tree(tx)
    if not tree.existing([entity_id]):
        return UnsubscribeState(None, True, *overall, is_deleted=True)
    outlook = mail_outlook(tree, user_id, entity_id)
    can_unmute = outlook.follow.app_choice("email_frequency") != "off"
    return UnsubscribeState(outlook, outlook.follow.is_muted, *overall, can_unmute, passes_mentions=wants_mentions)


def act(tx: Tx, signer: Signer, token: str, action: Action) -> UnsubscribeState:
    user_id, entity_id, _, is_for_mentions, brand_id, _ = open_token(tx, signer, token)
    is_on, is_for_all = action in ("unmute", "resume_all", "resume_brand"), action in ("stop_all", "resume_all")
    setting: BrandSetting = _MENTIONS if is_for_mentions and not is_for_all else "email_frequency"
    brand = brand_by_id(Tree(tx), brand_id)
    if action in ("stop_brand", "resume_brand"):
        if brand.id:
            switch_brand(tx, user_id, brand.id, is_on, "email_frequency")
    elif entity_id == ALL_MAIL and brand_id and not is_for_all:
        # Of a brand that is gone, no mail is left to stop.
        if brand.id:
            switch_brand(tx, user_id, brand.id, is_on, setting)
    elif entity_id == ALL_MAIL or is_for_all:
        _, own = stored_preferences(tx, user_id)
        change_preferences(tx, "own", {user_id: switched(is_on, frequency_when_on(own, setting), setting)})
    elif Tree(tx).existing([entity_id]):
        ids = mail_outlook(Tree(tx), user_id, entity_id).exceptions if action == "mute_below" else [entity_id]
        with editing_follows(tx, [(user_id, id) for id in ids]) as follows:
            for follow in follows.values():
                follow.own = with_changes(follow.own, switched(is_on, frequency_when_on(follow.own)))
    return unsubscribe_state(tx, signer, token)


def open_token(tx: Tx, signer: Signer, token: str) -> Claim:
    if numbers := signer.verify("unsubscribe", token):
        claim = Claim(*numbers)
        if has_same_address(tx, claim.user_id, claim.address_generation):
            return claim
    raise NotFound("this unsubscribe link is not valid")
