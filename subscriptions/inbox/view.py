"""One view of an inbox as a page shows it: what it lists, what its filters offer, and what its buttons mark."""

from typing import Any, NamedTuple

from hub_core.access import Viewer
from hub_core.db.transaction import Tx
from hub_core.entities.names import labels_of
from hub_core.entities.tree import Tree
from hub_core.fields import MAX_BATCH
from hub_core.i18n.language import Language
from hub_core.paging import Listing, Window
from subscriptions.follows.listing import followed_labels
from subscriptions.inbox.filters import InboxFilter
from subscriptions.inbox.item_fields import InboxItem
from subscriptions.inbox.listing import list_inbox, read_inbox
from subscriptions.inbox.task_items import WordTaskItems
from subscriptions.preferences.by_type import type_rows
from subscriptions.preferences.store import stored_preferences
from subscriptions.preferences.type_labels import offered_types, translated_types

# A reader may follow thousands, and finds the rest by name in the profile.
_MOST_OFFERED = 200
_MOST_PAGES_SEARCHED = 10


class View(NamedTuple):
    user_id: int
    wanted: InboxFilter
    window: Window
    word_task_items: WordTaskItems


def read_view(tx: Tx, view: View, language: Language) -> dict[str, Any]:
    inbox = read_inbox(tx, view.user_id, view.window, view.wanted, view.word_task_items)
    if inbox["next"] and not inbox["items"]:
        further = _first_found(tx, view).as_page()
        inbox["items"], inbox["next"] = further["items"], further["next"]
    followed, has_more_places = followed_labels(tx, view.user_id, _MOST_OFFERED)
    places = _chosen_place(tx, view) | followed
    for item in inbox["items"]:
        named = (item["via"], item["via_title"]), (item["sender"], item["sender_title"])
        places |= {key: title or key for key, title in named if key}
    types = [*(item["update_type"] for item in inbox["items"]), view.wanted.get("type", "created")]
    return {
        **inbox,
        "has_zone": any("timezone" in (layer or {}) for layer in stored_preferences(tx, view.user_id)),
        "has_more_places": has_more_places,
        "places": dict(sorted(places.items(), key=lambda each: each[1].casefold())),
        "types": offered_types(language, type_rows(tx, view.user_id), types),
        "translated_types": translated_types(tx, language),
    }


def to_mark(tx: Tx, view: View, event: str | None, sender: str | None) -> dict[str, Any]:
    """The fields of a marking: of one event, of the group of one sender, or else of all that the view holds."""
    if event:
        return {"events": [event]}
    if sender:
        groups = _first_found(tx, view).items
        return {"events": [id for each in groups if each["sender"] == sender for id in each.get("events", ())]}
    wanted = view.wanted
    if not any(wanted.get(name) for name in wanted.keys() - {"entity", "unread", "group"}):
        return {"entity": wanted["entity"]} if "entity" in wanted else {}
    unread = wanted | {"unread": True}
    unread.pop("group", None)
    found = list_inbox(tx, view.user_id, Window(MAX_BATCH), unread, view.word_task_items)
    return {"events": [item["event"] for item in found.items]}


def _chosen_place(tx: Tx, view: View) -> dict[str, str]:
    """Under its key alone, unless the reader may read it."""
    if not (key := view.wanted.get("entity")):
        return {}
    tree = Tree(tx)
    if (entity := tree.follow(key)) and Viewer(tree, view.user_id).may_read_entity(entity.id):
        return {key: labels_of(tx, [entity])[entity.id]}
    return {key: key}


def _first_found(tx: Tx, view: View) -> Listing[InboxItem]:
    """A page of a search can be empty although older items match."""
    window = view.window
    for _ in range(_MOST_PAGES_SEARCHED):
        listing = list_inbox(tx, view.user_id, window, view.wanted, view.word_task_items)
        if listing.items or listing.next is None:
            break
        window = window._replace(before=listing.next)
    return listing
