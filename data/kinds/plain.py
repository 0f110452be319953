"""The quick way to numbers, for a column that has nothing but digits, one mark, and gaps."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..grid import Cells, joined

Numbers = NDArray[np.float64] | NDArray[np.int64]
_Plain = tuple[Numbers, list[str]]

LARGEST_EXACT = 2**53
_MOST_GAPS = 20
_GLANCE = 5  # cells, in which most columns of words give themselves away


def plain_numbers(cells: Cells, decimal: str, is_gap: Callable[[str], bool]) -> _Plain | None:
    """The numbers, exactly as `float` rounds them, and the gaps; or None for a closer look."""
    digits = "-+0123456789eE" + decimal
    gaps: list[str] = []
    if not all(is_gap(cell) or cell[-1:] in digits for cell in cells[:_GLANCE].to_pylist()):
        return None
    text = joined(cells)
    if text.translate(None, digits.encode()):
        odd = pc.match_substring_regex(cells, f"[^{digits}]|^[^0-9]+$")
        gaps = pc.unique(cells.filter(odd))[: _MOST_GAPS + 1].to_pylist()
        if len(gaps) > _MOST_GAPS or not all(map(is_gap, gaps)):
            return None
        cells = pc.if_else(odd, "", cells)
        text = joined(cells)
    if b"," in text:
        cells = pc.replace_substring(cells, ",", ".")
    if pc.min(pc.binary_length(cells)).as_py() == 0:
        cells = pc.if_else(pc.equal(cells, ""), pa.scalar(None, pa.string()), cells)
    try:
        values = pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    except pa.ArrowInvalid:
        return None
    whole = not any(mark in text for mark in b".,eE")
    if not text or (np.abs(values) >= (LARGEST_EXACT if whole else np.inf)).any():
        return None
    return narrowed(values, whole), gaps


def narrowed(values: NDArray[np.float64], whole: bool) -> Numbers:
    """Integers, if the numbers were written as whole ones and none is missing."""
    return values.astype(np.int64) if whole and not np.isnan(values).any() else values
