"""The system's Chromium, driven by Playwright, and axe-core's checks of what it shows."""

import shutil

import pytest
import pytest_asyncio
from axe_playwright_python.base import AXE_SCRIPT
from playwright.async_api import async_playwright, expect

# Its 5 seconds are too few on a loaded machine.
expect.set_options(timeout=20_000)

PHONE = {"width": 375, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
# Each window would load the address bar's pop-ups, which costs more than most tests, and each page a new compositor.
_UNUSED_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI InitialWebUI
    SpareRendererForSitePerProcess RenderDocument
"""
# Chromium heeds only the last list of features of each kind, so Playwright's own are given again.
_OFF_IN_PLAYWRIGHT = """
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades HttpsFirstBalancedModeAutoEnable
    LensOverlay MediaRouter PaintHolding SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning
    AvoidCorsURLLoaderRestartOnRedirect OptimizationHints NetworkTimeServiceQuerying AimEnabled PreconnectToSearch
"""
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"),
    *("--in-process-gpu", "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface"),
    # No page lives long enough to repay the optimising compilers.
    "--js-flags=--max-opt=1",
    "--disable-features=" + ",".join((_UNUSED_FEATURES + _OFF_IN_PLAYWRIGHT).split()),
]
# Chromium keeps an initial script compiled from page to page, which it does not for one that is evaluated.
_AXE_LOADER = f"window.loadAxe = function () {{{AXE_SCRIPT}\n}}"
# Preloading would fetch the stylesheets by script, which a strict CSP forbids.
_SERIOUS_VIOLATIONS = """async () => {
    if (!window.axe) loadAxe();
    return (await axe.run({resultTypes: ["violations"], preload: false})).violations
        .filter(each => ["serious", "critical"].includes(each.impact))
        .map(each => [each.id, each.nodes.map(node => node.html)]);
}"""
_BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range(), broken = [];
    for (let text; (text = texts.nextNode()); ) {
        for (const {0: word, index} of text.data.matchAll(/(?<!\\S)[A-Za-z]{2,12}(?!\\S)/g)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const isShown = text.parentElement.checkVisibility() && range.getBoundingClientRect().width > 20;
            if (isShown && range.getClientRects().length > 1) broken.push(word);
        }
    }
    return broken;
}"""


@pytest_asyncio.fixture(scope="session")
async def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        pytest.skip("needs Chromium on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        await browser.close()


@pytest_asyncio.fixture
async def new_page(browser):
    """Opens a page with cookies of its own. A script error or a breach of the CSP fails the test."""
    faults = []

    async def open_page(**options):
        context = await browser.new_context(**{"viewport": DESKTOP, **options})
        await context.add_init_script(_AXE_LOADER)
        page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return page

    yield open_page
    for context in browser.contexts:
        await context.close()
    assert not faults


@pytest_asyncio.fixture
async def page(new_page):
    return await new_page()


async def sign_in(page, hub, user):
    await page.goto((await hub.call("POST", f"/users/{user}/links"))["login_url"])
    await page.get_by_role("button", name="Sign in").click()
    await page.wait_for_url("**/inbox")


async def assert_accessible(page):
    """No serious or critical violation, and nothing that makes the page scroll sideways."""
    assert not await page.evaluate(_SERIOUS_VIOLATIONS)
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def assert_words_are_whole(page):
    """No column is so narrow that an ordinary word runs over two lines."""
    assert await page.evaluate(_BROKEN_WORDS) == [], page.url
