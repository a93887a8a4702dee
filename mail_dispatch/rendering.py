"""Fills in a letter's text and HTML from the built-in templates of its kind."""

import re
from html import escape
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from hub_core.text import one_line
from mail_dispatch.letter import Letter, Rendered, Wording

# What differs from reader to reader is put in last. Stored text never holds these characters.
URL_SLOT, READER_SLOT = "\0", "\1"
SLOT = re.compile(f"([{URL_SLOT}{READER_SLOT}])")
built_in = Environment(
    loader=PackageLoader("mail_dispatch"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def variables_of(wording: Wording) -> dict[str, Any]:
    own = {"subject": wording.subject, "settings_url": wording.settings_url, "unsubscribe_url": URL_SLOT}
    return {"reader": READER_SLOT, **wording.context, **own}


def render_built_in(wording: Wording) -> Rendered:
    variables = variables_of(wording)
    text, html = (built_in.get_template(f"{wording.template}/body.{end}").render(variables) for end in ("txt", "html"))
    if wording.settings_url and wording.settings_url not in text:
        text = f"{text.rstrip()}\nMail settings: {wording.settings_url}\n"
    return Rendered(wording.subject, text, html)


def shared_parts(wording: Wording) -> Rendered:
    if wording.rendered is None:
        wording.rendered = render_built_in(wording)
    return wording.rendered


def filling(letter: Letter, slot: str, is_html: bool) -> str:
    text = (letter.unsubscribe_url or "") if slot == URL_SLOT else one_line(letter.name or "") or letter.address
    return escape(text) if is_html else text


def filled(letter: Letter, text: str, is_html: bool = False) -> str:
    return SLOT.sub(lambda slot: filling(letter, slot[0], is_html), text)


def render(letter: Letter) -> Rendered:
    subject, text, html = shared_parts(letter.wording)
    return Rendered(filled(letter, subject), filled(letter, text), filled(letter, html, is_html=True))
