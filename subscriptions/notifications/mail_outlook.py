"""What a reader's pages say of the mail that an entity brings them. Every sentence rests on a forecast."""

from collections.abc import Mapping
from itertools import compress
from typing import Annotated, NamedTuple

from hub_core.access import Viewer, entity_readers
from hub_core.db.transaction import Tx
from hub_core.entities.names import labels_of
from hub_core.entities.tree import Tree
from hub_core.fields import Shown
from hub_core.i18n.language import translatable
from mail_dispatch.suppression import suppressed_among
from subscriptions.follows.listing import with_own_frequency
from subscriptions.follows.store import Follow
from subscriptions.notifications.decide import Decision
from subscriptions.notifications.forecast import ANY_TYPE, forecast_mail_about
from subscriptions.preferences.by_brand import is_off_for
from subscriptions.preferences.by_type import default_label, type_labels
from subscriptions.users.own_account import OwnStar
from subscriptions.users.people import Person

_MAILED = {
    "instant": translatable("You get mail about %(name)s as it changes."),
    "hourly": translatable("You get mail about %(name)s in your hourly digest."),
    "daily": translatable("You get mail about %(name)s in your daily digest."),
    "weekly": translatable("You get mail about %(name)s in your weekly digest."),
}
_NOT_MAILED = {
    "all_off": translatable("You get no mail about %(name)s, because all your mail is off."),
    "brand_off": translatable("You get no mail about %(name)s, because you stopped all mail from its sender."),
    "muted": translatable("You get no mail about %(name)s, because it is muted."),
    "muted_above": translatable("You get no mail about %(name)s, because %(other)s is muted."),
    "not_subscribed": translatable("You get no mail about %(name)s, because you do not follow it."),
    "no_access": translatable("You get no mail about %(name)s, because you cannot open it."),
    "no_address": translatable("You get no mail about %(name)s, because you have no mail address here."),
    "suppressed": translatable("You get no mail about %(name)s, because mail to your address was refused."),
    "types_off": translatable("You get no mail about %(name)s, because mail is off for its types of update."),
}
# By whether it is a star, and whether it is on the entity itself.
_FOLLOWING = {
    (True, True): translatable("You starred this."),
    (True, False): translatable("You follow this because you starred %(other)s."),
    (False, True): translatable("You follow this as a member."),
    (False, False): translatable("You follow this as a member of %(other)s."),
}


class MailOutlook(NamedTuple):
    name: str
    """The entity's, or its kind if the reader may not read it."""
    following: str | None
    """How they follow it, if they do."""
    mail: str
    obstacle: str | None
    """Why no mail comes."""
    muted_above: str | None
    """The key of the entity above whose mute covers it."""
    exceptions: list[int]
    """The entities below that bring mail in spite of a mute."""
    follow: Follow
    """Of the entity itself."""


class ExplainedStar(OwnStar):
    following: Annotated[
        str | None, Shown(description="How the reader follows it, as a sentence. Null if they do not.")
    ]
    mail: Annotated[str, Shown(description="What mail it brings them, or why none, in sentences.")]


def mail_outlook(tree: Tree, user_id: int, entity_id: int) -> MailOutlook:
    person, [by_type] = forecast_mail_about(tree, user_id, [entity_id])
    viewer, language = Viewer(tree, user_id), person.language

    def name_of(id: int | None) -> str:
        # The forecast has loaded the memberships that open the entity itself.
        is_known_open = id == entity_id and entity_readers(tree, entity_id).admit(user_id, person.member_of)
        if id and (is_known_open or viewer.may_read_entity(id)):
            return labels_of(tree.tx, [tree[id]])[id]
        return language.gettext("a %(kind)s", kind=tree[id or entity_id].kind)

    name, own = name_of(entity_id), person.follows.get(entity_id) or Follow()
    # The type that gets furthest speaks for the entity.
    best = min(by_type.values(), key=lambda each: (bool(each.skip_reason), each.via_id is None))
    following = muted_above = None
    if best.via_id and (follow := person.follows.get(best.via_id)):
        following = language.gettext(
            _FOLLOWING[follow.is_starred, best.via_id == entity_id], other=name_of(best.via_id)
        )
    if not (obstacle := _obstacle(tree, person, entity_id, best)):
        return MailOutlook(name, following, _mailed(tree, person, name, by_type), None, None, [], own)

    sentences = [language.gettext(_NOT_MAILED[obstacle], name=name, other=name_of(best.decided_by))]
    if obstacle == "muted_above" and best.decided_by and viewer.may_read_entity(best.decided_by):
        muted_above = tree[best.decided_by].key
    exceptions = _mailed_below(tree, user_id, entity_id) if obstacle in ("muted", "muted_above") else []
    if exceptions:
        sentence = language.ngettext(
            "You still get mail about %(names)s, which has a setting of its own.",
            "You still get mail about these, which have settings of their own: %(names)s.",
            len(exceptions),
            names=language.listed([name_of(id) for id in exceptions]),
        )
        sentences.append(sentence)
    return MailOutlook(name, following, " ".join(sentences), obstacle, muted_above, exceptions, own)


def with_outlook(tx: Tx, user_id: int, star: OwnStar) -> ExplainedStar:
    tree = Tree(tx)
    outlook = mail_outlook(tree, user_id, tree.require(star["entity"]).id)
    return {**star, "following": outlook.following, "mail": outlook.mail}


def _obstacle(tree: Tree, person: Person, entity_id: int, best: Decision) -> str | None:
    if person.preferences["email_frequency"] == "off":
        return "all_off"
    if is_off_for(person.preferences, best.brand):
        return "brand_off"
    if best.skip_reason == "email_off" and best.decided_by:
        return "muted" if best.decided_by == entity_id else "muted_above"
    if best.skip_reason == "email_off":
        return "types_off"
    return best.skip_reason or ("suppressed" if suppressed_among(tree.tx, [person.email or ""]) else None)


def _mailed(tree: Tree, person: Person, name: str, by_type: Mapping[str, Decision]) -> str:
    language, usual = person.language, by_type[ANY_TYPE]
    mailed = [type for type, decision in by_type.items() if not decision.skip_reason]

    def listed(types: list[str]) -> str:
        labels = type_labels(tree.tx, person.id)
        return language.listed([labels.get(type) or default_label(type, language) for type in types])

    frequency = by_type[mailed[0]].frequency
    sentences = [language.gettext(_MAILED[frequency], name=name)]
    if usual.skip_reason:
        sentences.append(language.gettext("It covers only these types of update: %(types)s.", types=listed(mailed)))
    elif left_out := [type for type in by_type if type not in mailed]:
        sentences.append(language.gettext("It leaves out these types of update: %(types)s.", types=listed(left_out)))
    if others := [type for type in mailed if by_type[type].frequency != frequency]:
        sentences.append(language.gettext("These types have another frequency: %(types)s.", types=listed(others)))
    return " ".join(sentences)


def _mailed_below(tree: Tree, user_id: int, entity_id: int) -> list[int]:
    tuned = tree.existing(with_own_frequency(tree.tx, user_id))
    below = [each.id for each in tuned if entity_id in [above.id for above in tree.lineage(each.id)[1:]]]
    forecasts = forecast_mail_about(tree, user_id, below)[1] if below else []
    is_mailed = (any(not decision.skip_reason for decision in by_type.values()) for by_type in forecasts)
    return list(compress(below, is_mailed))
