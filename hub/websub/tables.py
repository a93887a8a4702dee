"""WebSub subscriptions, and the requests that wait for verification."""

from sqlalchemy import Boolean, Column, Index, Integer, Table, Text

from hub_core.db.schema import Id, Instant, metadata, partial_index
from hub_core.outbox.queue import work_columns

subscriptions = Table(
    "websub_subscriptions",
    metadata,
    Column("id", Id, primary_key=True),
    # A hash of topic and callback, which together can be too long for an index.
    Column("identity", Text, nullable=False, unique=True),
    Column("feed_id", Id, nullable=False),
    Column("host", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("topic", Text, nullable=False),
    Column("callback", Text, nullable=False),
    Column("format", Text, nullable=False),
    Column("token", Text),
    Column("secret", Text),
    Column("is_legacy", Boolean, nullable=False),
    # The subscriber has had the feed through this position.
    Column("cursor", Id, nullable=False),
    Column("expires_at", Instant, nullable=False),
    Index("websub_subscriptions_by_feed", "feed_id", "host"),
    Index("websub_subscriptions_by_expiry", "expires_at"),
    sqlite_autoincrement=True,
)

# For each feed with subscribers, the position of its latest change. A cursor below it is behind.
subscribed_feeds = Table(
    "websub_feeds",
    metadata,
    Column("feed_id", Id, primary_key=True, autoincrement=False),
    Column("changed_seq", Id, nullable=False),
)

# Rows that end in a subscription are deleted. The others stay a while, and count towards the flood limit.
verifications = Table(
    "websub_verifications",
    metadata,
    *work_columns(),
    Column("identity", Text, nullable=False),
    Column("host", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("topic", Text, nullable=False),
    Column("callback", Text, nullable=False),
    Column("secret", Text),
    Column("verify_token", Text),
    Column("is_legacy", Boolean, nullable=False),
    Column("lease_seconds", Integer, nullable=False),
    Index("websub_verifications_by_identity", "identity"),
    Index("websub_verifications_by_host", "host", "state", "updated_at"),
    sqlite_autoincrement=True,
)
partial_index(
    "websub_verifications_due", verifications.c.due_at, verifications.c.id, where=verifications.c.due_at.is_not(None)
)
