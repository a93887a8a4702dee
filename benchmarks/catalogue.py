"""Finds the measurements: each module of this package that has an `ALL` is a group of them."""

import ast
import importlib
import inspect
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from benchmarks.rig import Rig
from benchmarks.sizes import scaled

Measurement = Callable[[Rig], Awaitable[str]]


def list_groups() -> dict[str, list[str]]:
    """Read from the source, so that a module that cannot be imported fails alone."""
    return {
        path.stem: [name.id for name in statement.value.elts]
        for path in sorted(Path(__file__).parent.glob("*.py"))
        for statement in ast.parse(path.read_text()).body
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "ALL"
    }


def load_group(group: str) -> dict[str, Measurement]:
    module = importlib.import_module(f"benchmarks.{group}")
    return {function.__name__: _sized(function) for function in module.ALL}


def _sized(function: Measurement) -> Measurement:
    """Scales the whole numbers among its defaults."""
    parameters = inspect.signature(function).parameters.values()
    return partial(function, **{each.name: scaled(each.default) for each in parameters if type(each.default) is int})
