from tests.support.forms import filled, followed
from tests.support.made_up import made_up
from tests.support.visitor import signed_in


async def test_a_readers_choice_comes_before_the_apps_until_they_hand_it_back(hub, made_up_locale):
    await hub.users("ann", locale="en-GB")
    ann = await signed_in(hub, "ann")
    page = await ann.page("/profile")
    assert page.xpath("string(//select[@name='locale']/option[@selected])").startswith("As the app set it: English")

    page = await followed(ann, await filled(page, "Save language", locale=made_up_locale).send(ann))
    assert made_up("Saved your language.") in page.text_content()
    await hub.users("ann", locale="en-US")
    page = await followed(ann, await filled(page, made_up("Save language")).send(ann))
    assert page.get("lang") == made_up_locale

    page = await followed(ann, await filled(page, made_up("Save language"), locale="usual").send(ann))
    assert page.get("lang") == "en-US"
    assert "Saved your language." in page.text_content()
