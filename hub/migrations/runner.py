"""Brings a database to the current schema."""

from pathlib import Path

from sqlalchemy import Connection, column, inspect, select, table, text

from hub_core.db.transaction import Tx
from hub_core.errors import CannotStart

_FOLDER = Path(__file__).parent


def is_up_to_date(tx: Tx) -> bool:
    revisions = sorted(path.name.partition("_")[0] for path in (_FOLDER / "versions").glob("[0-9]*.py"))
    current = _current_revision(tx.connection)
    if current and current not in revisions:
        raise CannotStart(f"The database has schema {current}, from a newer Starfeed; upgrade Starfeed to open it")
    return current == revisions[-1]


def migrate(tx: Tx) -> None:
    """Safe from several processes at once, since each holds the write locks in turn."""
    if is_up_to_date(tx):
        return
    # Imported here because it would hold several megabytes in every process for good.
    from alembic import command, config

    settings = config.Config(attributes={"connection": tx.connection})
    settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    is_upgrade = _current_revision(tx.connection) is not None
    command.upgrade(settings, "head")
    if is_upgrade and tx.connection.dialect.name == "postgresql":
        # A new column would have no statistics until a tenth of its table has changed.
        tx.execute(text("ANALYZE"))


def _current_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(select(column("version_num")).select_from(table("alembic_version")))
    return revision
