"""A form changes only what its user changed. `ui.shown(values)` in it records what it showed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from aiohttp import web

from hub.web.pages.forms.questions import Question, require_yes
from hub.web.pages.rendering.language import page_language
from hub.web.pages.rendering.page import FORM
from hub.web.pages.rendering.shown_values import digest_of, read_shown, with_plain_breaks

_WALL_TIME = re.compile(r"(?<=^\d{4}-\d\d-\d\d)T(?=\d\d:\d\d)")


class Difference(NamedTuple):
    label: str
    saved: str
    typed: str


@dataclass
class EditConflict(Question):
    template: ClassVar[str] = "conflict.html"
    status: ClassVar[int] = 409
    differences: tuple[Difference, ...]


def merge_edits(
    request: web.Request, saved: Mapping[str, str], words: Mapping[str, str] | None = None
) -> dict[str, str]:
    """The posted form, with what is `saved` now in each field that its user left alone.

    Call it in the write that saves the result. If a field has been changed on both sides, it asks which value is to
    stay. `words` then gives the labels of fields' names and of coded values, marked as translatable.
    """
    form = request[FORM]
    if (shown := read_shown(form)) is None:
        return dict(form)
    merged, differences, language = {}, [], page_language(request)
    words = {"on": language.gettext("on"), **{code: language.gettext(word) for code, word in (words or {}).items()}}
    for name in {**saved, **form}:
        typed, present = with_plain_breaks(form.get(name, "")), with_plain_breaks(saved.get(name) or "")
        is_edited = digest_of(typed) != shown.get(name)
        merged[name] = typed if is_edited else present
        if is_edited and typed != present and digest_of(present) != shown.get(name):
            differences.append(_in_words(name, present, typed, words))
    if differences:
        heading, button = language.gettext("This was changed while you were editing"), language.gettext("Save mine")
        require_yes(request, EditConflict(heading, (), button, tuple(differences)))
    return {name: value for name, value in merged.items() if value}


def changed_fields(
    request: web.Request, saved: Mapping[str, str], words: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Those of `merge_edits` that differ from what is saved, for a form whose fields cannot be emptied."""
    return {name: value for name, value in merge_edits(request, saved, words).items() if value != saved.get(name)}


def _in_words(name: str, saved: str, typed: str, words: Mapping[str, str]) -> Difference:
    label = words.get(name) or name.replace("_", " ").capitalize()
    return Difference(label, *(words.get(value) or _WALL_TIME.sub(" ", value) for value in (saved, typed)))
