"""The one access rule. Feeds, mail and pushes all ask it, at the moment of reading or sending."""

from collections.abc import Collection, Iterable, Sequence, Set
from typing import Annotated, NamedTuple

from sqlalchemy import select
from typing_extensions import TypedDict

from hub_core.db.transaction import Tx
from hub_core.entities.members import memberships_among
from hub_core.entities.tables import memberships
from hub_core.entities.tree import Exposure, Tree
from hub_core.fields import EntityKey, Shown
from hub_core.paging import Listing, Paged, Window, fetch_page


class AccessScope(NamedTuple):
    """All that access depends on in an event."""

    sender_id: int
    listed: tuple[int, ...]
    direct: bool


class Readers(NamedTuple):
    """Who may read something: anyone, or the members of some entities and some users by name."""

    public: bool = False
    members_of: tuple[int, ...] = ()
    users: tuple[int, ...] = ()

    def admit(self, user_id: int | None, member_of: Set[int]) -> bool:
        return self.public or user_id in self.users or not member_of.isdisjoint(self.members_of)


_ANYONE = Readers(public=True)


class Reader(TypedDict):
    user: str
    through: EntityKey


class ReadersJson(Paged):
    items: list[Reader]
    public: Annotated[bool, Shown(description="Anyone may read it, so no one is listed.")]


def entity_readers(tree: Tree, entity_id: int) -> Readers:
    if tree.is_being_erased(entity_id):
        return Readers()
    walked = []
    for entity in tree.lineage(entity_id):
        if entity.visibility == "public":
            return _ANYONE
        walked.append(entity.id)
        if entity.visibility == "private":
            break
    return Readers(members_of=tuple(walked), users=(entity_id,) if tree[entity_id].is_user else ())


def readers_among(tree: Tree, entity_id: int, user_ids: Collection[int]) -> set[int]:
    readers = entity_readers(tree, entity_id)
    member_of = memberships_among(tree.tx, user_ids, readers.members_of)
    return {id for id in user_ids if readers.admit(id, member_of[id])}


def event_readers(tree: Tree, scope: AccessScope) -> Readers:
    if tree.is_being_erased(scope.sender_id):
        return Readers()
    # A user's id is their entity's id, so the listed receivers that are not users match no one.
    if scope.direct:
        return Readers(members_of=scope.listed, users=scope.listed)
    readers = entity_readers(tree, scope.sender_id)
    if not scope.listed:
        return readers
    return Readers(
        public=readers.public,
        members_of=readers.members_of + scope.listed if tree[scope.sender_id].stands_alone else readers.members_of,
        users=readers.users + scope.listed,
    )


def exposure(tree: Tree, scope: AccessScope, feed_id: int) -> Exposure:
    """What a feed shows of an event to someone who may not read it."""
    if scope.direct or tree.is_being_erased(scope.sender_id):
        return "none"
    for entity in tree.lineage(scope.sender_id):
        if entity.exposure:
            return entity.exposure
    return "kind" if feed_id in scope.listed else "none"


class Viewer:
    """A user, or with None the public, asking what they may read."""

    def __init__(self, tree: Tree, user_id: int | None) -> None:
        self.tree = tree
        self.user_id = user_id
        self._member_of: set[int] = set()
        self._looked_up: set[int] = set()
        self.preloaded: Set[int] = frozenset()

    def load(self, scopes: Iterable[AccessScope]) -> None:
        """Fetch what it takes to judge these scopes in two queries, rather than two for each."""
        distinct = set(scopes)
        self.load_entities({scope.sender_id for scope in distinct}, (id for scope in distinct for id in scope.listed))

    def load_entities(self, ids: Collection[int], without_ancestors: Iterable[int] = ()) -> None:
        self.tree.load(ids)
        if self.user_id:
            self._look_up([*(entity.id for id in ids for entity in self.tree.lineage(id)), *without_ancestors])

    def preload(self, entity_ids: Set[int], member_of: Set[int]) -> None:
        """Is told its memberships among these entities, and will not ask the database about them."""
        self.preloaded = entity_ids
        self._member_of |= member_of

    def may_read_entity(self, entity_id: int) -> bool:
        return self._is_among(entity_readers(self.tree, entity_id))

    def may_read_event(self, scope: AccessScope) -> bool:
        return self._is_among(event_readers(self.tree, scope))

    def _is_among(self, readers: Readers) -> bool:
        if readers.public:
            return True
        self._look_up(readers.members_of)
        return readers.admit(self.user_id, self._member_of)

    def _look_up(self, entity_ids: Iterable[int]) -> None:
        if self.user_id and (unknown := set(entity_ids) - self._looked_up - self.preloaded):
            self._member_of |= memberships_among(self.tree.tx, [self.user_id], unknown)[self.user_id]
            self._looked_up |= unknown


def load_viewers(viewers: Sequence[Viewer], scopes: Collection[AccessScope] = ()) -> None:
    """`Viewer.load` for many at once. They share what their trees have loaded, and can then judge all of that."""
    if not viewers:
        return
    tree = viewers[0].tree
    tree.load({scope.sender_id for scope in scopes})
    deciding = {*tree.by_id, *(id for scope in scopes for id in scope.listed)}
    if unready := {each: each.user_id for each in viewers if each.user_id and each.preloaded != deciding}:
        member_of = memberships_among(tree.tx, set(unready.values()), deciding)
        for viewer, user_id in unready.items():
            viewer.preload(deciding, member_of[user_id])


def list_readers(tx: Tx, key: str, window: Window) -> ReadersJson:
    """Whether the entity is public; if not, who may read it, and through which nearest entity."""
    tree = Tree(tx)
    readers = entity_readers(tree, tree.require(key).id)
    through = {user_id: user_id for user_id in readers.users if user_id < window.before}
    one_more = window._replace(size=window.size + 1)
    for entity_id in readers.members_of:
        members = select(memberships.c.user_id).filter_by(entity_id=entity_id)
        for row in fetch_page(tx, members, memberships.c.user_id, one_more)[0]:
            through.setdefault(row.user_id, entity_id)
    page = tree.existing(sorted(through, reverse=True)[: window.size])
    items: list[Reader] = [{"user": user.name, "through": tree[through[user.id]].key} for user in page]
    listing = Listing(items, page[-1].id if len(through) > window.size else None)
    return {"public": readers.public, **listing.as_page()}
