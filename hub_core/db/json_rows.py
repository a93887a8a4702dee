"""Many rows as one value.

sqlite3 gives up the interpreter lock for every row, and then waits to win it back from the busy event loop. This way
the database does all of its part while the loop runs, and the rows are parsed in one call.
"""

from typing import Any

from sqlalchemy import JSON, Boolean, ColumnElement, Float, Select, Text, func, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class _JsonRows(FunctionElement[str]):
    type = Text()
    inherit_cache = True


@compiles(_JsonRows, "sqlite")
def _for_sqlite(element: _JsonRows, compiler: SQLCompiler, **options: Any) -> str:
    values = (_as_json(column, compiler.process(column, **options)) for column in element.clauses)
    return f"json_group_array(json_array({', '.join(values)}))"


@compiles(_JsonRows)
def _for_postgresql(element: _JsonRows, compiler: SQLCompiler, **options: Any) -> str:
    return f"coalesce(json_agg(json_build_array({compiler.process(element.clauses, **options)})), '[]')::text"


def _as_json(column: ColumnElement[Any], sql: str) -> str:
    """SQLite would write JSON as a string, a boolean as a number, and only 15 digits of a float."""
    match column.type:
        case JSON():
            text = sql
        case Boolean():
            text = f"iif({sql}, 'true', 'false')"
        case Float():
            text = f"printf('%!.17g', {sql})"
        case _:
            return sql
    return f"CASE WHEN {sql} IS NOT NULL THEN json({text}) END"


def as_json_rows(query: Select[*tuple[Any, ...]]) -> Select[str]:
    """Its one value is the JSON text of a list of the rows, in no order. It has no limit, and no bytes."""
    return query.with_only_columns(_JsonRows(*query.selected_columns))


def as_numbers(query: Select[int]) -> Select[str]:
    """Its one value lists the numbers that the query gives, for `numbers_in`. The query may have a limit."""
    [number] = query.subquery().c
    return select(func.aggregate_strings(number.cast(Text), " "))


def numbers_in(listed: str | None) -> list[int]:
    return list(map(int, listed.split())) if listed else []
