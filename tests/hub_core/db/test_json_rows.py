import json
from random import Random

from feeds.events import SELECT_EVENTS
from feeds.tables import events
from hub_core.db.json_rows import as_json_rows
from hub_core.db.transaction import Tx


async def test_the_rows_are_those_of_the_plain_query_to_the_last_digit(hub):
    database, query, random = hub.parts.database, as_json_rows(SELECT_EVENTS), Random(1)
    assert await database.read(Tx.scalar, query) == "[]"
    await hub.users("ann")
    text = 'Ünï "code" \\ 😀 [1]'
    rare = {"title": text, "mentions": ["ann"], "anonymous": True, "translations": {"de": {"title": text}}}
    await hub.call("POST", "/events", [{"sender": "note/a", "title": "[1]"}, {"sender": "note/a", **rare}] * 50)

    def scatter_times(tx):
        for seq in range(101):
            tx.execute(events.update().filter_by(seq=seq).values(created_at=random.uniform(0, 4e9)))

    await database.write(scatter_times)
    plain = sorted(map(list, await database.read(Tx.rows, SELECT_EVENTS)))
    # As text, in which False is not 0.
    assert repr(sorted(json.loads(await database.read(Tx.scalar, query)))) == repr(plain)
