"""The field `once`, which tells one showing of a page from every other, and says whom it was shown to."""

import secrets

from aiohttp import web

from hub.web.app_keys import HUB
from hub_core.db.schema import MAX_ID

AUTHOR = web.RequestKey("author", int)
"""Who fills in this request's forms: a user's id, or ANY_ADMIN. Absent for a visitor."""
ANY_ADMIN = MAX_ID


def new_form_token(request: web.Request) -> str:
    return request.app[HUB].signer.sign("form", request.get(AUTHOR, 0), *divmod(secrets.randbits(128), 2**64))


def author_of(request: web.Request, form: dict[str, str]) -> int | None:
    """It is known even after their sign-in has ended."""
    numbers = request.app[HUB].signer.verify("form", form.get("once", ""))
    return (numbers[0] or None) if numbers else None
