"""The shades of one colour that keep text legible, whichever colour it is."""

from functools import lru_cache
from typing import NamedTuple

_DEFAULT = "#4349d1"
_WHITE, _BLACK = "#ffffff", "#000000"
# The cards of mail and pages, in the dark scheme, and the page behind them in the light one.
_DARK_CARD, _LIGHT_PAGE = "#1a1b24", "#f6f6f9"
# WCAG 2.2, criterion 1.4.3.
LEGIBLE = 4.5
# A button of less contrast than this could not be told from its card.
_VISIBLE = 1.25
_STEPS = 20


class Shades(NamedTuple):
    """For the light or the dark scheme."""

    fill: str
    """Of a button: the colour itself, if that can be seen."""
    on_fill: str
    link: str
    on_link: str
    tint: str
    """A background on which `link` is still legible."""


class Palette(NamedTuple):
    light: Shades
    dark: Shades


@lru_cache(maxsize=256)
def palette_of(color: str | None) -> Palette:
    """Takes `#rrggbb`, or None for the hub's own colour."""
    color = color or _DEFAULT
    light = _shades(color, _WHITE, _mixed(_LIGHT_PAGE, color, 0.08), _BLACK)
    return Palette(light, _shades(color, _DARK_CARD, _mixed(_DARK_CARD, color, 0.16), _WHITE))


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _shades(color: str, card: str, tint: str, ink: str) -> Shades:
    towards_ink = (_mixed(color, ink, step / _STEPS) for step in range(_STEPS + 1))
    # The margin covers the other backgrounds of a page.
    link = next(each for each in towards_ink if min(contrast(each, card), contrast(each, tint)) >= LEGIBLE + 0.5)
    fill = color if contrast(color, card) >= _VISIBLE else link
    return Shades(fill, _text_on(fill), link, _text_on(link), tint)


def _text_on(color: str) -> str:
    return _WHITE if contrast(color, _WHITE) >= LEGIBLE else _BLACK


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:])


def _mixed(color: str, other: str, share: float) -> str:
    pairs = zip(_channels(color), _channels(other), strict=True)
    return "#" + bytes(round(own + (its - own) * share) for own, its in pairs).hex()


def _luminance(color: str) -> float:
    parts = (channel / 255 for channel in _channels(color))
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
