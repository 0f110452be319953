"""Which decimal mark a table uses, and whether that is worth a question."""

import pandas as pd
import pyarrow.compute as pc

from ..grid import Cells, Grid, joined
from ..kinds.numerals import CELLS_SAMPLED, decimal_mark, parse
from ..messages import Message, Notes


def guess_decimal(grid: Grid, notes: Notes) -> tuple[str, bool]:
    samples = [cells[:CELLS_SAMPLED].to_pylist() for cells in grid.columns.values()]
    return decimal_mark(samples, if_in_doubt="," if notes.used.get("separator") == ";" else ".")


def ask_about_decimals(grid: Grid, frame: pd.DataFrame, decimal: str, notes: Notes) -> None:
    """Ask about a cell such as 1,234, if its column does not settle it."""
    # Three decimals after a point are everyday numbers, except where there is a hint otherwise.
    marks = b",." if decimal == "," or notes.used.get("separator") == ";" else b","
    for name, cells in grid.columns.items():
        has_marks = frame[name].dtype != "category" and any(m in joined(cells) for m in marks)
        if has_marks and (cell := _read_both_ways(cells)):
            numbers = {m: f"{float(n.plain):.15g}" for m in ".," if (n := parse(cell, m == ","))}
            answers = {
                m: Message("{text} is {number}", text=cell, number=n) for m, n in numbers.items()
            }
            text = Message("In “{column}”, which number is {text}?", column=name, text=cell)
            notes.ask("decimal", text, answers, decimal)
            return


def _read_both_ways(cells: Cells) -> str | None:
    """A cell whose number depends on the mark, provided that no cell rules out either."""
    doubtful = None
    for cell in (scalar.as_py() for scalar in pc.unique(cells)):
        point, comma = parse(cell, False), parse(cell, True)
        if bool(point) != bool(comma):
            return None
        if point and comma and point.plain != comma.plain:
            doubtful = doubtful or cell
    return doubtful
