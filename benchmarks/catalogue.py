"""Finds the measurements: each module of this package that has an `ALL` is a group of them."""

import ast
import importlib
import inspect
import os
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from benchmarks.rig import Rig
from benchmarks.sizes import ROUNDS, scaled

Measurement = Callable[[Rig], Awaitable[str]]

# A measurement is sized by calling `scaled`, by a whole number as a parameter's default, or by one of these.
_SIZE_VARIABLES = {"BENCHMARK_READERS": 100_000, "BENCHMARK_FILE_MB": 1000}
_SIZE_CONSTANTS = {"deadlines": ("MANY", "STUDENTS"), "relay": ("CALLBACKS", "EVENTS"), "sources": ("SOURCES",)}


def list_groups() -> dict[str, list[str]]:
    """Read from the source, so that a module that cannot be imported fails alone."""
    return {
        path.stem: [name.id for name in statement.value.elts]
        for path in sorted(Path(__file__).parent.glob("*.py"))
        for statement in ast.parse(path.read_text()).body
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "ALL"
    }


def load_group(group: str) -> dict[str, Measurement]:
    for variable, size in _SIZE_VARIABLES.items():
        os.environ.setdefault(variable, str(scaled(size)))
    module = importlib.import_module(f"benchmarks.{group}")
    for constant in vars(module).keys() & _SIZE_CONSTANTS.get(group, ()):
        setattr(module, constant, scaled(getattr(module, constant)))
    if "BENCHMARK_ROUNDS" in os.environ and hasattr(module, "_ROUNDS"):
        module._ROUNDS = ROUNDS
    return {function.__name__: _sized(function) for function in module.ALL}


def _sized(function: Measurement) -> Measurement:
    parameters = inspect.signature(function).parameters.values()
    return partial(function, **{each.name: scaled(each.default) for each in parameters if type(each.default) is int})
