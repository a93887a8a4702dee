"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "admin_sessions",
        sa.Column("id", ID, nullable=False),
        sa.Column("cookie_digest", sa.Text(), nullable=False),
        sa.Column("key_digest", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("admin_sessions_pk")),
        sa.UniqueConstraint("cookie_digest", name=op.f("admin_sessions_cookie_digest_unique")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "api_keys",
        sa.Column("id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("api_keys_pk")),
        sa.UniqueConstraint("digest", name=op.f("api_keys_digest_unique")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "audit_log",
        sa.Column("id", ID, nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("by", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("task_id", ID, nullable=True),
        sa.Column("before", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("after", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("audit_log_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index("audit_log_by_author", "audit_log", ["by", "id"], unique=False)
    op.create_index("audit_log_by_entity", "audit_log", ["entity_id", "id"], unique=False)
    op.create_index(
        "audit_log_by_task",
        "audit_log",
        ["task_id", "id"],
        unique=False,
        sqlite_where=sa.text("task_id IS NOT NULL"),
        postgresql_where=sa.text("task_id IS NOT NULL"),
    )
    op.create_index(
        "audit_log_of_extensions",
        "audit_log",
        ["subject"],
        unique=False,
        sqlite_where=sa.text("action = 'extension_changed'"),
        postgresql_where=sa.text("action = 'extension_changed'"),
    )
    op.create_table(
        "big_fanouts",
        sa.Column("event_seq", ID, autoincrement=False, nullable=False),
        sa.Column("after_user_id", ID, nullable=False),
        sa.PrimaryKeyConstraint("event_seq", name=op.f("big_fanouts_pk")),
    )
    op.create_table(
        "collected_events",
        sa.Column("seq", ID, autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("seq", name=op.f("collected_events_pk")),
    )
    op.create_table(
        "counters",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("sequence", ID, server_default="0", nullable=False),
        sa.Column("entity", ID, server_default="0", nullable=False),
        sa.Column("access", ID, server_default="0", nullable=False),
        sa.Column("audience", ID, server_default="0", nullable=False),
        sa.Column("inbox", ID, server_default="0", nullable=False),
        sa.Column("fanout_started", ID, server_default="0", nullable=False),
        sa.Column("fanout_finished", ID, server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("counters_pk")),
    )
    op.create_table(
        "deadlines",
        sa.Column("id", ID, nullable=False),
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.Column("remind_before", sa.JSON(), nullable=False),
        sa.Column("actions", sa.JSON(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("updated_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("deadlines_pk")),
        sa.UniqueConstraint("entity_id", "name", name=op.f("deadlines_entity_id_name_unique")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "deliveries",
        sa.Column("id", ID, nullable=False),
        sa.Column("lane", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("due_at", sa.Double(), nullable=True),
        sa.Column("lease", ID, nullable=True),
        sa.Column("attempts", sa.Integer(), server_default="0", nullable=False),
        sa.Column("failures", sa.Integer(), server_default="0", nullable=False),
        sa.Column("last_response", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("updated_at", sa.Double(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("priority", sa.SmallInteger(), nullable=False),
        sa.Column("destination", sa.Text(), nullable=True),
        sa.Column("kind", sa.Text(), nullable=True),
        sa.Column("user_id", ID, nullable=True),
        sa.Column("event_seq", ID, nullable=True),
        sa.Column("via_id", ID, nullable=True),
        sa.Column("task_id", ID, nullable=True),
        sa.Column("carrier_id", ID, nullable=True),
        sa.Column("data", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("subscription_id", ID, nullable=True),
        sa.Column("feed_id", ID, nullable=True),
        sa.Column("after_seq", ID, nullable=True),
        sa.Column("through_seq", ID, nullable=True),
        sa.Column("webhook_id", ID, nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("deliveries_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "deliveries_by_carrier",
        "deliveries",
        ["carrier_id"],
        unique=False,
        sqlite_where=sa.text("carrier_id IS NOT NULL"),
        postgresql_where=sa.text("carrier_id IS NOT NULL"),
    )
    op.create_index(
        "deliveries_by_event",
        "deliveries",
        ["event_seq", "state", "id"],
        unique=False,
        sqlite_where=sa.text("event_seq IS NOT NULL"),
        postgresql_where=sa.text("event_seq IS NOT NULL"),
    )
    op.create_index(
        "deliveries_by_state",
        "deliveries",
        ["channel", "state", "id"],
        unique=False,
        sqlite_where=sa.text("id > 0"),
        postgresql_where=sa.text("id > 0"),
    )
    op.create_index(
        "deliveries_by_stretch",
        "deliveries",
        ["feed_id", "through_seq", "after_seq"],
        unique=False,
        sqlite_where=sa.text("feed_id IS NOT NULL"),
        postgresql_where=sa.text("feed_id IS NOT NULL"),
    )
    op.create_index(
        "deliveries_by_subscription",
        "deliveries",
        ["subscription_id", "id"],
        unique=False,
        sqlite_where=sa.text("subscription_id IS NOT NULL"),
        postgresql_where=sa.text("subscription_id IS NOT NULL"),
    )
    op.create_index(
        "deliveries_by_task",
        "deliveries",
        ["task_id", "id"],
        unique=False,
        sqlite_where=sa.text("task_id IS NOT NULL"),
        postgresql_where=sa.text("task_id IS NOT NULL"),
    )
    op.create_index(
        "deliveries_by_user",
        "deliveries",
        ["user_id", "id"],
        unique=False,
        sqlite_where=sa.text("user_id IS NOT NULL"),
        postgresql_where=sa.text("user_id IS NOT NULL"),
    )
    op.create_index(
        "deliveries_by_webhook",
        "deliveries",
        ["webhook_id", "id"],
        unique=False,
        sqlite_where=sa.text("webhook_id IS NOT NULL"),
        postgresql_where=sa.text("webhook_id IS NOT NULL"),
    )
    op.create_index(
        "deliveries_due",
        "deliveries",
        ["channel", "priority", "due_at", "id", "lane"],
        unique=False,
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index(
        "deliveries_failed",
        "deliveries",
        ["id"],
        unique=False,
        sqlite_where=sa.text("state = 'failed'"),
        postgresql_where=sa.text("state = 'failed'"),
    )
    op.create_index(
        "deliveries_finished_without_event",
        "deliveries",
        ["updated_at"],
        unique=False,
        sqlite_where=sa.text("channel = 'mail' AND event_seq IS NULL AND due_at IS NULL"),
        postgresql_where=sa.text("channel = 'mail' AND event_seq IS NULL AND due_at IS NULL"),
    )
    op.create_index(
        "deliveries_held_until",
        "deliveries",
        ["user_id", "due_at"],
        unique=False,
        sqlite_where=sa.text("state = 'held' AND due_at IS NOT NULL"),
        postgresql_where=sa.text("state = 'held' AND due_at IS NOT NULL"),
    )
    op.create_index(
        "deliveries_one_for_each_reader",
        "deliveries",
        ["event_seq", "user_id"],
        unique=True,
        sqlite_where=sa.text("event_seq IS NOT NULL"),
        postgresql_where=sa.text("event_seq IS NOT NULL"),
    )
    op.create_index(
        "deliveries_one_open_push",
        "deliveries",
        ["subscription_id"],
        unique=True,
        sqlite_where=sa.text("subscription_id IS NOT NULL AND due_at IS NOT NULL"),
        postgresql_where=sa.text("subscription_id IS NOT NULL AND due_at IS NOT NULL"),
    )
    op.create_table(
        "entities",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("key", sa.Text(), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("parent_id", ID, nullable=True),
        sa.Column("visibility", sa.Text(), nullable=True),
        sa.Column("exposure", sa.Text(), nullable=True),
        sa.Column("holder_id", ID, nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("entities_pk")),
        sa.UniqueConstraint("key", name=op.f("entities_key_unique")),
    )
    op.create_index(
        "entities_by_holder",
        "entities",
        ["holder_id"],
        unique=False,
        sqlite_where=sa.text("holder_id IS NOT NULL"),
        postgresql_where=sa.text("holder_id IS NOT NULL"),
    )
    op.create_index(
        "entities_by_parent",
        "entities",
        ["parent_id"],
        unique=False,
        sqlite_where=sa.text("parent_id IS NOT NULL"),
        postgresql_where=sa.text("parent_id IS NOT NULL"),
    )
    op.create_table(
        "events",
        sa.Column("seq", ID, autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=True),
        sa.Column("sender_id", ID, nullable=False),
        sa.Column("listed", sa.JSON(), nullable=False),
        sa.Column("direct", sa.Boolean(), nullable=False),
        sa.Column("receivers", sa.JSON(), nullable=False),
        sa.Column("update_type", sa.Text(), nullable=False),
        sa.Column("actor_id", ID, nullable=True),
        sa.Column("anonymous", sa.Boolean(), nullable=False),
        sa.Column("silent", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("retracted_at", sa.Double(), nullable=True),
        sa.Column("retracted_seq", ID, nullable=True),
        sa.Column("in_senders_feed", sa.Boolean(), server_default=sa.true(), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("summary", sa.Text(), nullable=True),
        sa.Column("payload", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("seq", name=op.f("events_pk")),
        sa.UniqueConstraint("id", name=op.f("events_id_unique")),
    )
    op.create_index(
        "events_by_actor",
        "events",
        ["actor_id"],
        unique=False,
        sqlite_where=sa.text("actor_id IS NOT NULL"),
        postgresql_where=sa.text("actor_id IS NOT NULL"),
    )
    op.create_index(
        "events_by_retraction",
        "events",
        ["retracted_seq"],
        unique=False,
        sqlite_where=sa.text("retracted_seq IS NOT NULL"),
        postgresql_where=sa.text("retracted_seq IS NOT NULL"),
    )
    op.create_index(
        "events_by_sender",
        "events",
        ["sender_id"],
        unique=False,
        sqlite_where=sa.text("in_senders_feed = 0"),
        postgresql_where=sa.text("in_senders_feed = false"),
    )
    op.create_table(
        "extensions",
        sa.Column("deadline_id", ID, nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("deadline_id", "user_id", name=op.f("extensions_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("extensions_by_time", "extensions", ["deadline_id", "due_at"], unique=False)
    op.create_index("extensions_by_user", "extensions", ["user_id"], unique=False)
    op.create_table(
        "feed_items",
        sa.Column("receiver_id", ID, nullable=False),
        sa.Column("event_seq", ID, nullable=False),
        sa.Column("route_hash", ID, nullable=False),
        sa.PrimaryKeyConstraint("receiver_id", "event_seq", name=op.f("feed_items_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("feed_items_by_event", "feed_items", ["event_seq"], unique=False)
    op.create_table(
        "file_chunks",
        sa.Column("file_id", ID, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("file_id", "number", name=op.f("file_chunks_pk")),
    )
    op.create_table(
        "file_uses",
        sa.Column("file_id", ID, nullable=False),
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("event_id", sa.Text(), nullable=True),
        sa.Column("transmittal_id", ID, nullable=True),
    )
    op.create_index("file_uses_by_entity", "file_uses", ["entity_id"], unique=False)
    op.create_index("file_uses_by_file", "file_uses", ["file_id"], unique=False)
    op.create_index(
        "file_uses_by_transmittal",
        "file_uses",
        ["transmittal_id"],
        unique=False,
        sqlite_where=sa.text("transmittal_id IS NOT NULL"),
        postgresql_where=sa.text("transmittal_id IS NOT NULL"),
    )
    op.create_table(
        "files",
        sa.Column("id", ID, nullable=False),
        sa.Column("public_id", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("size", ID, nullable=True),
        sa.Column("sha256", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("keep_until", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("files_pk")),
        sa.UniqueConstraint("public_id", name=op.f("files_public_id_unique")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "follows",
        sa.Column("user_id", ID, nullable=False),
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("starred", sa.Boolean(), nullable=False),
        sa.Column("as_member", sa.Boolean(), nullable=True),
        sa.Column("app", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("own", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("since_seq", ID, nullable=True),
        sa.PrimaryKeyConstraint("user_id", "entity_id", name=op.f("follows_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("follows_by_entity", "follows", ["entity_id", "user_id", "since_seq"], unique=False)
    op.create_table(
        "former_keys",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("entity_id", ID, nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("former_keys_pk")),
    )
    op.create_index("former_keys_by_entity", "former_keys", ["entity_id"], unique=False)
    op.create_table(
        "held_events",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=True),
        sa.Column("may_change_access", sa.Boolean(), nullable=False),
        sa.Column("retracted_at", sa.Double(), nullable=True),
        sa.Column("body", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("held_events_pk")),
    )
    op.create_table(
        "held_keys",
        sa.Column("event_id", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("is_placeholder", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("event_id", "key", name=op.f("held_keys_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("held_keys_by_key", "held_keys", ["key", "is_placeholder"], unique=False)
    op.create_table(
        "inbox_items",
        sa.Column("user_id", ID, nullable=False),
        sa.Column("event_seq", ID, nullable=False),
        sa.Column("route_hash", ID, nullable=False),
        sa.Column("via_id", ID, nullable=False),
        sa.Column("update_type", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("user_id", "event_seq", name=op.f("inbox_items_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("inbox_items_by_event", "inbox_items", ["event_seq"], unique=False)
    op.create_index(
        "inbox_items_by_type",
        "inbox_items",
        ["user_id", "update_type", "event_seq", "route_hash"],
        unique=False,
        sqlite_where=sa.text("update_type IS NOT NULL"),
        postgresql_where=sa.text("update_type IS NOT NULL"),
    )
    op.create_table(
        "inbox_marks",
        sa.Column("user_id", ID, nullable=False),
        sa.Column("event_seq", ID, nullable=False),
        sa.PrimaryKeyConstraint("user_id", "event_seq", name=op.f("inbox_marks_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("inbox_marks_by_event", "inbox_marks", ["event_seq"], unique=False)
    op.create_table(
        "inbox_states",
        sa.Column("user_id", ID, autoincrement=False, nullable=False),
        sa.Column("read_through", ID, nullable=False),
        sa.Column("marked_at", ID, nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("inbox_states_pk")),
    )
    op.create_index("inbox_states_by_marking", "inbox_states", ["marked_at"], unique=False)
    op.create_table(
        "mail_ledger",
        sa.Column("total", ID, autoincrement=False, nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("total", name=op.f("mail_ledger_pk")),
    )
    op.create_index("mail_ledger_by_time", "mail_ledger", ["at", "total"], unique=False)
    op.create_table(
        "mail_reservations",
        sa.Column("holder", ID, autoincrement=False, nullable=False),
        sa.Column("mails", sa.Integer(), nullable=False),
        sa.Column("until", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("holder", name=op.f("mail_reservations_pk")),
    )
    op.create_table(
        "mail_switch",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("is_paused", sa.Boolean(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("mail_switch_pk")),
    )
    op.create_table(
        "memberships",
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("entity_id", "user_id", name=op.f("memberships_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("memberships_by_user", "memberships", ["user_id", "entity_id"], unique=False)
    op.create_table(
        "preferences",
        sa.Column("user_id", ID, autoincrement=False, nullable=False),
        sa.Column("app", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("own", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("follows_changed_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("user_id", name=op.f("preferences_pk")),
    )
    op.create_table(
        "records",
        sa.Column("id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("started", sa.Boolean(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("reminded_at", sa.Double(), nullable=True),
        sa.Column("next_at", sa.Double(), nullable=True),
        sa.Column("history", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("records_pk")),
        sa.UniqueConstraint("name", name=op.f("records_name_unique")),
        sqlite_autoincrement=True,
    )
    op.create_index("records_by_entity", "records", ["entity_id", "id"], unique=False)
    op.create_index("records_by_scope", "records", ["entity_id", "type", "user_id"], unique=False)
    op.create_index("records_by_user", "records", ["user_id", "id"], unique=False)
    op.create_index(
        "records_due",
        "records",
        ["entity_id", "type", "next_at"],
        unique=False,
        sqlite_where=sa.text("next_at IS NOT NULL"),
        postgresql_where=sa.text("next_at IS NOT NULL"),
    )
    op.create_index(
        "records_unstarted_reviews",
        "records",
        ["entity_id", "type", "user_id"],
        unique=False,
        sqlite_where=sa.text("state IN ('pending', 'active') AND type = 'review' AND started = false"),
        postgresql_where=sa.text("state IN ('pending', 'active') AND type = 'review' AND started = false"),
    )
    op.create_table(
        "relay_trouble",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("pauses", sa.Integer(), nullable=False),
        sa.Column("paused_until", sa.Double(), nullable=False),
        sa.Column("reply", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("relay_trouble_pk")),
    )
    op.create_table(
        "reminder_rules",
        sa.Column("id", ID, nullable=False),
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("memory", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("reminder_rules_pk")),
        sa.UniqueConstraint("entity_id", "type", name=op.f("reminder_rules_entity_id_type_unique")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sessions",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("sessions_pk")),
        sa.UniqueConstraint("digest", name=op.f("sessions_digest_unique")),
    )
    op.create_index("sessions_by_expiry", "sessions", ["expires_at"], unique=False)
    op.create_index("sessions_by_user", "sessions", ["user_id"], unique=False)
    op.create_table(
        "sign_in_asks",
        sa.Column("address_digest", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
    )
    op.create_index("sign_in_asks_by_address", "sign_in_asks", ["address_digest"], unique=False)
    op.create_index("sign_in_asks_by_expiry", "sign_in_asks", ["expires_at"], unique=False)
    op.create_table(
        "signing_secret",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("secret", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("signing_secret_pk")),
    )
    op.create_table(
        "source_seen",
        sa.Column("source_id", ID, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("seen_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("source_id", "key", name=op.f("source_seen_pk")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "source_subscriptions",
        sa.Column("task_id", ID, autoincrement=False, nullable=False),
        sa.Column("source_id", ID, nullable=True),
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("feed_url", sa.Text(), nullable=False),
        sa.Column("hub", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=True),
        sa.Column("tries", sa.Integer(), server_default="0", nullable=False),
        sa.Column("last_error", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("task_id", name=op.f("source_subscriptions_pk")),
        sa.UniqueConstraint("source_id", name=op.f("source_subscriptions_source_id_unique")),
        sa.UniqueConstraint("token", name=op.f("source_subscriptions_token_unique")),
    )
    op.create_index("source_subscriptions_by_entity", "source_subscriptions", ["entity_id"], unique=False)
    op.create_table(
        "sources",
        sa.Column("id", ID, nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("memory", sa.JSON(), nullable=False),
        sa.Column("every", sa.Double(), nullable=True),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("last_run_at", sa.Double(), nullable=True),
        sa.Column("last_error", sa.Text(), nullable=True),
        sa.Column("last_error_at", sa.Double(), nullable=True),
        sa.Column("failures", sa.Integer(), server_default="0", nullable=False),
        sa.Column("runs", ID, server_default="0", nullable=False),
        sa.Column("errors", ID, server_default="0", nullable=False),
        sa.Column("events", ID, server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("sources_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index("sources_by_entity", "sources", ["entity_id", "id"], unique=False)
    op.create_table(
        "spent_event_ids",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("spent_event_ids_pk")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "stale_readers",
        sa.Column("user_id", ID, autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("stale_readers_pk")),
    )
    op.create_table(
        "suppressions",
        sa.Column("id", ID, nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("reply", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("suppressions_pk")),
        sa.UniqueConstraint("address", name=op.f("suppressions_address_unique")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tallies",
        sa.Column("hour", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("amount", ID, nullable=False),
        sa.Column("last_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("hour", "name", name=op.f("tallies_pk")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "task_assignees",
        sa.Column("task_id", ID, nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("is_asked", sa.Boolean(), nullable=False),
        sa.Column("is_senior", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("task_id", "user_id", name=op.f("task_assignees_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("task_assignees_by_user", "task_assignees", ["user_id", "task_id"], unique=False)
    op.create_table(
        "task_reads",
        sa.Column("task_id", ID, nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("read_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("task_id", "user_id", name=op.f("task_reads_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("task_reads_by_user", "task_reads", ["user_id"], unique=False)
    op.create_table(
        "tasks",
        sa.Column("id", ID, nullable=False),
        sa.Column("lane", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("due_at", sa.Double(), nullable=True),
        sa.Column("lease", ID, nullable=True),
        sa.Column("attempts", sa.Integer(), server_default="0", nullable=False),
        sa.Column("failures", sa.Integer(), server_default="0", nullable=False),
        sa.Column("last_response", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("updated_at", sa.Double(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("priority", sa.SmallInteger(), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("subject", sa.Text(), nullable=True),
        sa.Column("run_at", sa.Double(), nullable=True),
        sa.Column("every", sa.Double(), nullable=True),
        sa.Column("parent_id", ID, nullable=True),
        sa.Column("claimed_by", ID, nullable=True),
        sa.Column("flag", sa.Text(), nullable=True),
        sa.Column(
            "status_at",
            sa.Double(),
            sa.Computed("CASE WHEN state = 'scheduled' THEN run_at ELSE updated_at END", persisted=True),
            nullable=True,
        ),
        sa.Column("data", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("tasks_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "tasks_by_age",
        "tasks",
        ["state", "id", "entity_id"],
        unique=False,
        sqlite_where=sa.text("parent_id IS NULL"),
        postgresql_where=sa.text("parent_id IS NULL"),
    )
    op.create_index(
        "tasks_by_claimant",
        "tasks",
        ["claimed_by"],
        unique=False,
        sqlite_where=sa.text("claimed_by IS NOT NULL"),
        postgresql_where=sa.text("claimed_by IS NOT NULL"),
    )
    op.create_index("tasks_by_entity", "tasks", ["entity_id", "state", "id"], unique=False)
    op.create_index(
        "tasks_by_flag",
        "tasks",
        ["state", "flag", "id"],
        unique=False,
        sqlite_where=sa.text("flag IS NOT NULL"),
        postgresql_where=sa.text("flag IS NOT NULL"),
    )
    op.create_index(
        "tasks_by_parent",
        "tasks",
        ["parent_id"],
        unique=False,
        sqlite_where=sa.text("parent_id IS NOT NULL"),
        postgresql_where=sa.text("parent_id IS NOT NULL"),
    )
    op.create_index(
        "tasks_by_status",
        "tasks",
        ["state", "status_at", "id", "entity_id"],
        unique=False,
        sqlite_where=sa.text("parent_id IS NULL"),
        postgresql_where=sa.text("parent_id IS NULL"),
    )
    op.create_index(
        "tasks_by_subject",
        "tasks",
        ["subject"],
        unique=False,
        sqlite_where=sa.text("subject IS NOT NULL"),
        postgresql_where=sa.text("subject IS NOT NULL"),
    )
    op.create_index(
        "tasks_by_type",
        "tasks",
        ["state", "type", "id"],
        unique=False,
        sqlite_where=sa.text("parent_id IS NULL"),
        postgresql_where=sa.text("parent_id IS NULL"),
    )
    op.create_index(
        "tasks_due",
        "tasks",
        ["lane", "due_at", "id"],
        unique=False,
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index(
        "tasks_to_claim",
        "tasks",
        ["entity_id", "type", "priority", "id"],
        unique=False,
        sqlite_where=sa.text("state = 'created'"),
        postgresql_where=sa.text("state = 'created'"),
    )
    op.create_table(
        "templates",
        sa.Column("id", ID, nullable=False),
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("parts", sa.JSON(), nullable=False),
        sa.Column("updated_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("templates_pk")),
        sa.UniqueConstraint("kind", "entity_id", "variant", name=op.f("templates_kind_entity_id_variant_unique")),
        sqlite_autoincrement=True,
    )
    op.create_index("templates_by_entity", "templates", ["entity_id"], unique=False)
    op.create_table(
        "transmittal_recipients",
        sa.Column("transmittal_id", ID, nullable=False),
        sa.Column("user_id", ID, nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("is_named", sa.Boolean(), nullable=False),
        sa.Column("was_reader", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("transmittal_id", "user_id", name=op.f("transmittal_recipients_pk")),
        sqlite_with_rowid=False,
    )
    op.create_index("transmittal_recipients_by_user", "transmittal_recipients", ["user_id"], unique=False)
    op.create_table(
        "transmittals",
        sa.Column("id", ID, nullable=False),
        sa.Column("public_id", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False),
        sa.Column("entity_id", ID, nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=True),
        sa.Column("actor_id", ID, nullable=True),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("files", sa.JSON(), nullable=False),
        sa.Column("recipient_count", sa.Integer(), nullable=False),
        sa.Column("task_id", ID, nullable=True),
        sa.Column("event", sa.Text(), nullable=True),
        sa.Column("form", sa.Text(), nullable=True),
        sa.Column("zip", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("issued_at", sa.Double(), nullable=True),
        sa.Column("withdrawn_at", sa.Double(), nullable=True),
        sa.Column("closed_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("transmittals_pk")),
        sa.UniqueConstraint("entity_id", "type", "number", name=op.f("transmittals_entity_id_type_number_unique")),
        sa.UniqueConstraint("public_id", name=op.f("transmittals_public_id_unique")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "transmittals_by_actor",
        "transmittals",
        ["actor_id"],
        unique=False,
        sqlite_where=sa.text("actor_id IS NOT NULL"),
        postgresql_where=sa.text("actor_id IS NOT NULL"),
    )
    op.create_index("transmittals_by_entity", "transmittals", ["entity_id", "id"], unique=False)
    op.create_index(
        "transmittals_open",
        "transmittals",
        ["id"],
        unique=False,
        sqlite_where=sa.text("closed_at IS NULL"),
        postgresql_where=sa.text("closed_at IS NULL"),
    )
    op.create_table(
        "users",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("email", sa.Text(), nullable=True),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("token_generation", sa.Integer(), server_default="0", nullable=False),
        sa.Column("folded_email", sa.Text(), sa.Computed("lower(email)", persisted=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("users_pk")),
    )
    op.create_index("users_by_address", "users", ["folded_email"], unique=False)
    op.create_table(
        "webhooks",
        sa.Column("id", ID, nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("destination", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=True),
        sa.Column("entity_id", ID, nullable=True),
        sa.Column("update_types", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("former_secrets", sa.JSON(), nullable=False),
        sa.Column("after_seq", ID, nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("webhooks_pk")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "websub_feeds",
        sa.Column("feed_id", ID, autoincrement=False, nullable=False),
        sa.Column("changed_seq", ID, nullable=False),
        sa.PrimaryKeyConstraint("feed_id", name=op.f("websub_feeds_pk")),
    )
    op.create_table(
        "websub_sites",
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("busy_until", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("host", name=op.f("websub_sites_pk")),
    )
    op.create_table(
        "websub_subscriptions",
        sa.Column("id", ID, nullable=False),
        sa.Column("identity", sa.Text(), nullable=False),
        sa.Column("feed_id", ID, nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("callback", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=True),
        sa.Column("secret", sa.Text(), nullable=True),
        sa.Column("is_legacy", sa.Boolean(), nullable=False),
        sa.Column("cursor", ID, nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("websub_subscriptions_pk")),
        sa.UniqueConstraint("identity", name=op.f("websub_subscriptions_identity_unique")),
        sqlite_autoincrement=True,
    )
    op.create_index("websub_subscriptions_by_expiry", "websub_subscriptions", ["expires_at"], unique=False)
    op.create_index("websub_subscriptions_by_feed", "websub_subscriptions", ["feed_id", "host"], unique=False)
    op.create_table(
        "websub_topics",
        sa.Column("id", ID, nullable=False),
        sa.Column("lane", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("due_at", sa.Double(), nullable=True),
        sa.Column("lease", ID, nullable=True),
        sa.Column("attempts", sa.Integer(), server_default="0", nullable=False),
        sa.Column("failures", sa.Integer(), server_default="0", nullable=False),
        sa.Column("last_response", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("updated_at", sa.Double(), nullable=False),
        sa.Column("identity", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("asked_at", sa.Double(), nullable=False),
        sa.Column("is_pinged", sa.Boolean(), nullable=False),
        sa.Column("claims", ID, server_default="0", nullable=False),
        sa.Column("pause", sa.Integer(), server_default="0", nullable=False),
        sa.Column("not_before", sa.Double(), nullable=False),
        sa.Column("version", ID, server_default="0", nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("websub_topics_pk")),
        sa.UniqueConstraint("identity", name=op.f("websub_topics_identity_unique")),
    )
    op.create_index(
        "websub_topics_due",
        "websub_topics",
        ["due_at", "id"],
        unique=False,
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_table(
        "websub_verifications",
        sa.Column("id", ID, nullable=False),
        sa.Column("lane", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("due_at", sa.Double(), nullable=True),
        sa.Column("lease", ID, nullable=True),
        sa.Column("attempts", sa.Integer(), server_default="0", nullable=False),
        sa.Column("failures", sa.Integer(), server_default="0", nullable=False),
        sa.Column("last_response", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("updated_at", sa.Double(), nullable=False),
        sa.Column("identity", sa.Text(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("callback", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=True),
        sa.Column("verify_token", sa.Text(), nullable=True),
        sa.Column("is_legacy", sa.Boolean(), nullable=False),
        sa.Column("topic_id", ID, nullable=True),
        sa.Column("lease_seconds", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("websub_verifications_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "websub_verifications_by_host", "websub_verifications", ["host", "state", "updated_at"], unique=False
    )
    op.create_index("websub_verifications_by_identity", "websub_verifications", ["identity"], unique=False)
    op.create_index(
        "websub_verifications_due",
        "websub_verifications",
        ["due_at", "id"],
        unique=False,
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_table(
        "websub_versions",
        sa.Column("id", ID, nullable=False),
        sa.Column("topic_id", ID, nullable=False),
        sa.Column("version", ID, nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("content_type", sa.Text(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("websub_versions_pk")),
    )
    op.create_index("websub_versions_by_topic", "websub_versions", ["topic_id", "version"], unique=True)
    op.create_table(
        "worker_pulse",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("tallied_seq", ID, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("worker_pulse_pk")),
    )
    op.execute("INSERT INTO counters (id) VALUES (1)")
