"""The Forest page's main picture: the vote so far, this tree, and the rows that it drew."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.ensembles.forest import Bag, Vote
from algorithms.trees import predict

from ..core.board import Json
from ..core.language import _
from ..trees.ensemble.plot import CurvePlot, RegionPlot, SlicePlot
from .run import ForestRun

SURE = 0.8  # Where this share of the trees agree, the shading is laid on twice.


def plot_of(run: ForestRun) -> RegionPlot | CurvePlot:
    return (
        RegionPlot(run, run.trees, [1.0] * len(run.trees))
        if run.task.classes
        else CurvePlot(run, run.trees)
    )


def plot_panel(plot: SlicePlot) -> Json:
    note = _("Larger points were drawn more often, and faint ones never.")
    if isinstance(plot, CurvePlot):
        key = [
            {"name": _("the mean so far"), "style": "fit"},
            {"name": _("this tree"), "style": "before"},
        ]
        return plot.weighted_panel(_("Fit"), key, note)
    key = [*plot.looks, {"name": _("this tree"), "style": "cut"}]
    note += " " + _("Darker: 80% of the trees agree.")
    return plot.weighted_panel(_("Vote"), key, note)


def bag_marks(plot: SlicePlot, bag: Bag) -> list[Json]:
    out = bag.left_out[plot.trained]
    faint = plot.markers(np.ones(len(bag.counts)), out, style="faint", passing=True)
    return faint + plot.markers(bag.counts, ~out, passing=True)


def vote_marks(plot: RegionPlot | CurvePlot, run: ForestRun, first: int) -> Iterator[list[Json]]:
    grid = plot.slice.grid()
    for step, vote in enumerate(run.model.votes(grid)):
        if step >= first:
            yield _marks(plot, vote, predict(run.trees[step], grid))


def _marks(plot: RegionPlot | CurvePlot, vote: Vote, own: NDArray[Any]) -> list[Json]:
    if isinstance(plot, CurvePlot):
        return [plot.curve(own, "before") | {"passing": True}, plot.curve(vote.answers, "fit")]
    sure = np.where(vote.shares.max(axis=1) >= SURE, vote.answers, -1)
    layers = plot.regions(vote.answers) + plot.regions(sure)
    return [*(mark | {"style": "layer"} for mark in layers), plot.borders(own)]
