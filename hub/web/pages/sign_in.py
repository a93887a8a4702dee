"""Signing in and out. Only a POST uses a link up, because mail scanners GET every link."""

from aiohttp import web

from hub.app import Hub
from hub.web.identity import SESSION_COOKIE
from hub.web.inputs import request_language
from hub.web.pages.forms.field_errors import FormErrors, refused_on
from hub.web.pages.profile.language_choice import locale_of
from hub.web.pages.rendering.brand import page_brand
from hub.web.pages.rendering.language import LOCALE, page_language
from hub.web.pages.rendering.page import READER, redirect, render_page, set_cookie
from hub.web.pages.routing import FORM, PageRoutes, checked_reader, next_path, to_sign_in
from hub_core.addresses import check_address
from hub_core.i18n.language import translatable
from subscriptions.auth.sessions import SESSION_LIFE, end_sessions, open_session
from subscriptions.auth.sign_in_links import MAILED_LINK_LIFE
from subscriptions.notifications.sign_in_mail import ask_for_link
from subscriptions.users.signed_in import link_holder

routes = PageRoutes()
_HOME = "/inbox"
_ALL_OUT = translatable("You are signed out on every device.")
_OUT = translatable("You are signed out.")


@routes.open("GET", "/")
async def home(request: web.Request, hub: Hub) -> web.Response:
    return redirect(request, _HOME if READER in request else "/login")


@routes.open("GET", "/login")
async def show_form(request: web.Request, hub: Hub) -> web.Response:
    return redirect(request, next_path(request) or _HOME) if READER in request else await _form(request, hub)


async def _form(request: web.Request, hub: Hub) -> web.Response:
    return render_page(request, "sign_in/form.html", next=next_path(request), is_dead=False)


@routes.open("POST", "/login")
@refused_on(_form)
async def mail_link(request: web.Request, hub: Hub) -> web.Response:
    address = _typed_address(request)
    is_allowed = await hub.database.write(ask_for_link, hub.signer, address, next_path(request), page_brand(request).id)
    context = {"address": address, "link_life": MAILED_LINK_LIFE, "next": next_path(request)}
    return render_page(request, "sign_in/sent.html", 200 if is_allowed else 429, is_allowed=is_allowed, **context)


@routes.open("GET", "/login/{token:.*}")
async def confirm(request: web.Request, hub: Hub) -> web.Response:
    if not (holder := await hub.database.read(link_holder, hub.signer, request.match_info["token"])):
        return _dead_link(request)
    user_id, name = holder
    request[LOCALE] = await hub.database.read(locale_of, user_id)
    return render_page(request, "sign_in/confirm.html", name=name)


@routes.open("POST", "/login/{token:.*}")
async def sign_in(request: web.Request, hub: Hub) -> web.Response:
    secret = await hub.database.write(open_session, hub.signer, request.match_info["token"])
    if not secret:
        return _dead_link(request)
    if replaced := request.get(READER):
        await hub.database.write(end_sessions, replaced.id, replaced.identity.session_id)
    response = redirect(request, next_path(request) or _HOME)
    set_cookie(request, response, SESSION_COOKIE, secret, SESSION_LIFE)
    return response


@routes.open("POST", "/logout")
async def sign_out(request: web.Request, hub: Hub) -> web.Response:
    reader, is_everywhere = checked_reader(request), "everywhere" in request[FORM]
    if reader:
        await hub.database.write(end_sessions, reader.id, None if is_everywhere else reader.identity.session_id)
    elif is_everywhere:
        # Other devices cannot be signed out from one whose own sign-in has ended.
        return to_sign_in(request)
    # The page that says it no longer knows the reader.
    response = redirect(request, "/login", request_language(request).gettext(_ALL_OUT if is_everywhere else _OUT))
    set_cookie(request, response, SESSION_COOKIE, "", 0)
    return response


def _typed_address(request: web.Request) -> str:
    try:
        return check_address(request[FORM].get("email", ""))
    except ValueError:
        error = page_language(request).gettext("Enter one mail address, such as ann@example.org.")
        raise FormErrors({"email": error}) from None


def _dead_link(request: web.Request) -> web.Response:
    return render_page(request, "sign_in/form.html", 404, next=next_path(request), is_dead=True)
