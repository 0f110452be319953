"""Cells on their way to a table: first as numbered rows, then as named columns of text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import pyarrow as pa

Cells: TypeAlias = pa.StringArray  # Trimmed, and never null: a blank cell is "".


class Row(NamedTuple):
    """Trimmed cells, and the line of the file on which they begin."""

    line: int
    cells: list[str]
    after_blank: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def extent(self) -> int:
        """How many cells there are, up to the last that is filled."""
        return next((end for end in range(len(self.cells), 0, -1) if self.cells[end - 1]), 0)

    @property
    def quoted(self) -> dict[str, int | str]:
        return {"line": self.line, "text": " ".join(dict.fromkeys(self.filled))[:60]}


@dataclass(frozen=True)
class Grid:
    """Cells by column name, and what the file itself says about them.

    Attributes:
        categorical: Columns declared to be categories, each with any values that are listed for
            it, in order. Their cells are kept exactly.
        target, not_features: The columns declared to be the class, and to be for people only.
    """

    columns: dict[str, Cells]
    categorical: Mapping[str, Sequence[str]] = field(default_factory=dict)
    target: str | None = None
    not_features: tuple[str, ...] = ()


def transposed(rows: Iterable[Sequence[str]]) -> list[Cells]:
    """The columns that every row reaches."""
    return [pa.array(cells, pa.string()) for cells in zip(*rows, strict=False)]


def joined(cells: Cells) -> bytes:
    """All the cells end to end, for a quick look at which characters occur."""
    _, offsets, text = cells.buffers()
    ends = memoryview(offsets).cast("B")[: 4 * (cells.offset + len(cells) + 1)].cast("i")
    return b"" if text is None else bytes(memoryview(text)[ends[cells.offset] : ends[-1]])
