"""What a webhook is told of an event."""

from collections.abc import Collection

from pydantic_core import to_json

from feeds.events import Content, Event, all_translations, load_contents
from feeds.listing import event_fields
from hub.webhooks.anonymity import hidden_parties
from hub_core.clock import rfc3339
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Tree
from hub_core.event_translations import without_phrases
from hub_core.markdown import html_of

REPLIED = "replied"
"""The type of a call that carries a reader's reply."""
# On a hub that takes replies, the app's own events of the update type `replied` get this. No update type has a colon.
_REPLIED_EVENT = "event:replied"


def bodies_of(tx: Tx, events: Collection[Event], takes_replies: bool) -> dict[int, str]:
    """Events that were retracted, or are about to be, have none."""
    unretracted = [event for event in events if not event.retracted_at]
    contents, tree = load_contents(tx, [event.seq for event in unretracted]), Tree(tx)
    named = ((e.scope.sender_id, e.shown_actor_id, *e.scope.listed, *(e.mentions or ())) for e in unretracted)
    tree.load(id for ids in named for id in ids if id)
    standing = (event for event in unretracted if not tree.is_being_erased(event.scope.sender_id))
    return {event.seq: _body(tree, event, contents[event.seq], takes_replies) for event in standing}


def _body(tree: Tree, event: Event, content: Content, takes_replies: bool) -> str:
    hidden = hidden_parties(event)
    data = {
        "id": event.id,
        **event_fields(tree, event),
        "receivers": [receiver.key for receiver in tree.existing(event.scope.listed) if receiver.id not in hidden],
        "mentions": [user.name for user in tree.existing(event.mentions or ()) if user.id not in hidden],
        "payload": content.payload,
        "payload_format": content.payload_format,
        "payload_html": html_of(content.payload, content.is_markdown),
        "data": content.data,
        "translations": without_phrases(all_translations(event, content)),
    }
    if event.scope.sender_id in hidden:
        data["sender"] = None
    type = _REPLIED_EVENT if takes_replies and event.update_type == REPLIED else event.update_type
    return to_json({"type": type, "timestamp": rfc3339(event.shown_at), "data": data}).decode()
