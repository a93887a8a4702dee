"""Signs in with one click, as anyone. This is why the demo listens on loopback only."""

from aiohttp import web
from yarl import URL

from hub.app import Hub
from hub.demo.rendering import PERSON_COOKIE, SAMPLE_APP
from hub.web.identity import SESSION_COOKIE
from hub.web.pages.admins import ADMIN_COOKIE
from hub.web.pages.rendering.page import READER, local_path, redirect, set_cookie
from hub.web.pages.routing import PageRoutes
from hub_core.auth.admin_sessions import ADMIN_SESSION_LIFE, open_admin_session
from hub_core.errors import NotFound
from subscriptions.auth.sessions import SESSION_LIFE, end_sessions, open_session

routes = PageRoutes()


@routes.open("GET", "/demo/as/admin")
async def as_admin(request: web.Request, hub: Hub) -> web.Response:
    secret = await hub.database.write(open_admin_session, request.app[SAMPLE_APP].key)
    response = redirect(request, local_path(request.query.get("next"), "/admin"))
    set_cookie(request, response, ADMIN_COOKIE, secret, ADMIN_SESSION_LIFE)
    return response


@routes.open("GET", "/demo/as/{person}")
async def as_person(request: web.Request, hub: Hub) -> web.Response:
    sample_app, person = request.app[SAMPLE_APP], request.match_info["person"]
    if person not in sample_app.script.people:
        raise NotFound("the demo has no such person")
    # A real app sends the browser to this link, where its user presses a button.
    link = URL((await sample_app.call("POST", f"/users/{person}/links"))["login_url"])
    secret = await hub.database.write(open_session, hub.signer, link.name)
    if replaced := request.get(READER):
        await hub.database.write(end_sessions, replaced.id, replaced.identity.session_id)
    response = redirect(request, local_path(request.query.get("next"), "/inbox"))
    set_cookie(request, response, SESSION_COOKIE, secret or "", SESSION_LIFE)
    set_cookie(request, response, PERSON_COOKIE, person, SESSION_LIFE)
    # Or /tasks would go on showing the admin's view.
    set_cookie(request, response, ADMIN_COOKIE, "", 0)
    return response
