"""A form that is made from a Pydantic model, as a plugin's reminder has one."""

from functools import cache
from typing import Any

from pydantic import BaseModel

from hub_core.i18n.language import Language
from hub_core.text import storable

Inputs = dict[str, dict[str, Any]]


def inputs_of(model: type[BaseModel], language: Language) -> Inputs:
    """Each field's JSON Schema, with its words in the language."""
    return {
        name: schema | {key: language.gettext(schema[key]) for key in ("title", "description") if key in schema}
        for name, schema in _schemas(model).items()
    }


def values_of(model: type[BaseModel], posted: dict[str, str] | None) -> dict[str, Any]:
    """The defaults, until the form is posted."""
    inputs = _schemas(model)
    if posted is None:
        return {name: schema["default"] for name, schema in inputs.items() if schema.get("default") is not None}
    boxes = {name: name in posted for name, schema in inputs.items() if schema.get("type") == "boolean"}
    return {name: storable(posted[name]) for name in inputs.keys() & posted.keys()} | boxes


@cache
def _schemas(model: type[BaseModel]) -> Inputs:
    """That of an optional field is the one of its first alternative."""
    fields = model.model_json_schema()["properties"]
    return {name: schema.get("anyOf", [{}])[0] | schema for name, schema in fields.items()}
