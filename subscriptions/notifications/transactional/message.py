"""What a transactional mail says. It belongs to no thread or list, and offers no settings, since none would stop it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from feeds.events import Content, Event
from feeds.titles import DEFAULT_UPDATE
from hub_core.messages import Message
from mail_dispatch.templating.app_data import for_templates
from subscriptions.notifications.event_views import EventViews
from subscriptions.notifications.templating import kinds
from subscriptions.users.people import Person


def transactional_message(views: EventViews, event: Event, person: Person, secrets: Mapping[str, Any]) -> Message:
    whole = replace(
        event, url=secrets.get("url"), summary=secrets.get("summary"), translations=secrets.get("translations")
    )
    content = Content(*map(secrets.get, Content._fields))._replace(data=for_templates(secrets.get("data", {})))
    view, via = views.view_with(whole, content, person), views.via_of(event, person, person.id)
    brand = views.audience.brand_for(event, person)
    return Message(
        kinds.TRANSACTIONAL,
        view["title"],
        {**view, **via.footer, "inbox_url": views.inbox_url(brand)},
        language=person.language,
        brand=brand,
        # An app that names no type has not chosen the template that words modifications.
        variant="" if event.update_type == DEFAULT_UPDATE else event.update_type,
        entity_id=event.scope.sender_id,
    )
