"""A phrase is JSON that says what happened, such as `{"what": "new_file", "path": "plans/a.pdf"}`."""

import re
from functools import lru_cache
from typing import Any

from hub_core.i18n.language import ENGLISH, Language
from hub_core.phrases.sentences import SENTENCES

Phrase = dict[str, Any]
_PLACEHOLDER = re.compile(r"%\(\w+\)s")


def phrase(what: str, /, **facts: Any) -> Phrase:
    """`what` is a key of `SENTENCES`. A fact may itself be a phrase, or a list of them."""
    return {"what": what, **facts}


def say(said: Phrase | str, language: Language = ENGLISH) -> str:
    """A string is someone else's words, which stay as they are."""
    if isinstance(said, str):
        return said
    facts = {name: _worded(fact, language) for name, fact in said.items()}
    sentence = SENTENCES[facts.pop("what")]
    return language.gettext(sentence, **facts) if isinstance(sentence, str) else sentence(language, **facts)


def phrases_with(word: str, language: Language) -> list[str]:
    """Those whose plain sentence has this word, for searching what is stored by how it is shown."""
    word = word.casefold()
    return [what for what, words in _plain_words(language).items() if word in words]


@lru_cache(maxsize=64)
def _plain_words(language: Language) -> dict[str, str]:
    sentences = {what: language.gettext(each) for what, each in SENTENCES.items() if isinstance(each, str)}
    return {what: _PLACEHOLDER.sub("", each).casefold() for what, each in sentences.items()}


def _worded(fact: Any, language: Language) -> Any:
    if isinstance(fact, list):
        return [_worded(each, language) for each in fact]
    return say(fact, language) if isinstance(fact, dict) and "what" in fact else fact
