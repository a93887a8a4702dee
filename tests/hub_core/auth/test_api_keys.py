from hub.web.api import deliveries, entities, events, keys, users
from tests.support.client import KEY
from tests.support.hubs import InProcessHub
from tests.support.waiting import free_port

APOLLO = "project/apollo"


async def new_key(hub, scope):
    return await hub.call("POST", "/keys", {"name": "app", "scope": scope})


async def test_every_route_needs_a_key_and_all_but_one_an_admin_key(hub):
    publish_key = (await new_key(hub, "publish"))["key"]
    for route in (route for module in (entities, events, keys, deliveries, users) for route in module.routes):
        path = "/".join("1" if "{" in part else part for part in route.path.replace("[^/]", "").split("/"))
        reply = await hub.request(route.method, path)
        assert (reply.status, reply.headers["WWW-Authenticate"]) == (401, "Bearer"), route
        reply = await hub.request(route.method, path, headers={"Authorization": f"Bearer {publish_key}"})
        assert reply.status == (422 if path == "/api/v1/events" else 403), route


async def test_only_the_whole_key_as_a_bearer_token_is_accepted(hub):
    for header in ("Bearer", "Bearer \u00a0", f"Basic {KEY}", f"Bearer {KEY[:-1]}", "Bearer ключ", KEY):
        assert (await hub.get("/api/v1/keys", headers={"Authorization": header})).status == 401, header


async def test_a_key_is_shown_once_and_works_until_revoked(hub):
    made = await new_key(hub, "admin")
    listed = await hub.api("GET", "/keys", key=made["key"])
    assert [item["id"] for item in listed.json["items"]] == [made["id"]]
    assert made["key"] not in listed.text

    await hub.call("DELETE", f"/keys/{made['id']}")

    assert (await hub.api("GET", "/keys", key=made["key"])).status == 401
    for id in (made["id"], "abc", "9" * 30):
        assert (await hub.api("DELETE", f"/keys/{id}")).status == 404


async def test_a_key_revoked_on_one_hub_stops_working_on_another(hub):
    other = InProcessHub(hub.env | {"PORT": str(free_port())})
    try:
        await other.start()
        made = await new_key(hub, "admin")
        assert (await other.api("GET", "/keys", key=made["key"])).status == 200
        await hub.call("DELETE", f"/keys/{made['id']}")
        assert (await other.api("GET", "/keys", key=made["key"])).status == 401
    finally:
        await other.stop()


async def test_a_key_works_at_once_beside_those_in_use_and_ends_with_its_entity(hub):
    event = {"sender": "team/red"}
    assert (await hub.api("POST", "/events", event, key=(await new_key(hub, "publish"))["key"])).status == 202

    key = (await hub.call("POST", "/keys", {"name": "red", "scope": "publish", "entity": "team/red"}))["key"]
    assert (await hub.api("POST", "/events", event, key=key)).status == 202
    await hub.call("DELETE", "/entities/team/red")
    assert (await hub.api("POST", "/events", event, key=key)).status == 401


async def test_a_publish_key_cannot_change_access_to_what_exists(hub):
    key = (await new_key(hub, "publish"))["key"]
    before = await hub.entity("document/spec", parent="project/secret")
    changes = [("parent", APOLLO), ("parent", None), ("visibility", "public"), ("exposure", "title"), ("holder", "a/b")]
    for field, value in changes:
        party = {"key": "document/spec", field: value}
        for event, place in ({"sender": party}, "sender"), ({"sender": APOLLO, "receivers": [party]}, "receivers[0]"):
            reply = await hub.api("POST", "/events", [{"sender": APOLLO}, event], key=key)
            assert (reply.status, reply.json["field"], reply.json["index"]) == (403, f"{place}.{field}", 1)

    assert await hub.call("GET", "/entities/document/spec") == before
    assert await hub.titles(APOLLO) == []


async def test_a_publish_key_may_describe_new_entities_and_restate_old_ones(hub):
    key = (await new_key(hub, "publish"))["key"]
    for title in ("Draft", "Final"):
        await hub.call("POST", "/events", {"sender": {"key": "note/a", "parent": APOLLO, "title": title}}, key=key)

    assert await hub.titles(APOLLO) == ["Final was modified"] * 2


async def test_a_publish_key_cannot_open_an_entity_through_its_former_key(hub):
    key = (await new_key(hub, "publish"))["key"]
    await hub.entity("project/old")
    await hub.call("POST", "/rename", {"from": "project/old", "to": "project/new"})

    reply = await hub.api("POST", "/events", {"sender": {"key": "project/old", "visibility": "public"}}, key=key)

    assert (reply.status, reply.json["code"]) == (409, "renamed")
