"""Many rows in one statement.

`executemany` gives up the interpreter lock for every row, and then waits to win it back from the busy event loop.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from operator import itemgetter
from typing import Any

from sqlalchemy import JSON, Connection, Table, TableValuedAlias, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from hub_core.db.engines import json_text

# SQLite compiles a statement anew for each number of rows, so only these few are used, and stay in its cache.
_STATEMENT_SIZES = (256, 64, 32, 16, 8, 4, 2, 1)


def insert_rows(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    if connection.dialect.name != "sqlite":
        # psycopg pipelines these.
        connection.execute(table.insert(), rows)
        return
    names = list(rows[0])
    width = len(names)
    fields = map(itemgetter(*names), rows)
    values = list(chain.from_iterable(fields) if width > 1 else fields)
    for place, name in enumerate(names):
        if name in _json_columns(table):
            values[place::width] = [None if each is None else json_text(each) for each in values[place::width]]
    start = f'INSERT INTO {table.name} ("' + '","'.join(names) + '") VALUES '
    one_row = f"({','.join('?' * width)})"
    done = 0
    for size in _STATEMENT_SIZES:
        while len(rows) - done >= size:
            parameters = tuple(values[done * width : (done + size) * width])
            connection.exec_driver_sql(start + ",".join([one_row] * size), parameters)
            done += size


@cache
def _json_columns(table: Table) -> set[str]:
    return {column.name for column in table.c if isinstance(column.type, JSON)}


class _Members(FunctionElement[Any]):
    name = "members"
    inherit_cache = True


@compiles(_Members)
def _compile_members(element: _Members, compiler: SQLCompiler, **options: Any) -> str:
    function = "json_each" if compiler.dialect.name == "sqlite" else "json_each_text"
    return f"{function}({compiler.process(element.clauses, **options)})"


def texts_by_id(parameter: str) -> TableValuedAlias:
    """A dictionary, passed under this name, as rows of `key` and `value`."""
    return _Members(bindparam(parameter, type_=JSON)).table_valued("key", "value")
