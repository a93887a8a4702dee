"""Gives the `Language` for a locale. A catalogue is read when its language is first asked for."""

import logging
import re
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import ParamSpec, TypeVar

from babel import Locale, localedata

from hub_core.i18n.catalogue import SHIPPED, Catalogue, Translations, read_catalogue, tag_of
from hub_core.i18n.language import ENGLISH, Language
from hub_core.i18n.tags import is_tag, spelt_as_tag, with_wider_tags

log = logging.getLogger(__name__)
P = ParamSpec("P")
Result = TypeVar("Result")
_MOST_LOCALES = 512
_MOST_ACCEPTED = 10
_ACCEPTED = re.compile(r"\s*([^\s;]+)\s*(?:;\s*q=([01](?:\.\d*)?))?\s*")


class _Registry:
    def __init__(self, default: str, folder: Path | None) -> None:
        self.default = default
        self.folder = folder
        self.files: dict[str, list[Path]] = {"en": []}
        """By tag, the operator's first."""
        for file in [*(sorted(folder.glob("*.po")) if folder else ()), *sorted(SHIPPED.glob("*.po"))]:
            if tag := tag_of(file):
                self.files.setdefault(tag, []).append(file)
        # Anyone can send any tag, so only so many are kept. They share what is large, of which there is a fixed set.
        self.language = lru_cache(maxsize=_MOST_LOCALES)(self._language)
        self.first_spoken = lru_cache(maxsize=_MOST_LOCALES)(self._first_spoken)
        self._known = cache(self._load)
        self._translations = cache(self._merge)
        self._catalogue = cache(_read)

    def catalogues_for(self, locale: str) -> tuple[str, ...]:
        """Its own and those of wider tags. Failing those, one of another region, as pt-BR for pt-PT."""
        wider = with_wider_tags(locale)
        related = (tag for tag in self.files if re.fullmatch(rf"{wider[-1]}-[A-Z0-9]+", tag))
        own = tuple(tag for tag in wider if tag in self.files)
        return own if wider[-1] in own else tuple(dict.fromkeys([*own, *related]))

    def _first_spoken(self, *locales: str) -> Language:
        tags = [*map(spelt_as_tag, locales), self.default]
        spoken = next(filter(self.catalogues_for, tags), self.default)
        # The same call as `language_for` makes, so that it gives the same object.
        return self.language(tags[0], self.default if spoken == tags[0] else spoken)

    def _language(self, locale: str, fallback: str) -> Language:
        spoken = next(tag for tag in (locale, fallback, "en") if self.catalogues_for(tag))
        catalogues = self.catalogues_for(spoken)
        formats = next(tag for tag in with_wider_tags(spoken) if localedata.exists(tag.replace("-", "_")))
        known = self._known(formats if "-" in formats else catalogues[0], catalogues)
        return known if known.locale == locale else replace(known, locale=locale)

    def _load(self, tag: str, catalogues: tuple[str, ...]) -> Language:
        if tag == "en":
            return replace(ENGLISH, translations=self._translations(catalogues)) if self.files[tag] else ENGLISH
        formats = Locale.parse(tag, sep="-")
        direction = "rtl" if formats.text_direction == "rtl" else "ltr"
        return Language(tag, str(formats), self._translations(catalogues), direction, tag)

    def _merge(self, tags: tuple[str, ...]) -> Translations:
        return Translations(self._catalogue(file) for tag in tags for file in self.files[tag])


def _read(file: Path) -> Catalogue:
    catalogue = read_catalogue(file)
    for fault in catalogue.faults:
        log.warning("Left out of the catalogue %s: %s", file, fault)
    return catalogue


_registry = _Registry("en", None)
_assumed = ContextVar[Language | None]("assumed language", default=None)


def configure_languages(default: str, folder: Path | None) -> None:
    """Takes the operator's settings, as the process starts."""
    global _registry
    if folder or (default, folder) != (_registry.default, _registry.folder):
        _registry = _Registry(default, folder)


def language_for(locale: str | None) -> Language:
    """None, and a locale with no catalogue, get the hub's default language."""
    if assumed := _assumed.get():
        return _registry.language(locale or assumed.locale, assumed.tag)
    return _registry.language(locale or _registry.default, _registry.default)


def assuming(language: Language, read: Callable[P, Result]) -> Callable[P, Result]:
    """For a read that words things for the one who asks. Within it, their browser's language is the default."""

    def read_assuming(*args: P.args, **kwargs: P.kwargs) -> Result:
        token = _assumed.set(language)
        try:
            return read(*args, **kwargs)
        finally:
            _assumed.reset(token)

    return read_assuming


def has_catalogue(locale: str) -> bool:
    return bool(_registry.catalogues_for(locale))


def first_spoken(*locales: str | None) -> Language:
    """The first of these, with the hub's words in the first that has a catalogue. They may be any text."""
    return _registry.first_spoken(*(each for each in locales if each and is_tag(each)))


@lru_cache(maxsize=64)
def accepted_locales(header: str) -> tuple[str, ...]:
    """Those of an Accept-Language header, best first."""
    matches = filter(None, map(_ACCEPTED.fullmatch, header.split(",")[:_MOST_ACCEPTED]))
    weighted = sorted(((float(match[2] or 1), match[1]) for match in matches), key=lambda each: -each[0])
    return tuple(locale for weight, locale in weighted if weight)


def offered_languages() -> dict[str, str]:
    """The tag of each language that has a catalogue, with its name in itself."""
    return {tag: name_of(tag) for tag in sorted(_registry.files)}


@lru_cache(maxsize=_MOST_LOCALES)
def name_of(locale: str) -> str:
    """In that language, as in Deutsch (Österreich). The tag stands in for a name that is not known."""
    is_known = has_catalogue(locale) and localedata.exists(locale.replace("-", "_"))
    name = Locale.parse(locale, sep="-").display_name if is_known else None
    return name[0].upper() + name[1:] if name else locale
