"""The language of a request's page, and the functions that its template words things with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, Concatenate, ParamSpec, TypeVar

from aiohttp import web
from jinja2 import Environment
from markupsafe import Markup

from hub.web.app_keys import HUB
from hub.web.inputs import request_language
from hub_core.db.transaction import Tx
from hub_core.i18n.language import ENGLISH, Language, for_html
from hub_core.i18n.registry import assuming

P = ParamSpec("P")
Result = TypeVar("Result")
LOCALE = web.RequestKey[str | None]("locale")
"""That of the user whom the page is for. A page that knows them by a token, and not by a sign-in, sets it itself."""
_FOR_OPERATORS = ("admin", "docs")
# A macro that is imported without context cannot see a render's variables.
_rendering = ContextVar[Language]("language")


def page_language(request: web.Request) -> Language:
    """The user's locale, then the browser's, then the hub's. The operator's pages are English."""
    if request.path.strip("/").partition("/")[0] in _FOR_OPERATORS:
        return for_html(ENGLISH)
    return for_html(request_language(request, request.get(LOCALE)))


async def read_in_language(
    request: web.Request, work: Callable[Concatenate[Tx, P], Result], *args: P.args, **kwargs: P.kwargs
) -> Result:
    """For a read that words things. A user who has no locale gets the page's language."""
    return await request.app[HUB].database.read(assuming(page_language(request), work), *args, **kwargs)


def is_english(language: Language) -> bool:
    return language.tag.partition("-")[0] == "en"


@contextmanager
def rendering_in(language: Language) -> Iterator[None]:
    token = _rendering.set(language)
    try:
        yield
    finally:
        _rendering.reset(token)


def rendering_language() -> Language:
    """For filters and globals of the page templates."""
    return _rendering.get(ENGLISH)


def install_gettext(environment: Environment) -> None:
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    # With this, {% trans %} hands its values to the functions below.
    environment.newstyle_gettext = True  # type: ignore[attr-defined]
    environment.globals |= {"_": _gettext, "gettext": _gettext, "ngettext": _ngettext}


def _gettext(message: str, /, **values: Any) -> Markup:
    language = rendering_language()
    if not values:
        return _plain_sentence(language, message)
    return language.filled_html(language.translated(message, values), values)


@lru_cache(maxsize=4096)
def _plain_sentence(language: Language, message: str) -> Markup:
    """A page has hundreds of these."""
    return language.filled_html(language.translated(message, {}), {})


def _ngettext(singular: str, plural: str, count: int, /, **values: Any) -> Markup:
    language = rendering_language()
    text = language.translations.ngettext(singular, plural, count)
    return language.filled_html(text, values | {"count": language.number(count)})
