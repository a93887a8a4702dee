"""Adds the demo's routes to the hub's application. Only `starfeed demo` does."""

from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from hub.demo import hooks, language_switch, mail_pages, scene_pages, sign_in
from hub.demo.rendering import SAMPLE_APP
from hub.demo.sample_app import SampleApp
from hub.web.app_keys import HUB
from hub_core.settings import Settings


def add_demo(app: web.Application, sample_app: SampleApp) -> None:
    app[SAMPLE_APP] = sample_app
    app.middlewares.insert(0, _at_one_address)
    for module in (scene_pages, mail_pages, sign_in, language_switch, hooks):
        app.add_routes(module.routes)
    app.add_routes([web.static("/demo/static", Path(__file__).parent / "static")])


@web.middleware
async def _at_one_address(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Cookies then match the links in mail, and a site whose name resolves to loopback gets no sign-in."""
    base = request.app[HUB].links.base
    if request.path.startswith("/demo") and request.host != URL(base).host_port_subcomponent:
        return web.Response(status=307, headers={"Location": f"{base}{request.rel_url}"})
    if request.path == "/":
        return web.Response(status=303, headers={"Location": f"{base}/demo"})
    return await handler(request)


def welcome(settings: Settings) -> str:
    base = f"{settings.public_url}/demo"
    return f"""\
The Starfeed demo is running. Open:

  The sample app    {base}
  Mail just sent    {base}/mail
  The admin's view  {base}/as/admin

No mail leaves this machine. {settings.data_dir.resolve()} is emptied at each start.
The API key for this run is {settings.api_key}
Press Ctrl+C to stop."""
