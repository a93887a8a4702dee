"""Reads what an operator typed, which may have spaces around it, and says what is wrong with it."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from aiohttp import web

from hub.web.inputs import checked
from hub.web.pages.forms.field_errors import Handler, field_of, refused_on
from hub.web.pages.routing import FORM
from hub_core.errors import Refusal
from hub_core.i18n.language import Language
from hub_core.text import one_line

P = ParamSpec("P")
Shape = TypeVar("Shape")


def typed_fields(request: web.Request, *names: str) -> dict[str, str]:
    """Those of the form's fields that hold more than spaces."""
    return {name: text for name in names if (text := one_line(request[FORM].get(name, "")))}


def typed_query(request: web.Request, shape: type[Shape]) -> Shape:
    return checked(shape, {name: text for name, value in request.query.items() if (text := one_line(value))})


def refused_in_console(show: Handler[P], *also: type[Refusal]) -> Callable[[Handler[P]], Handler[P]]:
    return refused_on(show, *also, errors_of=_errors_of)


def _errors_of(_: Language, refusal: Refusal) -> dict[str, str]:
    """The core words a refusal to follow the field's name, as in "is required"."""
    is_sentence = refusal.detail.endswith((".", "?"))
    start = "This " if refusal.detail.startswith(("must ", "is ", "would ")) else ""
    return {field_of(refusal): refusal.detail if is_sentence else f"{start}{refusal.detail}."}
