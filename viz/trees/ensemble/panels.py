"""One of many trees as a panel's sheets, and the curves of error over the trees."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...core.board import Json, panel_of
from ...core.figures import Scale, figure_of, rounded, series_of
from ..board.sheets import Room, Sheets
from ..names import Names

MOST_DOTS = 30

Curves = Mapping[tuple[str, str], Sequence[float]]
"""By name and colour."""


def sheets_at(step: int, names: Names, swatches: list[Json], room: Room, most: int) -> Json:
    """All the tree's nodes belong to that step, so a click stays there."""
    sheets = Sheets(names, swatches, room, prefix=f"{step}:").only_first(most)
    for sheet in sheets.values():
        sheet.get("up", {}).update(step=step)
        for node in sheet["nodes"]:
            node |= {"step": step, "end": step}
    return sheets


def tree_panel(title: str, frames: list[Json]) -> Json:
    """Takes the sheets out of the frames, where they counted toward the board's size."""
    made = filter(None, frames)
    sheets = {name: sheet for frame in made for name, sheet in frame.pop("sheets").items()}
    return panel_of("tree", title, sheets=sheets)


def cursor_at(x: int) -> Json:
    """What the curves of error show at a step."""
    return {"marks": [{"kind": "cursor", "x": x}], "soFar": {"known": [None, x]}}


def error_figure(
    across: str, steps: Sequence[int], up: str, curves: Curves, from_zero: bool
) -> Json:
    """A curve that is shorter than the steps begins later."""
    values = np.concatenate([*curves.values()])
    scale, dotted = Scale.of(values), len(steps) <= MOST_DOTS
    series = [
        series_of(
            "line", steps[-len(curve) :], rounded(scale(curve), 5), color=color, markers=dotted
        )
        for (_name, color), curve in curves.items()
    ]
    x = {"title": across, "range": [-0.02 * steps[-1], 1.02 * steps[-1]], "whole": True}
    y = scale.axis(up, np.array([0 if from_zero else values.min(), values.max() or 1]))
    return figure_of(x, y, series, [{"name": name, "color": color} for name, color in curves])
