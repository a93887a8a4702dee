"""The stars and memberships of a deleted entity, for as long as mail that they brought is waiting.

Only the decision to send sees them, so they open no feed, inbox or page.
"""

from collections.abc import Collection, Mapping

from sqlalchemy import Column, Select, Table, exists, literal, select

from hub_core.collector import delete_some
from hub_core.db.one_of import one_of
from hub_core.db.ownership import deleted_with, outlives
from hub_core.db.schema import Id, Instant, metadata
from hub_core.db.transaction import Tx
from hub_core.outbox.deliveries import deliveries
from subscriptions.follows.store import Follow
from subscriptions.follows.tables import follow_columns, follows
from subscriptions.users.people import Person

kept_follows = Table(
    "kept_follows",
    metadata,
    Column("user_id", Id, primary_key=True, info=deleted_with("users")),
    Column("entity_id", Id, primary_key=True, info=outlives("entities")),
    *follow_columns(),
    Column("kept_at", Instant, nullable=False),
)
_k, _d = kept_follows.c, deliveries.c
# An item of a digest has no time of its own to fall due.
_IS_ON_ITS_WAY = _d.event_seq.is_not(None) & _d.state.in_(("queued", "held"))


def keep_follows(tx: Tx, entity_ids: Collection[int], seqs: Select[int]) -> None:
    """Those of the users who are yet to be sent one of these events."""
    waiting = select(_d.user_id).where(_d.event_seq.in_(seqs), _IS_ON_ITS_WAY)
    theirs = select(follows, literal(tx.now)).where(
        one_of(follows.c.entity_id, entity_ids), follows.c.user_id.in_(waiting)
    )
    tx.execute(kept_follows.insert().from_select([*follows.c.keys(), "kept_at"], theirs))


def add_kept_follows(tx: Tx, people: Mapping[int, Person], entity_ids: Collection[int]) -> None:
    query = select(*(_k[column.name] for column in follows.c))
    for user_id, entity_id, *fields in tx.rows(
        query.where(one_of(_k.user_id, people), one_of(_k.entity_id, entity_ids))
    ):
        person, follow = people[user_id], Follow(*fields)
        person.follows = {**person.follows, entity_id: follow}
        if follow.as_member is not None:
            person.member_of = person.member_of | {entity_id}


def collect_kept_follows(tx: Tx) -> int:
    is_needed = exists().where(_d.user_id == _k.user_id, _IS_ON_ITS_WAY, _d.created_at <= _k.kept_at)
    return delete_some(tx, kept_follows, ~is_needed)
