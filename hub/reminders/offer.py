"""What a manager can remind people of at one entity."""

from typing import NamedTuple

from hub.managers import Manager, require_managed
from hub.reminders.kind import RECORDS, ReminderKind, ReminderKinds, kind_for
from hub.reminders.records.coverage import types_with_open_records
from hub_core.db.transaction import Tx
from hub_core.entities.tree import Entity
from hub_core.i18n.language import Language


class Offer(NamedTuple):
    entity: Entity
    types: dict[str, str]
    """With their labels: the types that have open records there, and then the other kinds."""
    type: str
    """The one that was asked for, or else the first. Empty if there is none."""
    kind: ReminderKind

    @property
    def is_of_records(self) -> bool:
        return self.kind.name == RECORDS


def offer_at(tx: Tx, who: Manager, kinds: ReminderKinds, key: str, asked: str | None, language: Language) -> Offer:
    entity = require_managed(tx, who, key)
    types = {each: each.replace("_", " ") for each in types_with_open_records(tx, entity, who.user_id)}
    types |= {name: language.gettext(kind.label) for name, kind in kinds.items() if name != RECORDS}
    type = asked or next(iter(types), "")
    return Offer(entity, types, type, kind_for(kinds, type))
