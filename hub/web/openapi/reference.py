"""An OpenAPI document, arranged for the /docs page."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from hub.web.openapi.curl import curl_command
from hub.web.openapi.schemas import Schema

_FORMATS = {
    "date-time": "time",
    "duration": "duration",
    "entity-key": "entity key",
    "idn-email": "mail address",
    "binary": "bytes",
}
_BOUNDS = (("minLength", "maxLength", " characters"), ("minItems", "maxItems", " items"), ("minimum", "maximum", ""))
# A bound this high only keeps the database safe, and tells a reader nothing.
_HUGE = 2**31


class Field(NamedTuple):
    name: str
    type: Markup
    is_required: bool
    meaning: Markup
    limits: list[Markup]


def reference_of(document: Schema) -> dict[str, Any]:
    components = document["components"]
    routes = [
        _route(document, method.upper(), path, operation)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    ]
    return {
        "version": document["info"]["version"],
        "server": document["servers"][0]["url"],
        "introduction": [_prose(each) for each in document["info"]["description"].split("\n\n")],
        "topics": [
            tag
            | {"id": tag["name"].lower().replace(" ", "-"), "routes": [r for r in routes if r["tag"] == tag["name"]]}
            for tag in document["tags"]
        ],
        "problems": {status: _prose(each["description"]) for status, each in components["responses"].items()},
        "shapes": [
            {"name": name, "details": _prose(schema.get("description", "")), "fields": _fields(schema)}
            for name, schema in components["schemas"].items()
        ],
    }


def _route(document: Schema, method: str, path: str, operation: Schema) -> dict[str, Any]:
    components = document["components"]
    schemes = [components["securitySchemes"][name]["description"] for [name] in operation["security"]]
    content = operation.get("requestBody", {}).get("content", {})
    first = next((_first_name(each["schema"]) for each in content.values()), None)
    responses = operation["responses"]
    return {
        "id": operation["operationId"],
        "tag": operation["tags"][0],
        "method": method,
        "path": path,
        "summary": operation["summary"],
        "details": _prose(operation.get("description", "")),
        "needs": _prose(" or ".join(each[0].lower() + each[1:] for each in schemes) or "no key"),
        "parameters": {
            place: fields
            for place in ("path", "query", "header")
            if (fields := [_parameter(each) for each in operation.get("parameters", ()) if each["in"] == place])
        },
        "bodies": {media: _type(each["schema"]) for media, each in content.items()},
        "body_fields": _fields(components["schemas"][first]) if first else [],
        "answers": [
            (status, _prose(each["description"]), _answer_type(status, each))
            for status, each in responses.items()
            if "$ref" not in each
        ],
        "problems": [status for status, each in responses.items() if "$ref" in each],
        "curl": curl_command(document["servers"][0]["url"], method, path, operation),
    }


def _answer_type(status: str, response: Schema) -> Markup | None:
    return next((_type(each["schema"]) for each in response.get("content", {}).values() if int(status) < 400), None)


def _first_name(schema: Schema) -> str | None:
    """The one named shape that a body is made of, alone or in an array."""
    names = {each.get("items", each).get("$ref") for each in schema.get("anyOf", [schema])}
    return name.rpartition("/")[2] if len(names) == 1 and (name := names.pop()) else None


def _parameter(parameter: Schema) -> Field:
    schema = parameter["schema"] | {"description": parameter.get("description", "")}
    return _field(parameter["name"], schema, parameter["required"])


def _fields(schema: Schema) -> list[Field]:
    fields = [_field(name, each, name in schema.get("required", ())) for name, each in schema["properties"].items()]
    return sorted(fields, key=lambda field: not field.is_required)


def _field(name: str, schema: Schema, is_required: bool) -> Field:
    meaning = next(filter(None, (each.get("description") for each in (schema, *schema.get("anyOf", ())))), "")
    return Field(name, _type(schema), is_required, _prose(meaning), list(_limits(schema)))


def _type(schema: Schema) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return Markup(" or ").join(map(_type, schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        return Markup(", ").join(map(Markup("<code>{}</code>").format, schema.get("enum") or [schema["const"]]))
    if "items" in schema:
        return Markup("array of ({})" if "anyOf" in schema["items"] else "array of {}").format(_type(schema["items"]))
    if isinstance(values := schema.get("additionalProperties"), dict):
        return Markup("map to {}").format(_type(values))
    return escape(_FORMATS.get(schema.get("format", ""), schema.get("type", "any")))


def _limits(schema: Schema) -> Iterator[Markup]:
    # The introduction explains the formats once.
    if "format" in schema:
        return
    for lower, upper, unit in _BOUNDS:
        if schema.get(upper, _HUGE) < _HUGE:
            yield escape(f"{f'{schema[lower]:,} to' if lower in schema else 'at most'} {schema[upper]:,}{unit}")
    if pattern := schema.get("pattern"):
        yield escape("no control characters") if r"\x00" in pattern else Markup("<code>{}</code>").format(pattern)
    if schema.get("default") not in (None, False):
        yield escape(f"{schema['default']} by default")
    for each in schema.get("anyOf", ()):
        yield from _limits(each)


def _prose(text: str) -> Markup:
    """Descriptions are CommonMark, of which they use only code spans."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))
