"""A digest's texts start at the same edge, whatever their own directions."""

import pytest

from tests.support.browser import PHONE
from tests.support.users_text import TITLE

EDGES = """(texts, edge) => texts.map(text => {
    const range = new Range();
    range.selectNodeContents(text);
    return Math.round(range.getBoundingClientRect()[edge]);
})"""


@pytest.mark.parametrize(("locale", "edge"), [("ar", "right"), ("en", "left")])
async def test_titles_and_summaries_line_up(hub, relay, new_page, tmp_path, locale, edge):
    await hub.users("ann", stars=["project/apollo"], email_frequency="hourly", locale=locale)
    for text in (TITLE, "Launch moved!"):
        await hub.publish("project/apollo", title=text, summary=text)
    await hub.work()
    await hub.work(after=3600)
    page = await new_page(viewport=PHONE)
    await page.set_content(relay.mails[0].part("html"))
    await page.screenshot(path=tmp_path / "digest.png")
    edges = await page.locator("h2, p > b, small, p[style*=pre-wrap]").evaluate_all(EDGES, edge)
    assert len(edges) == 7
    assert len(set(edges)) == 1
