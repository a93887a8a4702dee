"""Signing in with an admin key, and out again."""

from aiohttp import web

from hub.app import Hub
from hub.web.admin.routing import HOME
from hub.web.app_keys import KEYRING
from hub.web.pages.admins import ADMIN_COOKIE, signed_in_admin
from hub.web.pages.rendering.page import redirect, render_page, set_cookie
from hub.web.pages.routing import FORM, PageRoutes, next_path
from hub_core.auth.admin_sessions import ADMIN_SESSION_LIFE, end_admin_session, open_admin_session

routes = PageRoutes()


@routes.open("GET", "/admin/login")
async def show_form(request: web.Request, hub: Hub) -> web.Response:
    return render_page(request, "admin/login.html", next=next_path(request))


@routes.open("POST", "/admin/login")
async def sign_in(request: web.Request, hub: Hub) -> web.Response:
    key = request[FORM].get("key", "").strip()
    if (scope := await request.app[KEYRING].scope_of(key)) != "admin":
        problem = f"This is a {scope} key. Use an admin key." if scope else "This key is not known."
        return render_page(request, "admin/login.html", 403, next=next_path(request), errors={"key": problem})
    response = redirect(request, next_path(request) or HOME)
    set_cookie(request, response, ADMIN_COOKIE, await hub.database.write(open_admin_session, key), ADMIN_SESSION_LIFE)
    return response


@routes.open("POST", "/admin/logout")
async def sign_out(request: web.Request, hub: Hub) -> web.Response:
    if admin := await signed_in_admin(request):
        await hub.database.write(end_admin_session, admin.session_id)
    response = redirect(request, "/admin/login", "You are signed out.")
    set_cookie(request, response, ADMIN_COOKIE, "", 0)
    return response
