"""XML that is laid out once and then filled in, which spares building a tree for each entry."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import Any, NamedTuple

_GAP = re.compile(r"\{(\d+)\}")

Texts = Sequence[str | None]


class _Layout(NamedTuple):
    markup: tuple[str, ...]
    """What lies before, between and after the gaps."""
    in_order: Callable[[Texts], Sequence[str]]
    """Picks from a row's texts followed by the markup."""


class XmlTemplate:
    """`draw` writes a piece of XML from texts. It runs once for each set of fields, and is given gaps for texts."""

    def __init__(self, draw: Callable[..., str]) -> None:
        self._draw = draw
        self._layouts = cache(lambda names: cache(partial(self._lay_out, names)))

    def fill(self, **fields: str | None) -> str:
        """Empty texts are left out."""
        texts = _all_escaped(list(fields.values()))
        markup, in_order = self._layouts(tuple(fields))(*map(bool, texts))
        return "".join(in_order((*texts, *markup)))

    def fill_each(self, **columns: Texts) -> str:
        """A piece for each row. It takes columns, since that leaves most loops to built-in functions."""
        texts = [_all_escaped(column) for column in columns.values()]
        layouts = map(self._layouts(tuple(columns)), *[map(bool, column) for column in texts])
        pieces: list[str] = []
        for row, (markup, in_order) in zip(zip(*texts, strict=True), layouts, strict=True):
            pieces += in_order(row + markup)
        return "".join(pieces)

    def _lay_out(self, names: tuple[str, ...], *is_given: bool) -> _Layout:
        parts = _GAP.split(self._draw(**{name: f"{{{place}}}" for place, name in enumerate(names) if is_given[place]}))
        # Markup and the numbers of gaps take turns.
        places = [int(part) if at % 2 else len(names) + at // 2 for at, part in enumerate(parts)]
        pick: Any = itemgetter(*places)
        return _Layout(tuple(parts[::2]), pick)


def _all_escaped(texts: Texts) -> Texts:
    plain = "".join(filter(None, texts))
    if len(_escaped(plain)) == len(plain):
        return texts
    # In one go. Stored text never holds NUL.
    return _escaped("\0".join([text or "" for text in texts])).split("\0")


def _escaped(text: str) -> str:
    # A parser would read a bare carriage return as a line feed (XML 1.0, section 2.11).
    text = text.replace("&", "&amp;").replace("\r", "&#13;")
    return text.replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
