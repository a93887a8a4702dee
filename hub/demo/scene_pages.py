"""The pretend app: a page for each scene, and what its buttons do."""

import asyncio
import time
from datetime import datetime
from typing import Any

from aiohttp import web

from hub.app import Hub
from hub.demo.rendering import SAMPLE_APP, current_person, render
from hub.demo.sample_app import LONGEST_COMMENT
from hub.demo.script import Scene
from hub.web.pages.rendering.page import redirect
from hub.web.pages.routing import FORM, PageRoutes
from hub_core.errors import Conflict, NotFound
from starfeed import Refused

routes = PageRoutes()
_MAILS_SHOWN = 6


@routes.open("GET", "/demo")
@routes.open("GET", "/demo/")
async def home(request: web.Request, hub: Hub) -> web.Response:
    return redirect(request, f"/demo/app/{next(iter(request.app[SAMPLE_APP].script.scenes))}")


@routes.open("GET", "/demo/token")
async def widget_token(request: web.Request, hub: Hub) -> web.Response:
    links = await request.app[SAMPLE_APP].call("POST", f"/users/{current_person(request)}/links")
    return web.json_response({"widget_token": links["widget_token"]}, headers={"Cache-Control": "no-store"})


@routes.open("GET", "/demo/app/{scene}")
async def show(request: web.Request, hub: Hub) -> web.Response:
    return await _page(request)


@routes.open("POST", "/demo/app/{scene}")
async def act(request: web.Request, hub: Hub) -> web.Response:
    sample_app, scene, me = request.app[SAMPLE_APP], _scene(request), current_person(request)
    chosen, text = request[FORM].get("action", ""), request[FORM].get("comment", "").strip()
    try:
        if chosen == "comment":
            if not 0 < len(text) <= LONGEST_COMMENT:
                problem = f"Write a comment of 1 to {LONGEST_COMMENT:,} characters."
                return await _page(request, 422, comment=text, errors={"comment": problem})
            await sample_app.comment(scene, me, text)
            return redirect(request, request.path, "Posted. The other followers get it by mail, and on their bell.")
        if chosen == "restart" and scene.start:
            await sample_app.restart(scene)
            return redirect(request, request.path, "Started again.")
        if not (action := scene.actions.get(chosen)):
            raise NotFound("this page has no such button")
        await sample_app.act(action, me)
    except (Refused, Conflict) as refusal:
        return await _page(request, 409, errors={"action": f"That did not work: {refusal}."})
    return redirect(request, request.path, action.done)


def _scene(request: web.Request) -> Scene:
    if not (scene := request.app[SAMPLE_APP].script.scenes.get(request.match_info["scene"])):
        raise NotFound("the demo has no such page")
    return scene


async def _page(request: web.Request, status: int = 200, comment: str = "", **context: Any) -> web.Response:
    sample_app, scene = request.app[SAMPLE_APP], _scene(request)
    tasks = (await sample_app.call("GET", "/tasks", entity=scene.entity, below="true"))["items"]
    for task in tasks:
        task["wait"] = datetime.fromisoformat(task["run_at"]).timestamp() - time.time() if task["run_at"] else 0
    mails = await asyncio.to_thread(sample_app.mailbox.newest, _MAILS_SHOWN)
    context |= {
        "scene": scene,
        "tasks": tasks,
        "mails": mails,
        "room": sample_app.room,
        "comment": comment,
        "longest": LONGEST_COMMENT,
    }
    return render(request, "scene.html", status, **context)
