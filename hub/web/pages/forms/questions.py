"""A step that cannot be undone says what it will do, and asks first."""

import hashlib
from dataclasses import dataclass
from typing import ClassVar

from aiohttp import web

from hub.web.pages.rendering.page import FORM

YES = "yes-"


@dataclass
class Question(Exception):
    """Stops a handler. Saying yes sends the same form again, with the field `answer` added."""

    template: ClassVar[str] = "question.html"
    status: ClassVar[int] = 200
    heading: str
    consequences: tuple[str, ...]
    button: str

    @property
    def answer(self) -> str:
        """A yes holds only for the words that it was given to."""
        return YES + hashlib.sha256(ascii(self).encode()).hexdigest()[:16]


def ask_first(request: web.Request, heading: str, *consequences: str, button: str) -> None:
    """Returns only if the user has said yes to these very words. Raising also rolls back a write that calls this."""
    require_yes(request, Question(heading, consequences, button))


def require_yes(request: web.Request, question: Question) -> None:
    if question.answer not in request[FORM]:
        raise question
