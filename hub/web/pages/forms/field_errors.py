"""A form that is refused gets its own page again, which says what is wrong with each field."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from aiohttp import web

from hub.managers import FormError
from hub.web.pages.forms.refusals import reworded
from hub.web.pages.rendering.language import page_language
from hub.web.pages.rendering.page import ERRORS, REFUSAL
from hub_core.errors import Conflict, Invalid, Refusal
from hub_core.i18n.language import Language, translatable

P = ParamSpec("P")
Handler = Callable[Concatenate[web.Request, P], Awaitable[web.Response]]


class FormErrors(Invalid):
    """A whole sentence for each of several fields, in the page's language."""

    def __init__(self, errors: dict[str, str]) -> None:
        super().__init__(" ".join(errors.values()))
        self.errors = errors


def field_errors(language: Language, refusal: Refusal) -> dict[str, str]:
    if isinstance(refusal, FormErrors):
        return refusal.errors
    sentence = refusal.detail
    if not isinstance(refusal, FormError):
        # The API's messages are predicates, such as "is required". A plug-in's form may give a sentence.
        english = f"This {sentence}." if sentence[:1].islower() else sentence
        sentence = reworded(language, english, translatable("This is not valid."))
    return {field_of(refusal): sentence}


def field_of(refusal: Refusal) -> str:
    return (refusal.field or "").partition("[")[0]


def refused_on(
    show: Handler[P], *also: type[Refusal], errors_of: Callable[[Language, Refusal], dict[str, str]] = field_errors
) -> Callable[[Handler[P]], Handler[P]]:
    """If the handler raises `Invalid`, or one of `also`, the answer is the page `show` with `errors` and `refusal`."""
    refusals: tuple[type[Refusal], ...] = (Invalid, *also)

    def decorate(act: Handler[P]) -> Handler[P]:
        @wraps(act)
        async def act_or_show(request: web.Request, /, *args: P.args, **kwargs: P.kwargs) -> web.Response:
            try:
                return await act(request, *args, **kwargs)
            except refusals as refusal:
                request[REFUSAL], request[ERRORS] = refusal, errors_of(page_language(request), refusal)
            page = await show(request, *args, **kwargs)
            if page.status != 200:
                # A redirect, for one, has no place for the errors.
                raise request[REFUSAL]
            page.set_status(409 if isinstance(request[REFUSAL], Conflict) else 422)
            return page

        return act_or_show

    return decorate
