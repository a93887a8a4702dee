"""Which of a digest's items a mail shows, which it only counts, and which follow in another."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from feeds.events import Event
from subscriptions.notifications.decide import DELAY, GATHERED, burst_of

MOST_ITEMS = 50
_COMMENTED = "commented"


class Item(NamedTuple):
    event: Event
    via_id: int
    frequency: str
    held_for: str | None = None
    is_personal: bool = False
    """The reader is mentioned, or is a listed receiver."""

    @property
    def must_be_shown(self) -> bool:
        """A burst or a flood is one mail, whatever its size, unless it is personal."""
        return self.is_personal or (self.frequency == "instant" and self.held_for not in (DELAY, GATHERED))


class Totals:
    """What a mail says of many items together. They are added from old to new, and are not kept."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.count = 0
        self.waits: set[tuple[str, str | None]] = set()
        """Each frequency, with what its items were held for."""
        self.are_comments = True
        self.actors: set[int | None] = set()
        self.by_first_actors: list[Event] = []
        """An event for each of the first two."""
        self.sender: int | None = None
        """As `burst_of` gives it, if all have the same."""
        self.newest_replyable: Event | None = None
        for item in items:
            self.add(item)

    def add(self, item: Item) -> None:
        event, actor_id, sender = item.event, item.event.shown_actor_id, burst_of(item.event)
        self.count += 1
        self.waits.add((item.frequency, item.held_for))
        self.are_comments &= event.update_type == _COMMENTED
        if actor_id not in self.actors and len(self.actors) < 2:
            self.by_first_actors.append(event)
        self.actors.add(actor_id)
        self.sender = sender if self.count == 1 or self.sender == sender else None
        if event.replyable:
            self.newest_replyable = event

    @property
    def is_burst(self) -> bool:
        return self.sender is not None and all(held_for == DELAY for _, held_for in self.waits)

    @property
    def answerable(self) -> Event | None:
        """The event that a reply is to, if all have one sender."""
        # That the mail can be answered would tell who is behind an event that hides its sender, which is sender 0.
        return self.newest_replyable if self.count == 1 or self.sender else None


class Selection(NamedTuple):
    shown: Sequence[Item]
    told: Totals
    """Of those that are shown or counted."""
    following: int = 0

    @property
    def counted(self) -> int:
        return self.told.count - len(self.shown)


def urgency(item: Item) -> tuple[bool, bool, int]:
    """A sort key. What must be shown comes in order, and then the newest of the rest."""
    return not item.is_personal, not item.must_be_shown, item.event.seq if item.must_be_shown else -item.event.seq


def select_first(first: Sequence[Item], totals: Totals, count: int) -> Selection:
    """`first` are the most urgent of all items. If another mail is needed anyway, the ordinary ones wait for that."""
    shown, rest = first[:count], first[count:]
    if rest and rest[0].must_be_shown:
        return Selection(shown, Totals(sorted(shown, key=lambda item: item.event.seq)), totals.count - count)
    return Selection(shown, totals)
