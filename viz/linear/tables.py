"""The linear page's tables: the trace table that books print, the weights, and the Gram matrix."""

from ..core.board import Json, number_columns, panel_of
from ..core.language import _
from ..core.numbers import short
from .kinds import MOST_CLASSES_WRITTEN
from .run import LinearRun

MOST_IN_GRAM = 30


def trace_table(run: LinearRun) -> Json:
    """A line for each visit. Each column names the value in it, and perhaps the neuron."""
    s, scores = run.settings, [{"title": "z", "slot": "z", "number": True}]
    if s.is_joint and len(run.traces) <= MOST_CLASSES_WRITTEN:
        scores = [
            {"title": f"z: {name}", "slot": "z", "of": k, "number": True}
            for k, name in enumerate(run.positives)
        ]
    before = {"epoch": _("Epoch"), "row": _("Row"), "x": "x", "y": "y"}
    output, symbols = "p" if s.is_logistic else "ŷ", f"({run.symbols})"
    after = {"output": output, "error": _("Error"), "deltaAll": _("Change"), "afterAll": symbols}
    if s.is_joint:
        del after["error"]
    first, last = (
        [{"title": title, "slot": slot, "number": True} for slot, title in titles.items()]
        for titles in (before, after)
    )
    columns = [*first, *scores, *last]
    return panel_of("table", _("Trace"), columns=columns, testid="trace", grows=True)


def weights_table(run: LinearRun) -> Json:
    titles = (
        ("y K", "α", "Δα", _("new α")) if run.settings.is_dual else ("x", "w", "Δw", _("new w"))
    )
    return panel_of(
        "table", _("Numbers"), columns=[{"title": _("Input")}, *number_columns(*titles)]
    )


def gram_matrix(run: LinearRun) -> Json:
    """Of the training rows."""
    some = run.train[:MOST_IN_GRAM]
    names = [str(number) for number in run.task.row_numbers[some]]
    decimals = 4 if run.settings.kernel == "rbf" else 12
    rows = [
        {"cells": [name, *(short(round(value, decimals)) for value in line)]}
        for name, line in zip(names, run.rows.X[some, 1 : 1 + len(some)].tolist(), strict=True)
    ]
    cut = _("The first {count} training rows.").format(count=len(some))
    content = {"rows": rows, "footer": cut if len(some) < len(run.train) else ""}
    columns = [{"title": "K"}, *number_columns(*names)]
    return panel_of(
        "table", _("Gram matrix"), columns=columns, content=content, question=True, testid="gram"
    )
