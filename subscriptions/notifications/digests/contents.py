"""What is left of a digest once its items are judged. Of all but a few, it keeps only the id."""

from array import array
from collections import defaultdict
from collections.abc import MutableSequence

from feeds.events import Event
from hub_core.brands import Brand
from subscriptions.notifications.decide import Decision
from subscriptions.notifications.digests.settling import NotShown
from subscriptions.notifications.digests.shown_items import MOST_ITEMS, Item, Selection, Totals, urgency


def _ids() -> MutableSequence[int]:
    return array("q")


class Contents:
    """Items are added from old to new. The brand of the oldest goes first, so that a busy one keeps none waiting."""

    def __init__(self) -> None:
        self.brand: Brand | None = None
        self.newest_decision: Decision | None = None
        self.newest_skip_reason = "retracted"
        self.first: list[Item] = []
        """After `trim`: by urgency, and at most one more than a mail can show."""
        self.totals = Totals()
        self.lead: Item | None = None
        """The newest ordinary item, or else the newest."""
        self.expires_at: float | None = None
        self._left_out = defaultdict[str, MutableSequence[int]](_ids)
        self._by_need = defaultdict[str, MutableSequence[int]](_ids)

    def leave_out(self, id: int, reason: str) -> None:
        self._left_out[reason].append(id)
        self.newest_skip_reason = reason

    def add(self, id: int, item: Item, decision: Decision) -> None:
        self.newest_decision, self.brand = decision, self.brand or decision.brand
        if decision.brand.id != self.brand.id:
            self._by_need["other_brand"].append(id)
            return
        need = "personal" if item.is_personal else "must_be_shown" if item.must_be_shown else "ordinary"
        self._by_need[need].append(id)
        self.first.append(item)
        self.totals.add(item)
        if self.lead is None or self.lead.is_personal or not item.is_personal:
            self.lead = item
        if expires_at := item.event.expires_at:
            self.expires_at = min(expires_at, self.expires_at or expires_at)

    def trim(self) -> None:
        self.first = sorted(self.first, key=urgency)[: MOST_ITEMS + 1]

    def events(self) -> list[Event]:
        """Those that its mail may put into words."""
        return [*(item.event for item in (*self.first, self.lead) if item), *self.totals.by_first_actors]

    def not_shown(self, selection: Selection | None = None) -> NotShown:
        """With no selection, no mail goes."""
        other_brands = self._by_need.get("other_brand", ())[::-1]
        if selection is None or len(selection.shown) == self.totals.count:
            return NotShown(self._left_out, other_brands=other_brands)
        by_urgency = _ids()
        for some in (self._by_need["personal"], self._by_need["must_be_shown"], self._by_need["ordinary"][::-1]):
            by_urgency.extend(some)
        rest = by_urgency[len(selection.shown) :]
        if selection.following:
            return NotShown(self._left_out, following=rest, other_brands=other_brands)
        return NotShown(self._left_out, past_cap=rest, other_brands=other_brands)
