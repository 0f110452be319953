"""The Boosting page's main picture: weighted points on the vote's regions, or a fitted curve."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np

from algorithms.encoding import Bools, Floats, Ints
from algorithms.ensembles import Committee, TreeSum
from algorithms.trees import predict

from ..core import figures
from ..core.board import Json, panel_of, swatches
from ..core.language import _
from ..trees.board.plane import LOW_COLOR
from .axes import Ruler, Slice, lane_ruler, number_ruler
from .gradient import worked_row
from .run import BoostRun

MOST_WEIGHTED_POINTS = 600
UNSEEN_SIZE = 0.01  # Plotly takes 0 to mean its usual size.
LEAST_RADIUS, MOST_RADIUS, RING_GAP = 2.5, 26, 3  # in pixels


class _Plot:
    """The rows that are drawn, and where."""

    def __init__(self, run: BoostRun[Any], cut: Slice, across: Ruler, up: Ruler) -> None:
        self.run, self.slice, self.across, self.up = run, cut, across, up
        known = np.flatnonzero(~np.isnan(across.places + up.places))
        self.drawn = known[figures.sample_of(len(known), MOST_WEIGHTED_POINTS)]
        # The drawn training rows: where each stands among the training rows, and among all.
        self.trained = np.flatnonzero(np.isin(run.task.split[0], self.drawn))
        self.rows = run.task.split[0][self.trained]
        self.x, self.y = across.rounded(across.places[self.rows]), up.rounded(up.places[self.rows])

    def _panel(
        self, title: str, classes: Ints, looks: list[Json], key: list[Json], *notes: str
    ) -> Json:
        task, drawn = self.run.task, self.drawn
        held_out = np.isin(drawn, task.split[1])
        points = np.column_stack([self.across.places[drawn], self.up.places[drawn]])
        series = figures.class_points(points, classes, held_out, task.row_numbers[drawn], looks)
        legend = [*key, *figures.test_row_key(held_out)]
        said = [self.slice.note(), figures.sample_note(len(drawn), len(task.y)), *notes]
        figure = figures.figure_of(self.across.axis, self.up.axis, series, legend)
        return panel_of("plot", title, figure=figure, caption=" ".join(filter(None, said)))


class VotePlot(_Plot):
    def __init__(self, run: BoostRun[Committee]) -> None:
        data, self.swatches = run.everything, swatches(run.task)
        trees, votes = zip(*((each.tree, each.alpha) for each in run.model.rounds), strict=True)
        cut = Slice(data, trees, votes, dimensions=2)
        rulers = cut.rulers
        if len(rulers) == 1:  # The classes take the other axis, and the regions are upright bands.
            spread = None if data.numeric and len(np.unique(data.X)) == len(data) else 1
            rulers = [*rulers, lane_ruler("", data.y.astype(float), data.classes or (), spread)]
        super().__init__(run, cut, *rulers)
        self.xs = self.across.rounded(self.across.edges)
        self.ys = self.up.rounded(self.up.edges if len(cut.rulers) == 2 else self.up.edges[[0, -1]])

    def panel(self) -> Json:
        key = [
            *self.swatches,
            {"name": _("mistake"), "shape": "circle", "style": "missed"},
            {"name": _("this tree"), "style": "cut"},
        ]
        note = _("A point’s area is its weight after the round. Shading is the vote so far.")
        classes = self.run.everything.y[self.drawn]
        panel = self._panel(_("Weights"), classes, self.swatches, key, note)
        for series in panel["figure"]["series"]:  # A training point is here only for its tooltip.
            series["size"] = min(series["size"], 7) if series["outlined"] else UNSEEN_SIZE
        return panel

    def marks_from(self, first: int) -> Iterator[list[Json]]:
        grid, rounds = self.slice.grid(), self.run.model.rounds
        shape = (len(self.ys) - 1, len(self.xs) - 1)
        for step, answers in enumerate(self.run.by_step(grid)):
            if step < first:
                continue
            if answers is None:
                yield self._points(rounds[0].before, np.zeros_like(rounds[0].wrong))
                continue
            this = rounds[step - 1]
            yield [
                *self._regions(answers.reshape(shape)),
                self._borders(predict(this.tree, grid).reshape(shape)),
                *self._points(this.after, this.wrong),
            ]

    def finished_panel(self) -> Json:
        classes = self.run.everything.y[self.drawn]
        return self._panel(_("Vote"), classes, self.swatches, self.swatches)

    def finished(self) -> list[Json]:
        return self._regions(self._vote())

    def outline(self) -> Json:
        return self._borders(self._vote())

    def _vote(self) -> Ints:
        answers: Ints = self.run.model.predict(self.slice.grid())
        return answers.reshape(len(self.ys) - 1, len(self.xs) - 1)

    def _points(self, weights: Floats, wrong: Bools) -> list[Json]:
        usual = figures.marker_size(len(self.drawn)) * (0.85 if len(self.drawn) <= 30 else 0.55)
        radii = usual * np.sqrt(weights[self.trained] * len(weights))
        radii = radii.clip(LEAST_RADIUS, MOST_RADIUS)

        def markers(chosen: Bools, gap: int = 0, **look: object) -> Json:
            points = [
                [self.x[i], self.y[i], round(float(radii[i]) + gap, 1)]
                for i in np.flatnonzero(chosen)
            ]
            return {"kind": "markers", "points": points, **look}

        classes = self.run.everything.y[self.rows]
        return [
            *(
                markers(classes == k, color=look["color"], shape=look["shape"])
                for k, look in enumerate(self.swatches)
            ),
            markers(wrong[self.trained], RING_GAP, style="missed", passing=True),
        ]

    def _regions(self, cells: Ints) -> list[Json]:
        """Equal neighbours are joined: first whole lines of cells, then cells along a line."""
        boxes: dict[int, list[list[float]]] = {}
        for line, bottom, top in _stretches(cells.tolist()):
            for k, left, right in _stretches(line):
                box = [self.xs[left], self.xs[right], self.ys[bottom], self.ys[top]]
                boxes.setdefault(k, []).append(box)
        return [
            {"kind": "boxes", "color": self.swatches[k]["color"], "boxes": boxes[k]}
            for k in sorted(boxes)
        ]

    def _borders(self, cells: Ints) -> Json:
        """The lines across which one tree's answer changes."""
        xs, ys = self.xs, self.ys
        upright = [[xs[at], ys[low], xs[at], ys[high]] for at, low, high in _changes(cells.T)]
        level = [[xs[low], ys[at], xs[high], ys[at]] for at, low, high in _changes(cells)]
        return {"kind": "segments", "style": "cut", "passing": True, "lines": upright + level}


class FitPlot(_Plot):
    def __init__(self, run: BoostRun[TreeSum]) -> None:
        trees = [stage.tree for stage in run.model.rounds]
        cut = Slice(run.everything, trees, [1.0] * len(trees), dimensions=1)
        heights = np.append(run.everything.y, run.model.start)  # A start of zero must be in view.
        up = number_ruler(run.task.target, heights)
        super().__init__(run, cut, cut.rulers[0], replace(up, places=up.places[:-1]))
        self.scale = figures.Scale.of(heights)
        self.xs = self.across.rounded(self.across.edges)

    def panel(self) -> Json:
        look = {"name": self.run.task.target, "color": LOW_COLOR, "shape": "circle"}
        key = [
            {"name": _("fit"), "style": "fit"},
            {"name": _("a round ago"), "style": "before"},
            {"name": _("residual"), "style": "residual"},
        ]
        sliced = len(self.run.task.features) > 1
        note = _("Each residual ends at its own row’s fit, off the slice.") if sliced else ""
        return self._panel(_("Fit"), np.zeros(len(self.drawn), np.intp), [look], key, note)

    def marks_from(self, first: int) -> Iterator[list[Json]]:
        rounds, earlier = self.run.model.rounds, None
        for step, heights in enumerate(self.run.by_step(self.slice.grid())):
            assert heights is not None
            if step >= first:
                fit = rounds[step - 1].after if step else rounds[0].before
                ends = self.up.rounded(self.scale(fit[self.trained]))
                lines = [[x, y, x, end] for x, y, end in zip(self.x, self.y, ends, strict=True)]
                marks = [{"kind": "segments", "style": "residual", "lines": lines}]
                if earlier is not None:
                    ring = self._ring(worked_row(rounds[step - 1]))
                    marks += [self._curve(earlier, "before"), ring]
                yield [*marks, self._curve(heights, "fit")]
            earlier = heights

    def finished_panel(self) -> Json:
        look = {"name": self.run.task.target, "color": LOW_COLOR, "shape": "circle"}
        return self._panel(_("Fit"), np.zeros(len(self.drawn), np.intp), [look], [])

    def finished(self) -> list[Json]:
        return [self.outline()]

    def outline(self) -> Json:
        return self._curve(self.run.model.predict(self.slice.grid()), "fit")

    def _curve(self, heights: Floats, style: str) -> Json:
        levels = _stretches(self.up.rounded(self.scale(heights)))
        points = [[self.xs[edge], height] for height, *edges in levels for edge in edges]
        return {"kind": "path", "style": style, "points": points}

    def _ring(self, row: int) -> Json:
        points = [[self.x[i], self.y[i]] for i in np.flatnonzero(self.trained == row)]
        return {
            "kind": "rings",
            "style": "current",
            "radius": 10,
            "points": points,
            "passing": True,
        }


def plot_of(run: BoostRun[Any]) -> VotePlot | FitPlot:
    return VotePlot(run) if isinstance(run.model, Committee) else FitPlot(run)


def _stretches(items: list[Any]) -> Iterator[tuple[Any, int, int]]:
    """Each run of equal items, with where it starts and ends.

    >>> list(_stretches([7, 7, 2]))
    [(7, 0, 2), (2, 2, 3)]
    """
    start = 0
    for item, equals in groupby(items):
        end = start + len(list(equals))
        yield item, start, end
        start = end


def _changes(cells: Ints) -> Iterator[tuple[int, int, int]]:
    """Each stretch in which a line of cells differs from the line before."""
    differs = cells[1:] != cells[:-1]
    for line in np.flatnonzero(differs.any(axis=1)).tolist():
        for changed, start, end in _stretches(differs[line].tolist()):
            if changed:
                yield line + 1, start, end
