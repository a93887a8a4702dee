"""The mail that the hub has just sent, to everyone."""

import asyncio

from aiohttp import web

from hub.app import Hub
from hub.demo.mailbox import Mail, with_links_out
from hub.demo.rendering import SAMPLE_APP, html_response, render
from hub.demo.sample_app import LONGEST_COMMENT
from hub.web.pages.rendering.page import redirect, with_query
from hub.web.pages.routing import FORM, PageRoutes
from hub_core.errors import NotFound

routes = PageRoutes()
_MAILS_SHOWN = 50
# The same sandbox as the frame's, for when the address is opened on its own.
_MAIL_POLICY = (
    "sandbox allow-top-navigation-by-user-activation; default-src 'none'; style-src 'unsafe-inline'; "
    "frame-ancestors 'self'"
)


@routes.open("GET", "/demo/mail")
@routes.open("GET", "/demo/mail/{id}")
async def show(request: web.Request, hub: Hub) -> web.Response:
    return await _page(request)


@routes.open("POST", "/demo/mail/{id}")
async def reply(request: web.Request, hub: Hub) -> web.Response:
    mail, text = await _mail(request), request[FORM].get("reply", "").strip()
    if not mail.reply_to:
        raise NotFound("this mail cannot be answered")
    if len(text) > LONGEST_COMMENT:
        return await _page(request, 422, text, reply=f"Write at most {LONGEST_COMMENT:,} characters.")
    handling = await request.app[SAMPLE_APP].hand_in(mail.answer(text))
    if handling["result"] == "ignored":
        return await _page(request, 422, text, reply=f"The hub ignored this reply. {handling['detail']}")
    return redirect(request, request.path, "Sent. Orbit gets the reply by webhook, and posts it as a comment.")


@routes.open("GET", "/demo/mail/{id}/html")
async def show_html(request: web.Request, hub: Hub) -> web.Response:
    mail, people = await _mail(request), request.app[SAMPLE_APP].script.people
    recipient = next((id for id, person in people.items() if person.email == mail.address), None)
    if not mail.html:
        raise NotFound("this mail has no HTML part")

    def as_recipient(link: str) -> str:
        if recipient and link.startswith(f"{hub.links.base}/"):
            return with_query(f"/demo/as/{recipient}", next=link.removeprefix(hub.links.base))
        return link

    return html_response(with_links_out(mail.html, as_recipient), _MAIL_POLICY)


async def _page(request: web.Request, status: int = 200, typed: str = "", **errors: str) -> web.Response:
    mails = await asyncio.to_thread(request.app[SAMPLE_APP].mailbox.newest, _MAILS_SHOWN)
    opened = await _mail(request) if "id" in request.match_info else next(iter(mails), None)
    context = {"mails": mails, "opened": opened, "typed": typed, "longest": LONGEST_COMMENT, "errors": errors}
    return render(request, "mail.html", status, **context)


async def _mail(request: web.Request) -> Mail:
    if not (mail := await asyncio.to_thread(request.app[SAMPLE_APP].mailbox.find, request.match_info["id"])):
        raise NotFound("this mail is gone; the demo keeps only the newest")
    return mail
