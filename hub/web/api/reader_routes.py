"""Routes that act for a reader, who is known by a sign-in or a widget token."""

from collections.abc import Callable, Mapping
from typing import Any, Concatenate, ParamSpec, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from hub.app import Hub
from hub.web.api.routing import ApiHandler, ApiRoutes, answer, read_inputs
from hub.web.app_keys import HUB
from hub.web.cors import cross_origin
from hub.web.identity import require_identity
from hub_core.db.transaction import Tx
from hub_core.errors import Unauthorized
from subscriptions.auth.identities import Identity, still_valid


class ReaderRoutes(ApiRoutes):
    access = "reader"

    def _guarded(self, handler: ApiHandler, shapes: Mapping[str, Any], status: int) -> Handler:
        async def guarded(request: web.Request) -> web.Response:
            me = await require_identity(request)
            result = await handler(request, request.app[HUB], me, **await read_inputs(request, shapes))
            response = answer(result, status)
            response.headers["Cache-Control"] = "no-store"
            return response

        return cross_origin(guarded)


P = ParamSpec("P")
Result = TypeVar("Result")


async def write_as(
    hub: Hub, me: Identity, change: Callable[Concatenate[Tx, int, P], Result], *args: P.args, **kwargs: P.kwargs
) -> Result:
    def write(tx: Tx) -> Result:
        # The user may have been deleted while the body was on its way, and must not get rows again.
        if not still_valid(tx, [me]):
            raise Unauthorized("the sign-in or token has ended", "Authorization")
        return change(tx, me.user_id, *args, **kwargs)

    return await hub.database.write(write)
