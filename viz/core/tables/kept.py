"""One of "my tables", as the visitor's browser keeps it.

Records outlive releases, so what this reads today it must always read. docs/api.md has the format.
"""

import base64
from dataclasses import dataclass, field, replace
from typing import Any

from data import TableError
from data.table import Reading

from ..language import _
from ..lazy import lazy
from ..link import Link
from .packing import pack, unpack
from .settings import DRAWN, OWN
from .source import Source
from .task import CannotRunError
from .upload import Upload, overrides_in

VERSION = 1
MOST_BYTES = 10 * 2**20


@dataclass(frozen=True)
class Kept:
    id: str  # as a link's `kept` calls it
    kind: str  # as a link's `data` calls it
    source: Source
    upload: Upload | None = None  # The file is kept, so that it can still be read in another way.
    link: Link = field(default_factory=dict)  # how that is read, or the link to the unedited table

    @property
    def stamp(self) -> str:
        """Tells this state of the table from earlier ones under the same id."""
        return f"{self.id} {self.source.key[:10]}"

    @lazy
    def record(self) -> dict[str, Any] | None:
        """None if it is too large to keep."""
        about = {"version": VERSION, "id": self.id, "kind": self.kind, "name": self.source.name}
        content: dict[str, Any] | None
        if self.upload:
            fits = len(self.upload.content) <= MOST_BYTES
            content = {"file": base64.b64encode(self.upload.content).decode()} if fits else None
        else:
            text, reading = pack(self.source, MOST_BYTES, MOST_BYTES), self.source.table.reading
            content = {"table": text, "decimal": reading and reading.decimal} if text else None
        return content and {**about, "link": self.link, **content}

    @classmethod
    def of(cls, record: Any) -> "Kept":
        """Raises CannotRunError. A record comes from a browser, and may hold anything."""
        try:
            if record["version"] > VERSION:
                raise CannotRunError(_("This table was kept by a newer Splitstep. Open it there."))
            kind = OWN[OWN.index(record["kind"])]
            link = {str(name): str(text) for name, text in record["link"].items()}
            if "file" in record:
                upload = Upload(str(record["name"]), base64.b64decode(record["file"]))
                return cls(str(record["id"]), kind, upload.read(link), upload, overrides_in(link))
            source = unpack(record["table"], kind == DRAWN, MOST_BYTES, MOST_BYTES)
            if record.get("decimal") in (".", ","):
                reading = Reading("text", decimal=record["decimal"])
                source = replace(source, table=replace(source.table, reading=reading))
            return cls(str(record["id"]), kind, source, None, link)
        except (TableError, ValueError, TypeError, KeyError, AttributeError) as error:
            text = _("The table that this browser kept cannot be read. Upload its file again.")
            raise CannotRunError(text) from error
