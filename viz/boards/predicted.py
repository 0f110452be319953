"""A regression's answers against the true values."""

import numpy as np

from algorithms.encoding import Floats

from ..language import _
from ..runs.task import Task
from . import figures
from .board import GREEN, Json


def predicted_against_actual(task: Task, predicted: Floats) -> Json:
    true = task.y.to_numpy(float)
    scale, drawn = figures.Scale.of(true), figures.sample_of(len(true))
    across, up = (
        scale.axis(_("actual"), true),
        scale.axis(_("predicted"), np.append(true, predicted)),
    )
    held_out = np.isin(drawn, task.split[1])
    looks = [
        {"name": _("training rows"), "color": figures.TRAINING_COLOR, "shape": "circle"},
        {"name": _("test rows"), "color": figures.TEST_COLOR, "shape": "square"},
    ][: 1 + held_out.any()]
    points = np.column_stack([scale(true[drawn]), scale(predicted[drawn])])
    series = figures.class_points(
        points, held_out.astype(np.intp), np.zeros_like(held_out), task.row_numbers[drawn], looks
    )
    ends = across["range"]
    diagonal = {"kind": "line", "x": ends, "y": ends, "color": GREEN}
    legend = [*looks, {"name": _("perfect"), "color": GREEN}]
    return {
        "kind": "plot",
        "figure": {"x": across, "y": up, "series": [diagonal, *series], "legend": legend},
        "caption": figures.sample_note(len(drawn), len(true)),
    }
