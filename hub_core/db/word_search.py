"""Finds rows by the words that someone typed."""

import re

from sqlalchemy import ColumnElement, and_, func, true

_MOST_WORDS = 10


def has_words(typed: str, first: ColumnElement[str], *others: ColumnElement[str]) -> ColumnElement[bool]:
    """Each word is somewhere in the columns, in any letter case. It reads every row until a page is full."""
    text = first
    for column in others:
        text = text.concat(" ").concat(func.coalesce(column, ""))
    return and_(true(), *(has_word(word, text) for word in words_of(typed)))


def words_of(typed: str) -> list[str]:
    return typed.split()[:_MOST_WORDS]


def has_word(word: str, text: ColumnElement[str]) -> ColumnElement[bool]:
    return has_pattern(pattern_of(word), word.isascii(), text)


def has_pattern(pattern: str | ColumnElement[str], is_ascii: bool, text: ColumnElement[str]) -> ColumnElement[bool]:
    """For a statement that is built once, with a parameter that will carry `pattern_of` a word."""
    # SQLite knows the case of ASCII letters alone, and so does PostgreSQL in the C locale.
    return text.icontains(pattern, escape="/") if is_ascii else text.regexp_match(pattern)


def pattern_of(word: str) -> str:
    if word.isascii():
        return re.sub("[/%_]", r"/\g<0>", word)
    return "".join(f"(?:{'|'.join(map(re.escape, _cases_of(letter)))})" for letter in word)


def _cases_of(letter: str) -> list[str]:
    # Only at the end of a word does a sigma take its final form.
    at_word_end = f"A{letter.upper()}".lower()[1:]
    return sorted({letter, letter.lower(), letter.upper(), letter.casefold(), at_word_end})
