from pathlib import Path

import pytest

import hub as package
from hub.reminders.reach import reminded_note
from hub.web.pages.tasks import notes
from hub.web.pages.tasks.notes import note_in
from hub_core.i18n.language import ENGLISH
from hub_core.i18n.registry import language_for
from tests.support.made_up import latin_words

COUNTED = [
    *(reminded_note(*counts) for counts in ((1, 0), (2, 1), (4000, 0), (4000, 1500))),
    *("Dropped 1 review", "Dropped 1,200 topics", "Queued for 3", "Stopped after 30 seconds"),
    *("Approval 1234 expired", "Approval 1234 was escalated", "Reminded 2 of approval 1234"),
]


async def test_the_hubs_notes_are_translated_and_read_the_same_in_english(made_up_locale):
    for note in (*COUNTED, *notes._PLAIN):
        assert note_in(ENGLISH, note) == note
        assert not latin_words(note_in(language_for(made_up_locale), note))


@pytest.mark.parametrize("comment", ["Inbox", "Reminded # people", "Checked 3 valves", "9" * 5000])
async def test_a_persons_comment_stays_as_it_is(made_up_locale, comment):
    assert note_in(language_for(made_up_locale), comment) == comment


def test_each_plain_note_is_one_that_a_task_writes():
    root = Path(package.__file__).parents[1]
    files = [
        file
        for name in ("hub", "hub_core")
        for file in (root / name).rglob("*.py")
        if not file.samefile(notes.__file__)
    ]
    source = "".join(file.read_text() for file in files)
    assert not [note for note in notes._PLAIN if f'"{note}"' not in source]
