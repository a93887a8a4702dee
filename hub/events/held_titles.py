"""What a held event is called, and which of its task's managers may know that."""

from feeds.titles import DEFAULT_UPDATE
from hub.events.input import EventInput
from hub_core.access import Readers, entity_readers
from hub_core.entities.members import memberships_among
from hub_core.entities.tree import Tree
from hub_core.event_translations import phrases_in
from hub_core.fields import USER_PREFIX
from hub_core.i18n.language import ENGLISH, Language
from hub_core.phrases.phrase import Phrase, phrase, say


def title_of(event: EventInput, language: Language = ENGLISH) -> str:
    return say(title_phrase(event), language)


def title_phrase(event: EventInput) -> Phrase | str:
    """What it is called, in every language that it has."""
    if retracted := phrases_in(event.get("translations")).get("title"):
        return retracted
    said: Phrase | str = (event.get("title") or "").strip() or _untitled(event)
    titles = {tag: (texts.get("title") or "").strip() for tag, texts in (event.get("translations") or {}).items()}
    given = [[tag, title] for tag, title in titles.items() if title]
    return phrase("given_title", title=said, translations=given) if given else said


def _untitled(event: EventInput) -> Phrase:
    update = event.get("update_type", DEFAULT_UPDATE)
    said = phrase("modified") if update == DEFAULT_UPDATE else update
    if hides_sender(event):
        return phrase("untitled_anonymous", update=said)
    return phrase("untitled", name=event["sender"]["key"], update=said)


def hides_sender(event: EventInput) -> bool:
    """Whether its sender is its anonymous actor."""
    return bool(event.get("anonymous")) and event["sender"]["key"] == f"{USER_PREFIX}{event.get('actor')}"


def task_title(tree: Tree, event: EventInput) -> Phrase | str:
    """Every manager of the sender sees this, in the audit log too."""
    return phrase("restricted_event") if _restriction(tree, event) else title_phrase(event)


def may_read_held(tree: Tree, user_id: int, event: EventInput) -> bool:
    """For a user who manages its task."""
    if (readers := _restriction(tree, event)) is None:
        return True
    return readers.admit(user_id, memberships_among(tree.tx, [user_id], readers.members_of)[user_id])


def _restriction(tree: Tree, event: EventInput) -> Readers | None:
    """Who will be allowed to read the event, if that may leave out some who can read its sender now."""
    fields, sender = event["sender"], tree.require(event["sender"]["key"])
    if event.get("direct"):
        listed = _listed(tree, event)
        return Readers(members_of=listed, users=listed)
    if fields.get("visibility") == "private":
        return Readers(members_of=(sender.id,), users=_listed(tree, event))
    if "parent" not in fields or sender.parent_id is None or fields.get("visibility", sender.visibility):
        return None
    parent = tree.follow(key) if (key := fields["parent"]) else None
    above = entity_readers(tree, parent.id) if parent else Readers()
    if above.public or (parent and parent.id == sender.parent_id):
        return None
    return Readers(members_of=(sender.id, *above.members_of), users=_listed(tree, event))


def _listed(tree: Tree, event: EventInput) -> tuple[int, ...]:
    keys = [party["key"] for party in event.get("receivers", ())]
    tree.load_keys(keys)
    return tuple(entity.id for key in keys if (entity := tree.follow(key)))
