import pytest

from hub.managers import FormError
from hub.web.pages.tasks.spans import read_spans, spans_in_words
from hub_core.i18n.registry import language_for, offered_languages
from hub_core.times import iso_duration


@pytest.mark.parametrize("locale", offered_languages())
def test_what_a_form_shows_is_read_back(locale):
    language = language_for(locale)
    counts, units = (0, 1, 2, 3, 11, 21, 100, 1001), (1, 60, 3600, 86400)
    durations = [iso_duration(count * unit) for count in counts for unit in units] + ["P7D", "P14D", "P21D"]
    assert read_spans({"spans": spans_in_words(durations, language)}, "spans", language) == durations


@pytest.mark.parametrize(
    ("locale", "typed"),
    [
        ("de", "2 tag,1 Stunde"),
        ("de", "2 days, PT1H"),
        ("ja", "\N{FULLWIDTH DIGIT TWO}日、1時間"),
        ("ar", "يومان، ساعة"),
    ],
)
def test_spans_are_typed_as_the_language_has_them(locale, typed):
    assert read_spans({"spans": typed}, "spans", language_for(locale)) == ["P2D", "PT1H"]


@pytest.mark.parametrize("typed", ["Tage", "2", "2 Tage 1 Stunde", "1.5 Tage", "-2 Tage"])
def test_anything_else_is_refused(typed):
    with pytest.raises(FormError):
        read_spans({"spans": typed}, "spans", language_for("de"))
