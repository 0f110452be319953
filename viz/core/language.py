"""Translation, for one visitor at a time, from the gettext catalogues in `locales/`."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The server reads this file before pandas, which `data` needs, has loaded.
    from data.messages import Message

LOCALES = Path(__file__).parents[1] / "locales"
LANGUAGE_NAMES = {"en": "EN", "zh": "中文"}
LANGUAGES = tuple(LANGUAGE_NAMES)

language: ContextVar[str] = ContextVar("language", default="en")


def _(text: str) -> str:
    """A text, or a template with {slots}, in the visitor's language."""
    return _catalogue(language.get()).gettext(text) if text else text


def N_(text: str) -> str:  # noqa: N802
    """Marks a text for the catalogue, where it is declared long before `_` shows it."""
    return text


def ngettext(one: str, many: str, count: float) -> str:
    """The template that suits a count."""
    return _catalogue(language.get()).ngettext(one, many, 1 if count == 1 else 2)


def translated(message: "Message") -> str:
    """A note or an error from `data`."""
    values = {
        name: translated(value) if isinstance(value, type(message)) else value
        for name, value in message.values.items()
    }
    return _(message.template).format(**values)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use this language in a block, or in every call of a function."""
    before = language.set(code)
    try:
        yield
    finally:
        language.reset(before)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (LOCALES / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
