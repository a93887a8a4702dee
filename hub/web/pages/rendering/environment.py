"""Jinja as the pages use it, with their filters and globals."""

import hashlib
import html
import json
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from hub.channels.registry import CHANNELS
from hub.web.pages.rendering.brand import (
    brand_style,
)
from hub.web.pages.rendering.clock import delay_label
from hub.web.pages.rendering.language import (
    install_gettext,
    is_english,
    rendering_language,
)
from hub.web.pages.rendering.shown_values import describe_values
from hub_core.i18n.language import count_of
from hub_core.linkify import linkify
from hub_core.links import key_path
from hub_core.markdown import render_markdown
from subscriptions.preferences.by_type import default_label

_STATIC = Path(__file__).parents[2] / "static"
_OF_DICTS = frozenset(dir(dict))


class PageEnvironment(Environment):
    def __init__(self, loader: BaseLoader) -> None:
        super().__init__(
            loader=loader,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        install_gettext(self)
        self.globals |= _GLOBALS
        self.filters |= _FILTERS

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Most rows are dicts, and Jinja comes to their keys only by way of an AttributeError."""
        if type(obj) is dict and attribute in obj and attribute not in _OF_DICTS:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which it is slow to walk at each render and import."""
        return {**self.globals, **(d or {})}


def _cached(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro that depends on its arguments alone, in a template that is imported without context."""
    return lru_cache(maxsize=256, typed=True)(macro)


@cache
def _static_path(name: str) -> str:
    """Changes with the file, so that no browser pairs new pages with an old stylesheet."""
    return f"/static/{name}?v={hashlib.sha256((_STATIC / name).read_bytes()).hexdigest()[:8]}"


def _bdi(name: str) -> Markup:
    """Keeps a name from reordering what stands around it."""
    return Markup(f"<bdi>{_escaped(name)}</bdi>")


def _names(names: Iterable[str]) -> Markup:
    return Markup(rendering_language().listed([_bdi(name) for name in names]))


def _mid_sentence(label: str) -> str:
    """Other languages may need the capital, as German nouns do."""
    return label.lower() if is_english(rendering_language()) else label


def _type_label(update_type: str, labels: Mapping[str, str]) -> str:
    return labels.get(update_type) or default_label(update_type, rendering_language())


def _for_scripts(sentences: Mapping[str, Markup]) -> str:
    """Scripts put them into the page as text."""
    return json.dumps({name: each.unescape() for name, each in sentences.items()}, ensure_ascii=False)


def _options(choices: Mapping[Any, Any], chosen: Any) -> Markup:
    """Not a loop in a macro, which is slower. The profile has forty selects."""
    chosen = str(chosen)
    tags = (
        f'<option value="{_escaped(value)}"{" selected" * (str(value) == chosen)}>{_escaped(label)}</option>'
        for value, label in choices.items()
    )
    return Markup("".join(tags))


def _escaped(value: Any) -> str:
    """Quicker than making a `Markup` of each."""
    return html.escape(value) if type(value) is str else escape(value)


_GLOBALS = {
    "option_tags": _options,
    "static": _static_path,
    "brand_style": brand_style,
    "count_of": count_of,
    "is_english": is_english,
    "channels": {name: each.label for name, each in CHANNELS.items()},
}
_FILTERS = {
    "bdi": _bdi,
    "cached": _cached,
    "names": _names,
    "mid_sentence": _mid_sentence,
    "type_label": _type_label,
    "for_scripts": _for_scripts,
    "delay": lambda delay: delay_label(rendering_language(), delay),
    "describe_values": describe_values,
    "key_path": key_path,
    "linkify": linkify,
    "markdown": render_markdown,
    "json": partial(json.dumps, indent=2, ensure_ascii=False),
}


environment = PageEnvironment(PackageLoader("hub.web.pages"))
