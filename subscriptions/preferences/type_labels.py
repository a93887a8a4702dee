"""What the pages call the types of update."""

from collections.abc import Iterable

from hub_core.db.transaction import Tx
from hub_core.i18n.language import Language
from hub_core.i18n.tags import translations_for
from subscriptions.preferences.by_type import TypeRow, default_label
from subscriptions.preferences.update_types import all_types

_COMMON_TYPES = ("created", "modified", "deleted")


def offered_types(language: Language, rows: list[TypeRow], more: Iterable[str] = ()) -> dict[str, str]:
    """The update types that a star can be narrowed to."""
    labels = {row["update_type"]: row["label"] for row in rows}
    return labels | {name: default_label(name, language) for name in (*_COMMON_TYPES, *more) if name not in labels}


def translated_types(tx: Tx, language: Language) -> dict[str, str]:
    """The labels that the app has given its update types in this language."""
    return {
        type["update_type"]: label
        for type in all_types(tx)
        for wording in reversed(translations_for(language.locale, type["translations"]))
        if (label := wording.get("label"))
    }
