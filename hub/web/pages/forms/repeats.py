"""Twice is once: a form that is sent again gets the answer that it got the first time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http.cookies import SimpleCookie
from typing import Any

from aiohttp import web

from hub.web.app_keys import HUB
from hub.web.pages.forms.questions import YES, ask_first
from hub.web.pages.rendering.form_tokens import author_of
from hub.web.pages.rendering.language import page_language
from hub.web.pages.rendering.page import FORM
from hub_core.clock import DAY, MINUTE
from hub_core.db.transaction import Row, Tx
from hub_core.errors import Unavailable
from hub_core.kept_forms import Secret, find_sent, forget_sent, note_sent

_ANSWER_LIFE = DAY
# A visitor's answer may hold a new session, and anyone can have one stored.
_VISITORS_ANSWER_LIFE = 10 * MINUTE
_TWIN_LIFE = 10 * MINUTE
_LONGEST_HANDLER = 30
_POLL_SECONDS = 0.05


async def act_once(request: web.Request, act: Callable[[], Awaitable[web.Response]]) -> web.Response:
    """A form that is refused has done nothing, so it may be sent again."""
    database, secret = request.app[HUB].database, _secret_of(request)
    while first := await database.write(_claim, request, secret.digest):
        if first.answer:
            return _thawed(secret.decrypt(first.answer))
        await asyncio.sleep(_POLL_SECONDS)
    response = None
    try:
        response = await act()
    finally:
        # If the database fails now, the claim stays, and whoever sends the form again is asked.
        with suppress(Unavailable):
            if response is not None and response.status < 400:
                await database.write(
                    _settle, request, secret.digest, response.status, secret.encrypt(_frozen(response))
                )
            else:
                await database.write(forget_sent, secret.digest)
    return response


def _secret_of(request: web.Request, *ignored: str) -> Secret:
    """A form is the same one with or without the yes to its question."""
    fields = {name: value for name, value in request[FORM].items() if not (name in ignored or name.startswith(YES))}
    return Secret([request.raw_path, fields])


def _twin_digest(request: web.Request) -> str | None:
    """Back may load a page anew, with a new token, and fill in what was typed. Then only the values are the same."""
    return _secret_of(request, "once", "back").digest if "makes" in request[FORM] else None


def _claim(tx: Tx, request: web.Request, digest: str) -> Row | None:
    """Answers the earlier sending, if there is one to wait for or to repeat."""
    language = page_language(request)
    if first := find_sent(tx, digest):
        if first.answer or tx.now < first.sent_at + _LONGEST_HANDLER:
            return first
        lost = language.gettext("You sent this before, and its answer was lost. It may have been done already.")
        ask_first(request, language.gettext("Send it again?"), lost, button=language.gettext("Send again"))
    elif (twin := _twin_digest(request)) and find_sent(tx, twin):
        done = language.gettext("You sent the very same form a few minutes ago, and it was done.")
        ask_first(request, language.gettext("Do it a second time?"), done, button=language.gettext("Do it again"))
    note_sent(tx, digest, _ANSWER_LIFE)
    return None


def _settle(tx: Tx, request: web.Request, digest: str, status: int, answer: bytes) -> None:
    note_sent(tx, digest, _ANSWER_LIFE if author_of(request, request[FORM]) else _VISITORS_ANSWER_LIFE, answer)
    # A 200 only shows something, such as a count.
    if status != 200 and (twin := _twin_digest(request)):
        note_sent(tx, twin, _TWIN_LIFE)


def _frozen(response: web.Response) -> list[Any]:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return [response.status, list(response.headers.items()), cookies, response.text]


def _thawed(frozen: list[Any]) -> web.Response:
    status, headers, cookies, text = frozen
    response = web.Response(status=status, headers=[(name, value) for name, value in headers], text=text)
    for cookie in cookies:
        response.cookies.update(SimpleCookie(cookie))
    return response
