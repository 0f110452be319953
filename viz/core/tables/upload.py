"""A visitor's file. Its bytes are kept, so that it can be read again in another way."""

import hashlib
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from data import read_table
from data.reading.options import Options
from data.reading.workbooks import is_workbook

from .. import cache
from ..lazy import lazy
from ..link import Link
from .preview import preview
from .reading import READING
from .source import Source


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes = field(repr=False)

    def read(self, link: Link) -> Source:
        """As the link says. Raises TableError."""
        with self._reading():
            return Source(self.name, read_table(self.content, **options_in(link)))

    def _reading(self) -> AbstractContextManager[None]:
        """Set aside the measured peak. A workbook is packed, and is opened in a second process."""
        size = 30 * cache.MB + len(self.content) * (60 if is_workbook(self.content) else 10)
        return cache.shared.reserved(min(size, cache.RUN_BYTES))

    @lazy
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    def preview(self, link: Link) -> pd.DataFrame:
        """The cells at both ends of the file, by line. Raises TableError if it has no lines."""
        given = {name: READING[name].found_in(link) for name in ("encoding", "separator", "sheet")}

        def make() -> pd.DataFrame:
            with self._reading():
                return preview(self.content, Options(**given))

        return cache.remembered(("preview", self.digest, given), make)


def overrides_in(link: Link) -> Link:
    """The link's settings for reading a file, without any that make no sense."""
    return {name: link[name] for name, each in READING.items() if each.found_in(link) is not None}


def options_in(link: Link) -> dict[str, Any]:
    """The same, as keywords of `read_table`."""
    return {name: READING[name].found_in(link) for name in overrides_in(link)}
