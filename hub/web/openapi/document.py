"""The OpenAPI 3.1 document, made from what the app's routes declare."""

import re
from collections.abc import Iterator
from functools import lru_cache
from importlib.metadata import version
from typing import Any

from aiohttp import web

from hub.app import Hub
from hub.web.api.operation import JSON, OPERATIONS, Access, Operation, Topic
from hub.web.api.routing import PREFIX
from hub.web.app_keys import HUB
from hub.web.identity import CSRF_HEADER, SESSION_COOKIE
from hub.web.inputs import Paging, PathNames
from hub.web.openapi.responses import problem_responses, responses_of
from hub.web.openapi.schemas import Schema, Schemas

_INTRODUCTION = """\
Post events, and Starfeed turns them into feeds, mail, pushes and webhook calls.

Bodies are JSON of at most 8 MiB, and may be gzipped. Unknown fields are refused. `PUT` creates or updates: a field \
that is left out keeps its value, and `null` clears it.

Lists run from newest to oldest, as `items` and `next`. Pass `next` as `cursor` for the following page. Times are \
RFC 3339 with an offset, and come back in UTC. Durations are ISO 8601, such as `PT2H`.

An entity key is `kind/name`, such as `project/apollo`. It has at most 255 characters, not counting a leading `user/`. \
In a path, its slashes may stay or be percent-encoded. Naming an entity or user in a write creates it."""

_SCHEMES = {
    "adminKey": {"type": "http", "scheme": "bearer", "description": "An admin key"},
    "publishKey": {"type": "http", "scheme": "bearer", "description": "A publish key"},
    "linksKey": {"type": "http", "scheme": "bearer", "description": "A links key"},
    "widgetToken": {"type": "http", "scheme": "bearer", "description": "A reader's `widget_token`"},
    "session": {
        "type": "apiKey",
        "in": "cookie",
        "name": SESSION_COOKIE,
        "description": f"A sign-in, with `{CSRF_HEADER}` for writes",
    },
}
_SECURITY: dict[Access, tuple[str, ...]] = {
    "admin": ("adminKey",),
    "publish": ("adminKey", "publishKey"),
    "links": ("adminKey", "linksKey"),
    "reader": ("widgetToken", "session"),
    "anyone": (),
}
_ROW_ID = {"type": "string", "pattern": "^[0-9]{1,18}$", "examples": ["1"]}
# The hub reads it as a number, but a client gets it as text, in `next`.
_CURSOR = {"type": "string", "pattern": "^[1-9][0-9]{0,17}$"}


@lru_cache(maxsize=1)
def document_of(app: web.Application) -> Schema:
    hub, schemas = app[HUB], Schemas()
    paths: dict[str, Schema] = {}
    topics = list(Topic)
    for method, path, operation in sorted(_declared(app), key=lambda each: topics.index(each[2]["topic"])):
        paths.setdefault(path, {})[method] = _described(hub, schemas, method, path, operation)
    problems = problem_responses(schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Starfeed API", "version": version("starfeed"), "description": _INTRODUCTION},
        "servers": [{"url": hub.links.base + PREFIX}],
        "tags": [{"name": topic.value[0], "description": topic.value[1]} for topic in topics],
        "paths": paths,
        "components": {
            "securitySchemes": _SCHEMES,
            "responses": problems,
            "schemas": dict(sorted(schemas.named.items())),
        },
    }


def _declared(app: web.Application) -> Iterator[tuple[str, str, Operation]]:
    """In the order in which the app adds them."""
    for route in app.router.routes():
        if (operation := OPERATIONS.get(route.handler)) and route.resource and route.method != "HEAD":
            yield route.method.lower(), route.resource.canonical.removeprefix(PREFIX), operation


def _described(hub: Hub, schemas: Schemas, method: str, path: str, operation: Operation) -> Schema:
    parameters, body = list(_parameters(schemas, path, operation)), _body(hub, schemas, operation)
    optional = {"description": operation.get("details"), "parameters": parameters, "requestBody": body}
    return {
        "operationId": "_".join([method, *re.findall(r"[a-z]+", path.replace("{", "by "))]),
        "summary": operation["summary"],
        "tags": [operation["topic"].value[0]],
        "security": [{scheme: []} for scheme in _SECURITY[operation["access"]]],
        **{name: value for name, value in optional.items() if value},
        "responses": responses_of(schemas, operation, {each["in"] for each in parameters}, has_body=bool(body)),
    }


def _parameters(schemas: Schemas, path: str, operation: Operation) -> Iterator[Schema]:
    if names := re.findall(r"{(\w+)}", path):
        known = {"id": _ROW_ID}
        for shape in filter(None, (PathNames, operation.get("in_path"))):
            known |= schemas.fields_of(shape)["properties"]
        yield from (_parameter(name, "path", known.get(name, {"type": "string"}), True) for name in names)
    inputs = operation["inputs"]
    paging = Paging if "window" in inputs else None
    for place, shape in (("query", inputs.get("query")), ("query", paging), ("header", operation.get("headers"))):
        if shape:
            fields = schemas.fields_of(shape)
            for name, schema in fields["properties"].items():
                yield _parameter(name, place, schema, name in fields.get("required", ()))


def _parameter(name: str, place: str, schema: Schema, is_required: bool) -> Schema:
    schema = dict(schema)
    meaning = {"description": schema.pop("description")} if "description" in schema else {}
    schema = _CURSOR if name == "cursor" else schema
    return {"name": name, "in": place, "required": is_required, **meaning, "schema": schema}


def _body(hub: Hub, schemas: Schemas, operation: Operation) -> Schema | None:
    if "takes" in operation:
        shapes = operation["takes"](hub)
    elif "body" in operation["inputs"]:
        shapes = {JSON: operation["inputs"]["body"]}
    else:
        return None
    content: dict[str, dict[str, Any]] = {media: {"schema": schemas.of(shape)} for media, shape in shapes.items()}
    if "example" in operation:
        next(iter(content.values()))["example"] = operation["example"]
    # No body counts as an empty object, so it may be left out where that would do.
    return {
        "required": not any(_may_be_empty(schemas, each["schema"]) for each in content.values()),
        "content": content,
    }


def _may_be_empty(schemas: Schemas, schema: Schema) -> bool:
    return "$ref" in schema and "required" not in schemas.named[schema["$ref"].rpartition("/")[2]]
