"""The brand that a page wears: that of the mail which led to it, or to a page before it."""

from base64 import b64encode
from functools import lru_cache
from hashlib import sha256

from aiohttp import web

from hub.web.app_keys import HUB
from hub_core.branding import brand_by_token, brand_token
from hub_core.brands import NO_BRAND, Brand
from hub_core.clock import HOUR
from hub_core.colors import Shades, palette_of

BRAND = web.RequestKey("brand", Brand)
BRAND_COOKIE = "starfeed_brand"
# Long enough to ask for a sign-in link and to look around. A reader may have mail from other brands too.
BRAND_COOKIE_LIFE = int(HOUR)


async def recognise_brand(request: web.Request) -> None:
    if token := request.query.get("brand") or request.cookies.get(BRAND_COOKIE):
        hub = request.app[HUB]
        request[BRAND] = await hub.database.read(brand_by_token, hub.signer, token)


def page_brand(request: web.Request) -> Brand:
    brand: Brand = request.get(BRAND, NO_BRAND)
    return brand


def changed_brand_cookie(request: web.Request) -> str | None:
    """What the cookie must now hold, unless it does. Empty for no brand."""
    if BRAND not in request:
        return None
    token = brand_token(request.app[HUB].signer, request[BRAND].id) if request[BRAND].id else ""
    return None if token == request.cookies.get(BRAND_COOKIE, "") else token


@lru_cache(maxsize=256)
def brand_style(color: str) -> str:
    """Overrides the accent of starfeed.css."""

    def rule(shades: Shades) -> str:
        accent = f"--accent:{shades.link};--on-accent:{shades.on_link};--tint:{shades.tint}"
        return f":root{{{accent};--fill:{shades.fill};--on-fill:{shades.on_fill}}}"

    light, dark = palette_of(color)
    return f"{rule(light)}@media(prefers-color-scheme:dark){{{rule(dark)}}}"


def allowing_brand(policy: str, brand: Brand) -> str:
    """A Content-Security-Policy that also lets in this brand's logo and style, and no other."""
    if brand.logo_url:
        policy = policy.replace("img-src 'self'", f"img-src 'self' {brand.logo_origin}")
    if brand.color:
        digest = b64encode(sha256(brand_style(brand.color).encode()).digest()).decode()
        policy = policy.replace("style-src 'self'", f"style-src 'self' 'sha256-{digest}'")
    return policy
