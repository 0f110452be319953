"""The board of a linear run."""

from algorithms.linear.trace import Trace

from ..language import _
from ..runs.linear import LinearRun
from ..working import linear as working
from ..working.templates import Templates
from . import figures
from .board import Json, board, color_of
from .linear_history import history
from .linear_plot import Slice, plot_panel


def linear_board(run: LinearRun, axes: list[int], position: dict[str, str]) -> Json:
    say, view = Templates(), Slice.of(run, axes)
    numbers = history(run, view.drawn, position)
    classes = run.task.classes or []
    for trace, neuron in zip(run.traces, numbers["neurons"], strict=True):
        neuron["badge"], neuron["verdict"] = working.verdict(run, trace, say)
        neuron["rest"] = classes[0] if len(classes) == 2 else _("the rest")
        neuron["figures"] = {"mistakes": _mistakes(run, trace)}
    numbers |= {
        "units": ["epoch", "update", "row"],
        "axes": view.axes,
        "held": figures.rounded(view.held),
        "inputs": [_("bias"), *run.input_names],
        "ringRadius": figures.marker_size(len(view.drawn)) / 2 + 3,
        "constants": {"eta": run.settings.eta},
        "working": working.cases(run, say),
        "curves": {"mistakes": 0.5},
    }
    side = {
        "working": {
            "working": {
                "kind": "working",
                "title": _("Working"),
                "testid": "working",
                "large": len(run.inputs) <= 2,
            }
        },
        "curves": {
            "mistakes": {"kind": "plot", "title": _("Mistakes")},
            "table": _table(),
        },
    }
    return board(
        "linear", run.task, say, [{"picture": {"plot": plot_panel(run, view)}}, side], numbers
    )


def _mistakes(run: LinearRun, trace: Trace) -> Json:
    counts = trace.updates_per_epoch
    epochs = list(range(1, len(counts) + 1))
    return {
        "x": {"title": _("epoch"), "range": [0.5, run.epochs + 0.5], "whole": True},
        "y": {"title": _("mistakes"), "range": [0, 1.1 * max(1, *counts)], "whole": True},
        "series": [{"kind": "bars", "x": epochs, "y": counts, "color": color_of(4)}],
    }


def _table() -> Json:
    columns = [{"title": title, "number": True} for title in ("x", "w", "Δw", _("new w"))]
    return {"kind": "table", "title": _("Table"), "columns": [{"title": _("Input")}, *columns]}
