"""What the hub knows that bears on one person's mail."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from sqlalchemy import bindparam, select

from feeds.tables import events
from hub.channels.destinations import list_destinations
from hub.delivery_log.search_box import find_suppressions
from hub.delivery_log.why import explain
from hub_core.db.transaction import Tx
from hub_core.entities.being_deleted import is_staying
from hub_core.entities.tables import memberships
from hub_core.entities.tree import Tree
from hub_core.fields import USER_PREFIX
from hub_core.i18n.language import ENGLISH
from hub_core.outbox.deliveries import deliveries
from hub_core.paging import Listing, Window, fetch_page
from hub_core.settings import RateLimit
from subscriptions.destinations import MAX_DESTINATIONS
from subscriptions.follows.store import Follow
from subscriptions.follows.tables import follows
from subscriptions.notifications.decide import Decision
from subscriptions.notifications.forecast import forecast_mail_about, forecast_personal_mail
from subscriptions.preferences.by_type import type_rows
from subscriptions.users.accounts import user_json
from subscriptions.users.people import load_people
from subscriptions.users.profile import quiet_hours_in

_f, _d, _m = follows.c, deliveries.c, memberships.c
_FOLLOWS = select(_f.starred, _f.as_member, _f.app, _f.own, _m.roles).outerjoin_from(
    follows, memberships, (_m.user_id == _f.user_id) & (_m.entity_id == _f.entity_id)
)
_ANY_FOLLOWED = select(_f.entity_id).where(_f.user_id == bindparam("user"), _f.since_seq.is_not(None)).limit(1)
_LATEST_SEQ = select(_d.event_seq).where(_d.user_id == bindparam("user")).order_by(_d.id.desc()).limit(1)
_LATEST_EVENT = select(events.c.id, events.c.title).where(events.c.seq == _LATEST_SEQ.scalar_subquery())


class Tie(TypedDict):
    """A star, a membership or a choice, and what would become of the entity's next event."""

    entity: str
    follow: Follow
    roles: list[str] | None
    forecast: Decision


def person_report(tx: Tx, limits: Sequence[RateLimit], user: str, window: Window) -> dict[str, Any]:
    """`window` pages through their stars and memberships."""
    tree = Tree(tx)
    id = tree.require(USER_PREFIX + user).id
    rows, cursor = fetch_page(tx, _FOLLOWS.where(_f.user_id == id, is_staying(tx, _f.entity_id)), _f.entity_id, window)
    tree.load(ids := [row.position for row in rows])
    reader, forecasts = forecast_mail_about(tree, id, ids)
    ties = [
        Tie(entity=tree[row.position].key, follow=Follow(*row[:4]), roles=row.roles, forecast=_best_of(by_type))
        for row, by_type in zip(rows, forecasts, strict=True)
    ]
    # The forecast's own copy of them has no quiet hours.
    person, event = user_json(user, load_people(tx, [id])[id]), tx.row(_LATEST_EVENT, user=id)
    return {
        "person": person,
        "usual": forecast_personal_mail(reader, tx.now),
        "quiet_hours": quiet_hours_in(person),
        "type_rows": [row for row in type_rows(tx, id, ENGLISH) if person["by_type"].get(row["update_type"])],
        "muted_types": sorted(
            name for name, cells in person["by_type"].items() if cells.get("email_frequency") == "off"
        ),
        "suppression": next(iter(find_suppressions(tx, [person["email"] or ""])), None),
        "follows_any": bool(tx.row(_ANY_FOLLOWED, user=id)),
        "ties": Listing(ties, cursor),
        "destinations": list_destinations(tx, id, Window(MAX_DESTINATIONS)).items,
        "latest": event and explain(tx, limits, event.id, user),
        "latest_title": event and (event.title or event.id),
    }


def _best_of(by_type: Mapping[str, Decision]) -> Decision:
    """Mail for some update type, or else the reason that stops a type which they follow."""
    return min(by_type.values(), key=lambda each: (each.action == "skip", each.reason == "not_subscribed"))
