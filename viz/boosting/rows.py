"""The table of training rows in a round of boosting: their weights, or their residuals."""

import numpy as np

from algorithms.encoding import Floats
from algorithms.ensembles import Committee, Round, Stage, TreeSum

from ..core.board import Json, number_columns, panel_of
from ..core.language import _
from ..core.numbers import short
from .run import BoostRun

MOST_ROWS = 20


class WeightRows:
    def __init__(self, run: BoostRun[Committee]) -> None:
        self.run, self.numbers = run, run.task.row_numbers[run.task.split[0]]

    def panel(self) -> Json:
        columns = [
            {"title": "#", "number": True},
            {"title": self.run.task.target, "swatch": True},
            {"title": _("weight"), "number": True},
            {"title": _("this tree")},
            {"title": _("new weight"), "number": True, "bar": True},
        ]
        return panel_of("table", _("Rows and weights"), columns=columns, testid="rows")

    def content(self, this: Round, done: bool) -> Json:
        data = self.run.training
        weights = this.after if done else this.before
        rows, heaviest = [], weights.max()
        for i in _rows_to_show(weights, self.numbers):
            k = int(data.y[i])
            label = str((data.classes or ())[k])
            cells = [str(self.numbers[i]), label, self.run.share(this.before[i]), "", ""]
            row: Json = {"cells": cells, "class": k}
            if done:
                cells[-2:] = _("wrong") if this.wrong[i] else _("right"), self.run.share(weights[i])
                row["bar"] = round(float(weights[i] / heaviest), 2)
                row["tone"] = "tied" if this.wrong[i] else None
            rows.append(row)
        return {"rows": rows, "footer": _footer(_("… and {count} more, none heavier"), len(data))}


class ResidualRows:
    def __init__(self, run: BoostRun[TreeSum]) -> None:
        self.run, self.numbers = run, run.task.row_numbers[run.task.split[0]]

    def panel(self) -> Json:
        titles = ["#", self.run.task.target, _("fit"), _("residual"), _("this tree"), _("new fit")]
        columns = number_columns(*titles)
        return panel_of("table", _("Rows and residuals"), columns=columns, testid="rows")

    def content(self, this: Stage, done: bool) -> Json:
        y = self.run.training.y
        columns = [y, this.before, this.residuals, *([this.correction, this.after] if done else [])]
        rows = [
            {"cells": [str(self.numbers[i]), *(short(column[i]) for column in columns)]}
            for i in _rows_to_show(np.abs(this.residuals), self.numbers)
        ]
        return {"rows": rows, "footer": _footer(_("… and {count} more, none further off"), len(y))}


def _rows_to_show(sizes: Floats, numbers: np.ndarray) -> list[int]:
    """All the rows of a small table in their own order, or else the largest first."""
    order = numbers.argsort() if len(sizes) <= MOST_ROWS else np.argsort(-sizes, kind="stable")
    return [int(row) for row in order[:MOST_ROWS]]


def _footer(text: str, rows: int) -> str:
    return text.format(count=f"{rows - MOST_ROWS:,}") if rows > MOST_ROWS else ""
