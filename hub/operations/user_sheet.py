"""Reads users from CSV as a spreadsheet saves it."""

import csv
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from hub_core.errors import Invalid
from hub_core.fields import time_zones
from hub_core.flaws import first_flaw
from subscriptions.accounts import UserWithTies

_LISTS = ("stars", "memberships")
_COLUMNS = {name: name for name in ("id", "email", "name", "timezone", *_LISTS)}
_COLUMNS |= {"userid": "id", "emailaddress": "email", "fullname": "name"}
_SEPARATORS = ",;\t"
_LINES_BEFORE_HEADER = 50
_LONGEST_CELL = 2**20
_USER = TypeAdapter(UserWithTies)


class Sheet(NamedTuple):
    users: list[UserWithTies]
    ignored_columns: list[str]


def read_sheet(lines: Iterator[str]) -> Sheet:
    """Raises Invalid, which names the line, for the first thing that is wrong."""
    csv.field_size_limit(_LONGEST_CELL)
    start = list(islice(lines, _LINES_BEFORE_HEADER))
    skipped, separator = _find_header(start)
    rows = _numbered(chain(start[skipped:], lines), separator, skipped)
    line, header = next(rows)
    columns, ignored = _columns(header, line)
    users: dict[str, tuple[int, UserWithTies]] = {}
    for line, cells in rows:
        if any(cell for place, cell in enumerate(cells) if place >= len(header) or not header[place]):
            raise Invalid(f"has a value under no heading; put quotes around one that holds {separator!r}", _at(line))
        if cells != header:
            user = _user({name: cells[place] for name, place in columns.items() if place < len(cells)}, line)
            first_line, first = users.setdefault(user["id"], (line, user))
            if first is not user:
                _merge(first, user, first_line, line)
    return Sheet([user for _, user in users.values()], ignored)


def _at(line: int) -> str:
    return f"line {line}"


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).lower()


def _find_header(lines: list[str]) -> tuple[int, str]:
    """The line that names the most known columns, id among them, and its separator."""
    found = []
    for index, line in enumerate(lines):
        for separator in _SEPARATORS:
            names = {_COLUMNS.get(_plain(cell)) for cell in line.split(separator)} - {None}
            if "id" in names:
                found.append((-len(names), index, _SEPARATORS.index(separator)))
    if not found:
        raise Invalid(f"none of the first {_LINES_BEFORE_HEADER} lines is a header with a column named id")
    _, index, separator_index = min(found)
    return index, _SEPARATORS[separator_index]


def _numbered(lines: Iterator[str], separator: str, skipped: int) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the line on which it starts."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = skipped + 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise Invalid(f"is not CSV ({error}); look for a stray quotation mark", _at(line)) from None


def _columns(header: list[str], line: int) -> tuple[dict[str, int], list[str]]:
    columns, ignored = dict[str, int](), list[str]()
    for place, heading in enumerate(header):
        if name := _COLUMNS.get(_plain(heading)):
            if name in columns:
                raise Invalid(f"both {header[columns[name]]!r} and {heading!r} could be the {name}", _at(line))
            columns[name] = place
        elif heading:
            ignored.append(heading)
    for heading in ignored:
        if meant := get_close_matches(_plain(heading), set(_COLUMNS.values()) - columns.keys(), 1, 0.75):
            raise Invalid(f"{heading!r} is not a known column; rename it, to {meant[0]!r} if that is meant", _at(line))
    return columns, ignored


@cache
def _zones_by_lower_case() -> dict[str, str]:
    return {name.lower(): name for name in time_zones()}


def _user(cells: dict[str, str], line: int) -> UserWithTies:
    # An empty cell leaves what the hub has.
    fields: dict[str, Any] = {name: cell for name, cell in cells.items() if cell}
    if "id" not in fields:
        raise Invalid("has no id", _at(line))
    for name in fields.keys() & _LISTS:
        fields[name] = [key for part in fields[name].split("|") if (key := part.strip())]
    if zone := fields.get("timezone"):
        fields["timezone"] = _zones_by_lower_case().get(zone.lower(), zone)
    try:
        return _USER.validate_python(fields)
    except ValidationError as invalid:
        field, problem, value = first_flaw(invalid)
        raise Invalid(f"{field.partition('[')[0]} {str(value)[:80]!r}: {problem}", _at(line)) from None


def _merge(first: Any, later: Any, first_line: int, line: int) -> None:
    """Several rows for one user may each add stars and memberships."""
    for name, value in later.items():
        if name in _LISTS:
            first.setdefault(name, []).extend(value)
        elif first.setdefault(name, value) != value:
            raise Invalid(f"gives {later['id']} another {name} than line {first_line} does", _at(line))
