"""`column IN (values)` with all the values in one parameter.

A plain IN compiles anew for each length, and fails past the databases' limits on parameters.
"""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    ARRAY,
    Boolean,
    ColumnElement,
    Dialect,
    Float,
    Integer,
    Select,
    Text,
    TypeDecorator,
    bindparam,
    literal_column,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import NullType, TypeEngine

from hub_core.db.engines import json_text


class _ListOf(TypeDecorator[Iterable[Any]]):
    impl = Text
    cache_ok = True

    def __init__(self, of_numbers: bool) -> None:
        super().__init__()
        self.of_numbers = of_numbers

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        return NullType() if dialect.name == "sqlite" or self.of_numbers else dialect.type_descriptor(ARRAY(Text))

    def process_bind_param(self, value: Iterable[Any] | None, dialect: Dialect) -> Any:
        values = list(value or ())
        if dialect.name == "sqlite":
            return json_text(values)
        # psycopg is slow to write an array, and one of numbers differs from JSON only in its brackets.
        return f"{{{json_text(values)[1:-1]}}}" if self.of_numbers else values


class _OneOf(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True


@compiles(_OneOf, "sqlite")
def _for_sqlite(element: _OneOf, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    return f"({column} IN (SELECT value FROM json_each({values})))"


@compiles(_OneOf)
def _for_postgresql(element: _OneOf, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    return f"({column} = ANY({values}))"


def one_of(column: ColumnElement[Any], values: Iterable[Any] | str) -> ColumnElement[bool]:
    """A string names the parameter that will carry the values, for a statement that is built once."""
    kind = _ListOf(isinstance(column.type, Integer | Float))
    parameter = bindparam(values, type_=kind) if isinstance(values, str) else bindparam(None, list(values), kind)
    # As a comparison it escapes the "= 1" that SQLite's dialect adds to booleans, which would hide the index.
    return _OneOf(column, parameter).as_comparison(1, 2)


class _SeekEach(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True


@compiles(_SeekEach)
def _compile_seek_each(element: _SeekEach, compiler: SQLCompiler, **options: Any) -> str:
    column, value = (compiler.process(clause, **options) for clause in element.clauses)
    return f"({column} = {value})" if compiler.dialect.name == "sqlite" else f"({column} = ANY(ARRAY[{value}]))"


def seek_each(column: ColumnElement[int], value: ColumnElement[int]) -> ColumnElement[bool]:
    """A join by the column's index. PostgreSQL overrates a recursion's rows, and would hash the whole table."""
    return _SeekEach(column, value).as_comparison(1, 2)


class _SeekAll(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True


@compiles(_SeekAll)
def _compile_seek_all(element: _SeekAll, compiler: SQLCompiler, **options: Any) -> str:
    column, query = (compiler.process(clause, **options) for clause in element.clauses)
    return f"({column} IN {query})" if compiler.dialect.name == "sqlite" else f"({column} = ANY(ARRAY{query}))"


def seek_all(column: ColumnElement[int], query: Select[int]) -> ColumnElement[bool]:
    """`IN`, by the column's index. Without statistics, PostgreSQL expects many rows for each value, and reads all."""
    return _SeekAll(column, query.scalar_subquery()).as_comparison(1, 2)


def unindexed(column: ColumnElement[int]) -> ColumnElement[int]:
    """Keeps a planner from seeking on the column. Given two lists, it would seek once for every combination."""
    return column + literal_column("0")
