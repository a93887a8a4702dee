"""PostgreSQL by itself analyzes a table only when a tenth of it has changed, and until then guesses at new columns."""

import pytest
from sqlalchemy import text

from hub_core.db.transaction import Tx
from tests.conftest import new_database


@pytest.fixture
def unmigrated(servers):
    with new_database() as url:
        yield servers | {"DATABASE_URL": url}


async def test_an_upgrade_leaves_statistics_of_the_new_columns(hub):
    analyzed = text("SELECT attname FROM pg_stats WHERE tablename = 'entities'")
    assert "deleting" in await hub.parts.database.read(Tx.column, analyzed)
