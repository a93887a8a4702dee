import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from hub.web.api.operation import OPERATIONS
from hub.web.openapi.document import document_of
from hub.web.openapi.field_docs import MEANINGS
from hub.web.server import make_app


async def test_it_is_valid_openapi_and_needs_no_key(hub, document):
    OpenAPIV31SpecValidator(document).validate()
    assert document["servers"] == [{"url": f"{hub.url}/api/v1"}]


async def test_every_route_is_in_it_with_a_summary(hub, operations):
    served = {
        (route.method, route.resource.canonical.removeprefix("/api/v1"))
        for route in make_app(hub.parts).router.routes()
        if route.resource.canonical.startswith("/api/v1") and route.method not in ("HEAD", "OPTIONS")
    }
    assert served == set(operations)
    assert [route for route, operation in operations.items() if not operation["summary"]] == []


async def test_its_order_does_not_depend_on_which_module_was_imported_first(hub, operations, monkeypatch):
    monkeypatch.setattr("hub.web.openapi.document.OPERATIONS", dict(reversed(OPERATIONS.items())))
    paths = document_of(make_app(hub.parts))["paths"]
    assert [(method.upper(), path) for path, methods in paths.items() for method in methods] == list(operations)


@pytest.mark.parametrize("scope", ["publish", "links"])
async def test_each_route_asks_for_what_its_security_says(hub, operations, scope):
    key = (await hub.call("POST", "/keys", {"name": "ci", "scope": scope}))["key"]
    for (method, path), operation in operations.items():
        schemes = [name for [name] in operation["security"]]
        address = path.replace("{", "").replace("}", "")
        assert ((await hub.request(method, f"/api/v1{address}")).status == 401) == bool(schemes), path
        is_refused = (await hub.api(method, address, key=key)).status in (401, 403)
        assert is_refused == (bool(schemes) and f"{scope}Key" not in schemes), path


@pytest.mark.parametrize(
    ("fields", "is_valid"),
    [
        ({"title": "x" * 1000, "summary": "x" * 4000, "id": "x" * 255, "payload": "x" * 65536}, True),
        ({"sender": "user/" + "x" * 255, "receivers": [{"key": "repo/acme/site", "parent": None}]}, True),
        ({"title": "x" * 1001}, False),
        ({"summary": "x" * 4001}, False),
        ({"payload": "x" * 65537}, False),
        ({"id": "x" * 256}, False),
        ({"id": "a\x00b"}, False),
        ({"id": ""}, False),
        ({"url": "javascript:alert(1)"}, False),
        ({"update_type": "Paid"}, False),
        ({"sender": {"key": "Project/apollo"}}, False),
        ({"sender": {"key": "project/apollo", "visiblity": "public"}}, False),
        ({"receivers": ["team/a"] * 1001}, False),
    ],
)
async def test_the_schema_and_the_hub_agree_on_limits(hub, document, fields, is_valid):
    event = {"sender": "project/apollo"} | fields
    assert Draft202012Validator(document | {"$ref": "#/components/schemas/EventInput"}).is_valid(event) == is_valid
    assert (await hub.api("POST", "/events", event)).status == (202 if is_valid else 422)


async def test_every_meaning_is_in_it(hub):
    text = (await hub.get("/api/v1/openapi.json")).text.replace('\\"', '"')
    assert [meaning for fields in MEANINGS.values() for meaning in fields.values() if meaning not in text] == []


async def test_addresses_follow_the_base_url(hub):
    await hub.start(STARFEED_BASE_URL="https://example.org/news")
    assert (await hub.get("/api/v1/openapi.json")).json["servers"] == [{"url": "https://example.org/news/api/v1"}]
    page = (await hub.get("/docs")).text
    assert "curl -X POST https://example.org/news/api/v1/events" in page
    assert 'href="/news/api/v1/openapi.json"' in page
