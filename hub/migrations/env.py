"""Alembic's entry point. The caller supplies a connection that holds the write lock."""

from alembic import context

from hub_core.db.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
context.run_migrations()
