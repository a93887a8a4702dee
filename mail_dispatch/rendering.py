"""Fills in a letter's text and HTML from the templates of its kind."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template, select_autoescape

from mail_dispatch.letter import Letter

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
    text, html = _templates(letter.template)
    context = {**letter.context, "subject": letter.subject, "unsubscribe_url": letter.unsubscribe_url}
    return text.render(context), html.render(context)
