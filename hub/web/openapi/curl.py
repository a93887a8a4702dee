"""A curl command for each operation of an OpenAPI document, made of its examples."""

import json
from shlex import quote
from typing import Any
from urllib.parse import urlencode

from hub.web.openapi.schemas import Schema

_VARIABLES = {"adminKey": "KEY", "widgetToken": "WIDGET_TOKEN"}
_ONE_LINE = 72


def curl_command(server: str, method: str, path: str, operation: Schema) -> str:
    needed = [each for each in operation.get("parameters", ()) if each["required"]]
    address = server + path.format_map({each["name"]: _sample(each) for each in needed if each["in"] == "path"})
    if query := urlencode({each["name"]: _sample(each) for each in needed if each["in"] == "query"}, safe="/"):
        address += f"?{query}"
    lines = [f"curl {'' if method == 'GET' else f'-X {method} '}{quote(address)}"]
    for [scheme] in operation["security"][:1]:
        lines.append(f'-H "Authorization: Bearer ${_VARIABLES[scheme]}"')
    for media, content in list(operation.get("requestBody", {}).get("content", {}).items())[:1]:
        if "example" in content:
            lines += [f"-H 'Content-Type: {media}'", f"-d {quote(_as_json(content['example']))}"]
        elif content["schema"].get("format") == "binary":
            lines += [f"-H 'Content-Type: {media}'", "--data-binary @FILE"]
    return " \\\n  ".join(lines)


def _sample(parameter: Schema) -> Any:
    schema = parameter["schema"]
    return (schema.get("examples") or schema.get("enum") or [parameter["name"].upper()])[0]


def _as_json(example: Any) -> str:
    text = json.dumps(example)
    return text if len(text) <= _ONE_LINE else json.dumps(example, indent=2).replace("\n", "\n  ")
