"""The linear page's main picture: the rows, on one or two of the neuron's inputs."""

from dataclasses import dataclass

import numpy as np

from algorithms.linear.neuron import Floats, Indices

from ..language import _
from ..runs.linear import LinearRun
from ..working.numbers import short
from . import figures
from .board import Json, swatches

MOST_NUMBERS = 80_000  # Ringing the wrong rows needs every input of every drawn row.
MOST_HELD_NAMED = 3
# Boundaries start near the origin, so it is shown unless that stretches an axis more than this.
LARGEST_STRETCH = 3
# Beyond this ratio of the two ranges, equal scales would squash the points into a strip.
LARGEST_ASPECT = 2.5


@dataclass(frozen=True)
class Slice:
    """What the plot shows of the whole space. Inputs are counted from x₀."""

    axes: list[int]
    held: Floats  # the value of every input that is not drawn
    drawn: Indices

    @classmethod
    def of(cls, run: LinearRun, axes: list[int]) -> "Slice":
        most = min(figures.MOST_POINTS, MOST_NUMBERS // run.X.shape[1])
        held = run.X[run.train].mean(axis=0)
        held[np.abs(held) < 1e-12 * np.abs(run.X).max(axis=0)] = 0
        return cls(axes, held, figures.sample_of(len(run.X), most))


def plot_panel(run: LinearRun, view: Slice) -> Json:
    drawn, classes = view.drawn, swatches(run.task)
    names = ["", *run.input_names]
    points = run.X[drawn][:, view.axes]
    ranges = _ranges(points, LARGEST_STRETCH if len(run.inputs) <= 2 else 1)
    axes: list[Json] = [
        {"title": names[j], "range": r} for j, r in zip(view.axes, ranges, strict=True)
    ]
    spans = [high - low for low, high in ranges]
    if len(axes) == 1:
        points = np.column_stack([points, run.classes[drawn]])
        ticks = [[k, label["name"]] for k, label in enumerate(classes)]
        axes.append({"title": "", "range": [-0.8, len(classes) - 0.2], "ticks": ticks})
    held_out = np.isin(drawn, run.test)
    signs = ["−1", "+1"] if len(classes) == 2 else []
    key = [
        {**label, "name": f"{label['name']} ({sign})"}
        for label, sign in zip(classes, signs, strict=False)
    ]
    figure = {
        "x": axes[0],
        "y": axes[1],
        "sameScale": len(spans) == 2 and max(spans) <= LARGEST_ASPECT * min(spans),
        "series": figures.class_points(
            points, run.classes[drawn], held_out, run.task.row_numbers[drawn], classes
        ),
        "legend": [
            *(key or classes),
            *figures.test_row_key(held_out),
            {"name": _("wrong"), "shape": "circle", "style": "wrong"},
            {"name": _("this row"), "shape": "circle", "style": "current"},
            {"name": _("before"), "style": "before"},
            {"name": _("after"), "style": "after"},
        ],
    }
    caption = " ".join(
        filter(None, [_slice_note(view, names), figures.sample_note(len(drawn), len(run.X))])
    )
    return {
        "kind": "plot",
        "title": _("Decision boundary"),
        "figure": figure,
        "movable": True,
        "caption": caption,
    }


def _ranges(points: Floats, stretch: float) -> list[list[float]]:
    low, high = points.min(axis=0), points.max(axis=0)
    wide_low, wide_high = np.minimum(low, 0), np.maximum(high, 0)
    if (wide_high - wide_low <= stretch * (high - low)).all():
        low, high = wide_low, wide_high
    return [figures.padded(*ends) for ends in zip(low, high, strict=True)]


def _slice_note(view: Slice, names: list[str]) -> str:
    others = [j for j in range(1, len(names)) if j not in view.axes]
    if not others:
        return ""
    if len(others) > MOST_HELD_NAMED:
        text = _(
            "A slice, with the other {count} inputs held at their training means. Rings mark the "
            "full model’s mistakes."
        )
        return text.format(count=len(others))
    held = ", ".join(f"{names[j]}: {short(view.held[j])}" for j in others)
    text = _(
        "A slice, with the other inputs held at their training means ({held}). Rings mark the "
        "full model’s mistakes."
    )
    return text.format(held=held)
