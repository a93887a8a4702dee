"""Renders a page or a redirect, with the headers that every page needs."""

import re
from functools import lru_cache, partial
from typing import Any
from urllib.parse import quote, unquote, urlencode, urlsplit

from aiohttp import web

from hub.web.app_keys import HUB
from hub.web.identity import csrf_token
from hub.web.pages.rendering.brand import (
    BRAND_COOKIE,
    BRAND_COOKIE_LIFE,
    allowing_brand,
    changed_brand_cookie,
    page_brand,
)
from hub.web.pages.rendering.clock import ReaderClock
from hub.web.pages.rendering.environment import environment
from hub.web.pages.rendering.form_tokens import new_form_token
from hub.web.pages.rendering.language import (
    page_language,
    rendering_in,
)
from hub_core.db.counters import Counters
from hub_core.errors import Refusal
from hub_core.fields import time_zones
from hub_core.i18n.direction import with_bdi
from subscriptions.users.signed_in import Reader

READER = web.RequestKey("reader", Reader)
FORM = web.RequestKey("form", dict[str, str])
"""The fields of a posted form, without the empty ones."""
REFUSAL = web.RequestKey("refusal", Refusal)
ERRORS = web.RequestKey("errors", dict[str, str])
"""What is wrong with each of its fields, if it was refused."""
AS_OF = web.RequestKey("as_of", Counters)
"""From before anything that a reader's page shows was read. Its stream takes over there."""
FLASH_COOKIE = "starfeed_flash"
_ZONE_COOKIE = "starfeed_zone"
_LONGEST_FLASH = 300
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # A page's address may hold a token. With no-referrer, browsers would also blank the Origin of our own forms.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
# Browsers take //host and /\host for other sites, and a dot segment would climb out of the base URL's path.
_LOCAL_PATH = re.compile(r"(?![^?]*/(\.|%2e){1,2}([/?#]|$))/(?!/)[!-\[\]-~]{0,4000}", re.IGNORECASE)


def local_path(given: str | None, default: str) -> str:
    """`given`, if redirecting there stays on this site."""
    return given if given and _LOCAL_PATH.fullmatch(given) else default


def with_query(path: str, /, **query: Any) -> str:
    """Empty values are left out."""
    encoded = _query_string(tuple((name, str(value)) for name, value in query.items() if value))
    return f"{path}?{encoded}" if encoded else path


@lru_cache(maxsize=256)
def _query_string(pairs: tuple[tuple[str, str], ...]) -> str:
    """The rows of a page repeat many of their links."""
    return urlencode(pairs, safe="/")


def site_url(request: web.Request, path: str, /, **query: Any) -> str:
    """A link within the site, under the path that the base URL has."""
    return _under(_base_path(request), path, **query)


def _base_path(request: web.Request) -> str:
    return urlsplit(request.app[HUB].links.base).path


def _under(base_path: str, path: str, /, **query: Any) -> str:
    return base_path + (with_query(path, **query) if query else path)


def reader_zone(request: web.Request) -> str:
    return request[READER].preferences["timezone"] if READER in request else browser_zone(request)


def browser_zone(request: web.Request) -> str:
    """An admin has no profile, so admin.js tells the zone of their browser."""
    zone = request.cookies.get(_ZONE_COOKIE)
    return zone if zone and zone in time_zones() else "UTC"


def set_cookie(request: web.Request, response: web.Response, name: str, value: str, seconds: int) -> None:
    """Zero seconds delete it."""
    base = urlsplit(request.app[HUB].links.base)
    secure = base.scheme == "https"
    response.set_cookie(
        name, value, max_age=seconds, path=base.path or "/", secure=secure, httponly=True, samesite="Lax"
    )


def _remember_brand(request: web.Request, response: web.Response) -> None:
    if (token := changed_brand_cookie(request)) is not None:
        set_cookie(request, response, BRAND_COOKIE, token, BRAND_COOKIE_LIFE if token else 0)


def render_page(request: web.Request, template: str, status: int = 200, /, **context: Any) -> web.Response:
    """Templates also get all that is `shared` here, and macros.html as `ui`. `url(path, **query)` makes a link."""
    hub, reader, language = request.app[HUB], request.get(READER), page_language(request)
    brand, flash = page_brand(request), request.cookies.get(FLASH_COOKIE)
    root, sent = _base_path(request), request.get(FORM, {})
    shared: dict[str, Any] = {
        "root": root,
        "url": partial(_under, root),
        "here": request.raw_path,
        "reader": reader,
        "csrf_token": csrf_token(hub.signer, reader.identity) if reader else "",
        "form_token": new_form_token(request),
        "as_of": request.get(AS_OF),
        "sent": sent,
        "came_from": local_path(sent.get("back"), ""),
        "language": language,
        "brand": brand,
        "clock": ReaderClock(hub.database.clock.now(), reader_zone(request), language),
        "flash": unquote(flash) if flash and flash.isascii() else None,
        "refusal": request.get(REFUSAL),
        "errors": request.get(ERRORS, {}),
    }
    values = shared | context
    with rendering_in(language):
        values["ui"] = environment.get_template("macros.html").make_module(values)
        text = with_bdi(environment.get_template(template).render(values))
    body = text.encode(errors="replace")
    response = web.Response(body=body, status=status, content_type="text/html", charset="utf-8", headers=_HEADERS)
    response.headers["Content-Language"] = language.tag
    if brand.id:
        response.headers["Content-Security-Policy"] = allowing_brand(_HEADERS["Content-Security-Policy"], brand)
    _remember_brand(request, response)
    if flash:
        set_cookie(request, response, FLASH_COOKIE, "", 0)
    return response


def redirect(request: web.Request, path: str, flash: str | None = None) -> web.Response:
    """After a form. The next page shows `flash` once."""
    response = web.Response(status=303, headers={**_HEADERS, "Location": site_url(request, path)})
    _remember_brand(request, response)
    if flash:
        set_cookie(request, response, FLASH_COOKIE, quote(flash[:_LONGEST_FLASH], safe=""), 60)
    return response
