"""What the reader of each format hands on to be typed: named columns of text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import pyarrow as pa  # type: ignore[import-untyped]

from .table import Question, Reading

Cells: TypeAlias = pa.StringArray  # Trimmed, and never null: a blank cell is "".


@dataclass(frozen=True)
class Grid:
    """Cells by column name, and what the file itself says about them.

    Attributes:
        categorical: Columns declared to be categories. Their cells are kept exactly.
        target: The column declared to be the class.
    """

    columns: dict[str, Cells]
    reading: Reading
    questions: tuple[Question, ...] = ()
    categorical: frozenset[str] = field(default_factory=frozenset)
    target: str | None = None


def transposed(rows: Iterable[Sequence[str]]) -> list[Cells]:
    """The columns that every row reaches."""
    return [pa.array(cells, pa.string()) for cells in zip(*rows, strict=False)]


def joined(cells: Cells) -> bytes:
    """All the cells end to end, for a quick look at which characters occur."""
    _, offsets, text = cells.buffers()
    ends = memoryview(offsets).cast("B")[: 4 * (cells.offset + len(cells) + 1)].cast("i")
    return b"" if text is None else bytes(memoryview(text)[ends[cells.offset] : ends[-1]])
