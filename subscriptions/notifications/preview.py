"""Shows what a template makes of a real event, or of sample values. Nothing is stored or sent."""

from typing import Annotated

from pydantic import with_config

from feeds.events import require_event
from hub_core.branding import brand_of
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree
from hub_core.errors import Invalid
from hub_core.event_data import Data
from hub_core.fields import EXACT, USER_PREFIX, Identifier, Key, LanguageTag, Shown
from hub_core.i18n.registry import language_for
from hub_core.links import Links
from hub_core.messages import Envelope
from hub_core.settings import Mailbox
from mail_dispatch.rendering import render
from mail_dispatch.templating.choice import EVERYWHERE, CustomTemplate, TemplateQuery, choose_templates
from mail_dispatch.templating.mail import query_for, render_custom
from subscriptions.notifications.digests.message import digest_message
from subscriptions.notifications.digests.shown_items import Item, Totals
from subscriptions.notifications.event_messages import event_message
from subscriptions.notifications.event_views import EventViews
from subscriptions.notifications.templating import kinds
from subscriptions.notifications.templating.checking import (
    Parts,
    check_template,
    parse_type,
    refusing_faults,
    sample_envelope,
    sources_in,
)
from subscriptions.notifications.templating.forms import FORM, render_form
from subscriptions.notifications.templating.samples import sample_of, sample_with
from subscriptions.notifications.templating.store import PartTexts, TemplatePlace, texts_of
from subscriptions.notifications.transactional.message import transactional_message
from subscriptions.preferences.fields import DEFAULTS
from subscriptions.users.people import Person


@with_config(EXACT)
class PreviewRequest(Parts, total=False):
    type: Identifier
    event: Identifier
    user: Identifier
    entity: Key
    locale: Annotated[LanguageTag, Shown(description="In place of the reader's.")]
    data: Annotated[Data, Shown(description="The sample event's `data`.")]


class TemplatePreview(PartTexts):
    template: Annotated[TemplatePlace | None, Shown(description="The stored template that applied.")]


def preview(tx: Tx, links: Links, sender: Mailbox, asked: PreviewRequest) -> TemplatePreview:
    """Parts that are given stand in for those of the template that applies."""
    envelope, need = _mail_to_show(tx, links, asked)
    variant = parse_type(asked.get("type", kinds.EVENT.name)).variant
    if "entity" in asked:
        entity = Tree(tx).require(asked["entity"])
        _set_brand(tx, envelope, asked["entity"])
        need = need._replace(entity_ids=() if need.kind in kinds.GENERAL else (entity.id,))
    need = need._replace(variant=variant or need.variant)
    custom = choose_templates(tx, [need]).get(need)
    return _rendered(sender, asked, envelope, (custom.parts if custom else {}) | sources_in(asked), custom)


def preview_draft(tx: Tx, links: Links, sender: Mailbox, asked: PreviewRequest, key: str | None) -> TemplatePreview:
    """As if the parts were saved for this entity. A real event gets the template that it would then have."""
    envelope, need = _mail_to_show(tx, links, asked)
    if "event" not in asked:
        _set_brand(tx, envelope, key)
        return _rendered(sender, asked, envelope, sources_in(asked), None)
    place = (*parse_type(asked["type"], asked.get("locale")), Tree(tx).require(key).id if key else EVERYWHERE)
    custom = choose_templates(tx, [need], {place: sources_in(asked)}).get(need)
    return _rendered(sender, asked, envelope, custom.parts if custom else {}, custom)


def _set_brand(tx: Tx, envelope: Envelope | None, key: str | None) -> None:
    if envelope and key:
        tree = Tree(tx)
        envelope.message.brand = brand_of(tree, tree.require(key).id)


def _mail_to_show(tx: Tx, links: Links, asked: PreviewRequest) -> tuple[Envelope | None, TemplateQuery]:
    """A form has no envelope."""
    kind, variant, _ = parse_type(asked.get("type", kinds.EVENT.name))
    check_template(kind, sources_in(asked))
    envelope: Envelope | None
    for field in ("event", "data"):
        if field in asked and kind not in (kinds.EVENT.name, kinds.DIGEST.name):
            raise Invalid(f"only the types {kinds.EVENT.name} and {kinds.DIGEST.name} tell of an event", field)
    if "event" in asked and "data" in asked:
        raise Invalid("is for the sample event, so it cannot go with event", "data")
    if "event" in asked:
        envelope = _about_event(tx, links, kind, asked)
        need = query_for(envelope.message)
    elif "user" in asked:
        raise Invalid("needs an event", "user")
    else:
        language = language_for(asked.get("locale"))
        envelope = None if kind == FORM else sample_envelope(kind, language=language)
        need = TemplateQuery(kind, variant, (), locales=language.tags)
        if envelope and "data" in asked:
            envelope.message.context = sample_with(kind, language, asked["data"])
    return envelope, need


def _rendered(
    sender: Mailbox,
    asked: PreviewRequest,
    envelope: Envelope | None,
    parts: dict[str, str],
    custom: CustomTemplate | None,
) -> TemplatePreview:
    kind = envelope.message.kind.name if envelope else FORM
    place = custom and TemplatePlace(type=custom.type, entity=custom.entity, locale=custom.locale)
    with refusing_faults():
        if envelope is None:
            sample = sample_of(FORM, language_for(asked.get("locale")))
            return {**texts_of(kind, render_form(parts, sample)), "template": place}
        envelope.message.rendered = render_custom(envelope, parts)
    return {**texts_of(kind, render(envelope, sender)._asdict()), "template": place}


def _about_event(tx: Tx, links: Links, kind: str, asked: PreviewRequest) -> Envelope:
    event = require_event(tx, asked["event"])
    if event.retracted_at:
        raise Invalid("has been retracted", "event")
    if event.is_transactional and kind == kinds.DIGEST.name:
        raise Invalid("is transactional, and so in no digest", "event")
    user_ids = [Tree(tx).require(USER_PREFIX + asked["user"]).id] if "user" in asked else []
    views = EventViews(tx, links, [event.seq], user_ids)
    if user_ids:
        person = views.audience.people[user_ids[0]]
        decision = views.audience.decide_mail(event, person)
        via_id = person.id if decision.as_mention else decision.via_id or event.scope.sender_id
    else:
        # Someone who may read everything.
        person, via_id = Person(0, None, None, DEFAULTS, {}, set(views.tree.by_id)), event.scope.sender_id
    if "locale" in asked:
        person.preferences = {**person.preferences, "locale": asked["locale"]}
    if kind == kinds.DIGEST.name:
        item = Item(event, via_id, "daily", is_personal=event.is_personal_to(person.id))
        envelope = sample_envelope(kind, digest_message(None, views, person, [item], Totals([item]))[0])
    elif event.is_transactional:
        envelope = sample_envelope(kind, transactional_message(views, event, person, secrets={}))
        envelope.unsubscribe_url = None
    else:
        envelope = sample_envelope(kind, event_message(views, event, person, via_id))
    if user_ids:
        envelope.name, envelope.address = person.name, person.email or envelope.address
    return envelope
