import pytest

from hub.web.pages import site
from hub.web.pages.forms.questions import ask_first
from hub.web.pages.rendering.page import redirect
from hub.web.pages.routing import FORM, PageRoutes
from tests.support.visitor import signed_in


@pytest.fixture
def step(monkeypatch):
    """A route that asks before it acts."""
    routes, state = PageRoutes(), {"people": 4, "sent": []}

    @routes("POST", "/step")
    async def send(request, hub, reader):
        ask_first(request, "Send it?", f"{state['people']} people get it.", button="Send")
        state["sent"].append(request[FORM]["text"])
        return redirect(request, "/profile")

    monkeypatch.setattr(site, "routes", [*site.routes, *routes])
    return state


async def test_a_yes_holds_for_the_words_that_were_shown_and_keeps_the_values(step, hub):
    await hub.users("ann")
    ann, text = await signed_in(hub, "ann"), '"><b>Blåbær</b>\n & more'
    asked = await ann.post("/step", text=text)
    assert ("4 people get it." in asked.text, step["sent"]) == (True, [])
    step["people"] = 6
    asked = await ann.agree(asked)
    assert ("6 people get it." in asked.text, step["sent"]) == (True, [])
    assert ((await ann.agree(asked)).status, step["sent"]) == (303, [text])
