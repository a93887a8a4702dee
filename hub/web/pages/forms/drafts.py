"""Carries a form that was not saved across redirects, and a new sign-in, back to its page."""

import hashlib
import secrets
from urllib.parse import unquote_plus

from aiohttp import web

from hub.web.app_keys import HUB
from hub.web.pages.forms.refilling import refill
from hub.web.pages.rendering.form_tokens import AUTHOR, author_of
from hub.web.pages.rendering.language import page_language
from hub.web.pages.rendering.page import FORM, set_cookie
from hub_core.kept_forms import DRAFT_LIFE, Secret, store_draft, take_draft

_ANY_VISITOR = 0
_COOKIE_PREFIX = "starfeed_draft_"


async def keep_draft(request: web.Request, response: web.Response, *, has_lapsed: bool = False) -> None:
    """With `has_lapsed`, its page says that it was not acted on because the sign-in had ended."""
    hub, form = request.app[HUB], request[FORM]
    author = author_of(request, form) or _ANY_VISITOR
    if "back" not in form or (has_lapsed and author == _ANY_VISITOR):
        return
    cookie = secrets.token_urlsafe(16)
    secret = Secret(cookie)
    draft = secret.encrypt([request.path, form, has_lapsed])
    await hub.database.write(store_draft, secret.digest, hub.signer.opaque("drafts", author), draft)
    set_cookie(request, response, _cookie_name(form["back"]), cookie, int(DRAFT_LIFE))


async def restore_draft(request: web.Request, page: web.Response) -> None:
    """Only its author gets it back, and only once."""
    has_drafts = any(name.startswith(_COOKIE_PREFIX) for name in request.cookies)
    if not has_drafts or (name := _cookie_name(request.raw_path)) not in request.cookies:
        return
    hub = request.app[HUB]
    secret, author = Secret(request.cookies[name]), request.get(AUTHOR, _ANY_VISITOR)
    if draft := await hub.database.write(take_draft, secret.digest, hub.signer.opaque("drafts", author)):
        action, form, has_lapsed = secret.decrypt(draft)
        language = page_language(request)
        cause = language.gettext("Your sign-in had ended, so nothing was done.") if has_lapsed else None
        refill(page, language, action, form, cause)
    # A visitor may yet sign in as its author.
    if draft or AUTHOR in request:
        set_cookie(request, page, name, "", 0)


def _cookie_name(page: str) -> str:
    """Each page has its own, since several tabs may wait for one sign-in."""
    address = unquote_plus(page.partition("#")[0])
    return _COOKIE_PREFIX + hashlib.sha256(address.encode(errors="replace")).hexdigest()[:8]
