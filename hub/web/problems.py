"""Where errors meet HTTP, as problem details (RFC 9457)."""

import logging
from http import HTTPStatus
from typing import Annotated, NotRequired

from aiohttp import web
from aiohttp.typedefs import Handler
from typing_extensions import TypedDict

from hub_core import errors
from hub_core.fields import Shown

log = logging.getLogger(__name__)

_STATUSES: dict[type[errors.Refusal], int] = {
    errors.Unreadable: 400,
    errors.Unauthorized: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.Renamed: 409,
    errors.TooLarge: 413,
    errors.Invalid: 422,
    errors.TooMany: 429,
    errors.Unavailable: 503,
    errors.BeingDeleted: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "600"}, 503: {"Retry-After": "5"}}


class Problem(TypedDict):
    """Problem details, as in RFC 9457."""

    title: str
    status: int
    code: Annotated[str, Shown(description="A word for programs to go by, such as `invalid` or `not_found`.")]
    detail: str
    field: NotRequired[Annotated[str, Shown(description="The field at fault, such as `sender.parent`.")]]
    index: NotRequired[Annotated[int, Shown(description="Its item's place in a batch, from 0.")]]


def problem(status: int, code: str, detail: str, field: str | None = None, index: int | None = None) -> web.Response:
    body: Problem = {"title": HTTPStatus(status).phrase, "status": status, "code": code, "detail": detail}
    if field is not None:
        body["field"] = field
    if index is not None:
        body["index"] = index
    return web.json_response(body, status=status, content_type="application/problem+json", headers=_HEADERS.get(status))


async def as_problems(request: web.Request, handler: Handler, pattern: str = "") -> web.StreamResponse:
    """A request that has not been routed comes with its route's `pattern`."""
    try:
        return await handler(request)
    except errors.Refusal as refusal:
        status = next(code for kind, code in _STATUSES.items() if isinstance(refusal, kind))
        response = problem(status, refusal.code, str(refusal), field=refusal.field, index=refusal.index)
    except web.HTTPError as error:
        response = problem(error.status, HTTPStatus(error.status).name.lower(), error.reason)
        if "Allow" in error.headers:
            response.headers["Allow"] = error.headers["Allow"]
    except Exception:
        # The route's pattern, because the address itself may hold a token.
        pattern = pattern or getattr(request.match_info.route.resource, "canonical", "")
        log.exception("%s %s failed", request.method, pattern)
        return problem(500, "internal_error", "the request failed; the hub's log has the cause")
    if request.content.exception():
        # aiohttp would read on, log a traceback, and drop a connection that the client was told to keep.
        request.content.feed_eof()
        response.force_close()
    return response
