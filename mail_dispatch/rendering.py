"""Fills in a letter's text and HTML from the templates of its kind."""

from functools import cache
from html import escape

from jinja2 import Environment, PackageLoader, StrictUndefined, Template, select_autoescape

from mail_dispatch.letter import Letter

# Stored text never holds a NUL, so no user can write this.
_URL_SLOT = "\0"
_environment = Environment(
    loader=PackageLoader("mail_dispatch"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


@cache
def _templates(kind: str) -> tuple[Template, Template]:
    return _environment.get_template(f"{kind}/body.txt"), _environment.get_template(f"{kind}/body.html")


def render_bodies(letter: Letter) -> tuple[str, str]:
    wording, url = letter.wording, letter.unsubscribe_url or ""
    if wording.rendered is None:
        text, html = _templates(wording.template)
        context = {**wording.context, "subject": wording.subject, "unsubscribe_url": _URL_SLOT}
        wording.rendered = text.render(context), html.render(context)
    return wording.rendered[0].replace(_URL_SLOT, url), wording.rendered[1].replace(_URL_SLOT, escape(url))
