"""Renders the pretend app's pages, with the site's macros and stylesheet."""

import time
from typing import Any
from urllib.parse import unquote

from aiohttp import web
from jinja2 import ChoiceLoader, PackageLoader

from hub.demo.sample_app import SampleApp
from hub.web.pages.rendering.clock import ReaderClock
from hub.web.pages.rendering.environment import PageEnvironment
from hub.web.pages.rendering.form_tokens import new_form_token
from hub.web.pages.rendering.page import FLASH_COOKIE, with_query
from hub_core.i18n.registry import offered_languages

SAMPLE_APP = web.AppKey("sample_app", SampleApp)
PERSON_COOKIE = "starfeed_demo_person"
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

_environment = PageEnvironment(ChoiceLoader([PackageLoader("hub.demo"), PackageLoader("hub.web.pages")]))


def current_person(request: web.Request) -> str:
    """The pretend app's own session."""
    people, chosen = request.app[SAMPLE_APP].script.people, request.cookies.get(PERSON_COOKIE, "")
    return chosen if chosen in people else next(iter(people))


def html_response(text: str, policy: str = _POLICY, status: int = 200) -> web.Response:
    headers = {"Content-Security-Policy": policy, "Cache-Control": "no-store"}
    return web.Response(text=text, status=status, content_type="text/html", headers=headers)


def render(request: web.Request, template: str, status: int = 200, /, **context: Any) -> web.Response:
    script, me = request.app[SAMPLE_APP].script, current_person(request)
    # A panel that refreshes itself must leave the message to the page.
    flash = "" if "panel" in request.query else unquote(request.cookies.get(FLASH_COOKIE, ""))
    shared = {
        "url": with_query,
        "here": request.path,
        "script": script,
        "me": me,
        "languages": offered_languages(),
        "locale": request.app[SAMPLE_APP].locale,
        "names": {person.email: person.name for person in script.people.values()},
        "clock": ReaderClock(time.time(), script.people[me].timezone),
        "flash": flash,
        "errors": {},
        "form_token": new_form_token(request),
    }
    response = html_response(_environment.get_template(template).render(shared | context), status=status)
    if flash:
        response.del_cookie(FLASH_COOKIE)
    return response
