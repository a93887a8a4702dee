"""Renders a page, with the headers that every page needs."""

from typing import Any

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

_environment = Environment(loader=PackageLoader("hub.web.pages"), autoescape=True, undefined=StrictUndefined)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'",
    # A page's address may hold a token.
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}


def render_page(template: str, status: int = 200, **context: Any) -> web.Response:
    text = _environment.get_template(template).render(context)
    return web.Response(text=text, status=status, content_type="text/html", headers=_HEADERS)
