"""The admin behind a request to the console, or to the pages that managers use too."""

import hmac
from typing import NamedTuple

from aiohttp import web

from hub.web.app_keys import HUB, KEYRING
from hub.web.identity import SAFE_METHODS
from hub.web.pages.rendering.form_tokens import ANY_ADMIN, AUTHOR
from hub.web.pages.routing import FORM
from hub_core.auth.admin_sessions import find_admin_session
from hub_core.errors import Forbidden

ADMIN_COOKIE = "starfeed_admin"


class Admin(NamedTuple):
    session_id: int
    csrf_token: str
    """Their pages must be rendered with this."""


ADMIN = web.RequestKey("admin", Admin)


async def signed_in_admin(request: web.Request) -> Admin | None:
    """Also noted as `request[ADMIN]`. Refuses a posted form that lacks the admin's CSRF token."""
    hub, secret = request.app[HUB], request.cookies.get(ADMIN_COOKIE)
    session = await hub.database.read(find_admin_session, secret) if secret else None
    if session is None or await request.app[KEYRING].scope_of_digest(session.key_digest) != "admin":
        return None
    admin = Admin(session.id, hub.signer.opaque("admin csrf", session.id))
    if request.method not in SAFE_METHODS:
        given = request[FORM].get("csrf", "").encode(errors="replace")
        if not hmac.compare_digest(admin.csrf_token.encode(), given):
            raise Forbidden("this form was made for another sign-in; load its page again and retry")
    request[ADMIN], request[AUTHOR] = admin, ANY_ADMIN
    return admin
