import pytest

from tests.support.forms import filled, parsed
from tests.support.visitor import signed_in_as_admin


@pytest.mark.parametrize("address", ["/tasks/remind", "/tasks/deadlines"])
async def test_a_refused_form_whose_address_has_no_page_gets_the_error_page(hub, address):
    reply = await (await signed_in_as_admin(hub)).post(address)
    assert (reply.status, "Entity: is required" in reply.text) == (422, True)


async def test_a_key_for_a_renamed_entity_is_refused_at_its_field(hub):
    await hub.entity("project/apollo")
    await hub.call("POST", "/rename", {"from": "project/apollo", "to": "project/artemis"})
    admin = await signed_in_as_admin(hub)
    reply = await filled(await admin.page("/admin/keys"), "Create key", name="App", entity="project/apollo").send(admin)
    assert reply.status == 409
    assert "renamed to project/artemis" in parsed(reply).get_element_by_id("entity-error").text
    assert filled(parsed(reply), "Create key").fields["name"] == "App"
