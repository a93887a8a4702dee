"""Fills in a letter's text and HTML from the built-in templates of its kind."""

from html import escape
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from hub_core.text import one_line
from mail_dispatch.letter import Letter, Rendered, Wording

# What differs from reader to reader is put in last. Stored text never holds these characters.
URL_SLOT, READER_SLOT = "\0", "\1"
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


def render(letter: Letter) -> Rendered:
    wording, url = letter.wording, letter.unsubscribe_url or ""
    if wording.rendered is None:
        wording.rendered = render_built_in(wording)
    subject, text, html = wording.rendered
    if READER_SLOT in text or READER_SLOT in html or READER_SLOT in subject:
        reader = one_line(letter.name or "") or letter.address
        subject, text = subject.replace(READER_SLOT, reader), text.replace(READER_SLOT, reader)
        html = html.replace(READER_SLOT, escape(reader))
    return Rendered(subject, text.replace(URL_SLOT, url), html.replace(URL_SLOT, escape(url)))
