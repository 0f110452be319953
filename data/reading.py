"""From a file to a table."""

from pathlib import Path
from typing import IO

import pandas as pd

from .table import Table


def read_table(path_or_file: str | Path | IO[bytes]) -> Table:
    """Read a comma-separated table."""
    frame = pd.read_csv(path_or_file, dtype=str, keep_default_na=False, na_values=[""])
    for name, cells in frame.items():
        try:
            frame[name] = pd.to_numeric(cells)
        except ValueError:
            frame[name] = pd.Categorical(cells, categories=cells.dropna().unique())
    return Table(frame, (), str(frame.columns[-1]))
