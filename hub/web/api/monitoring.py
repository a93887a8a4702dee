"""Routes for monitors and load balancers."""

import asyncio

from aiohttp import web

from hub.app import Hub
from hub.operations.status import SIDE_PROBLEMS, STALL, Status, kind_of, read_status
from hub.web.api.operation import Topic
from hub.web.api.routing import AdminRoutes, grant_of
from hub.web.app_keys import HUB
from hub_core.errors import Unavailable
from hub_core.outbox.pause import PAUSED

_DATABASE_SECONDS = 3
routes = AdminRoutes(Topic.HUB)


@routes("GET", "/status", summary="Read problems, queues, quotas and totals")
async def get_status(request: web.Request, hub: Hub) -> Status:
    status = await hub.database.read(read_status, hub.settings.mail_rate)
    if problem := await hub.disk.problem():
        status["problems"].insert(0, problem)
    return status


async def health(request: web.Request) -> web.Response:
    return web.Response(text="ok\n")


async def readiness(request: web.Request) -> web.Response:
    hub = request.app[HUB]
    if problem := await hub.disk.problem():
        return _not_ready([problem])
    notes: list[str] = []
    try:
        async with asyncio.timeout(_DATABASE_SECONDS):
            status = await hub.database.read(read_status, hub.settings.mail_rate, 1)
    except (Unavailable, TimeoutError):
        problems = ["The database cannot be used."]
    else:
        problems = [each for each in status["problems"] if kind_of(each) == STALL]
        problems = [] if request.query.get("only") == "database" else problems
        notes += ["Outgoing mail is paused."] if status["mail_held_by"] == PAUSED else []
        notes += ["So are pushes, webhook calls and tasks, after a restore."] if status["paused_after_restore"] else []
        # Only their first sentence, since the rest quotes other servers.
        notes += [SIDE_PROBLEMS[kind] for kind in map(kind_of, status["problems"]) if kind != STALL]
    if problems:
        return _not_ready(problems)
    return web.Response(text="\n".join(["ok", *notes, ""]))


def _not_ready(problems: list[str]) -> web.Response:
    return web.Response(status=503, text="\n".join([*problems, ""]), headers={"Retry-After": "5"})


async def metrics(request: web.Request) -> web.Response:
    # Imported here to spare its memory where no one asks.
    from hub.operations.metrics import as_metrics

    await grant_of(request, "metrics")
    hub = request.app[HUB]
    body = as_metrics(await hub.database.read(read_status, hub.settings.mail_rate))
    return web.Response(body=body, headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"})


routes += [web.get("/healthz", health), web.get("/readyz", readiness), web.get("/metrics", metrics)]
