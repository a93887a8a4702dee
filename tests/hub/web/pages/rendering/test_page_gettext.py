"""How a page's template words a sentence."""

import pytest
from jinja2 import Environment

from hub.web.pages.rendering.language import install_gettext, rendering_in
from hub_core.i18n.catalogue import Catalogue, Translations
from hub_core.i18n.direction import with_bdi
from hub_core.i18n.language import ENGLISH, Language, for_html

SENTENCES = {
    "In %(name)s": ['في "%(name)s"'],
    'See <a href="%(url)s">%(name)s</a>': ['<a href="%(url)s">%(name)s</a>!'],
}
ARABIC = Language("ar", "ar", Translations([Catalogue(SENTENCES)]), "rtl")
IN = '{{ _("In %(name)s", name=name) }}'


@pytest.mark.parametrize(
    ("language", "source", "name", "html"),
    [
        (ENGLISH, IN, "<b>", "In &lt;b&gt;"),
        (ENGLISH, IN, "أبولو", "In <bdi>أبولو</bdi>"),
        (ARABIC, IN, "<b>", "في &#34;<bdi>&lt;b&gt;</bdi>&#34;"),
        (ARABIC, f'<p title="{IN}">', "A", '<p title="في &#34;\u2068A\u2069&#34;">'),
        (ARABIC, f"<title>{IN}</title>", "A", "<title>في &#34;\u2068A\u2069&#34;</title>"),
        (
            ARABIC,
            '{% trans url="/a" %}\n See <a href="{{ url }}">{{ name }}</a>\n{% endtrans %}',
            "&",
            '<a href="/a"><bdi>&amp;</bdi></a>!',
        ),
        (ENGLISH, "{% trans count=1200 %}A day{% pluralize %}{{ count }} days{% endtrans %}", "", "1,200 days"),
    ],
)
def test_values_stay_text_and_keep_their_direction(language, source, name, html):
    install_gettext(environment := Environment(autoescape=True))
    template = environment.from_string(source)
    with rendering_in(for_html(language)):
        assert with_bdi(template.render(name=name)) == html
