"""Error against the size of the tree. Clicking a point selects that tree."""

from collections.abc import Sequence

import numpy as np

from algorithms import progress
from algorithms.evaluation import rmse
from algorithms.trees import Tree, WhyLeaf, collapse, predict

from ...core.board import GREEN, Json
from ...core.figures import TEST_COLOR, TRAINING_COLOR, Scale, figure_of, padded, rounded, series_of
from ...core.language import _
from ...core.numbers import short
from ..run import TreeRun
from ..working.costs import has_priors

VALIDATION_COLOR = GREEN
DEEPEST = 14
MOST_ROWS_FOR_DEEPER = 20_000  # With more rows, no tree is grown beyond the one on screen.


def error_figure(run: TreeRun, candidates: Sequence[tuple[Tree, str, Json]]) -> Json:
    """Each candidate is a tree, what to call it, and what a click on it does."""
    data, costs = run.everything, run.grown.costs
    parts = [
        (_("training"), run.grown_on, TRAINING_COLOR),
        (_("validation"), run.validated_on, VALIDATION_COLOR),
        (_("test"), run.task.split[1], TEST_COLOR),
    ]
    parts = [part for part in parts if len(part[1])]

    sizes = [tree.n_leaves for tree, _name, _click in candidates]

    def errors(tree: Tree) -> list[float]:
        progress.report(1 - tree.n_leaves / max(sizes))
        answers = predict(tree, data.X)
        if data.classes is None:
            return [rmse(data.y[rows], answers[rows]) for _name, rows, _color in parts]
        losses = data.y != answers if costs is None else costs[data.y, answers]
        weights = run.grown.class_units[data.y]
        return [
            float(np.average(losses[rows], weights=weights[rows])) for _name, rows, _color in parts
        ]

    table = np.array([errors(tree) for tree, _name, _click in candidates])
    scale = Scale.of(table)
    _trees, labels, clicks = zip(*candidates, strict=True)
    series = []
    for (_name, _rows, color), column in zip(parts, table.T, strict=True):
        text = [f"{label}: {short(error)}" for label, error in zip(labels, column, strict=True)]
        line = series_of("line", sizes, rounded(scale(column), 5), markers=True, color=color)
        series.append(line | {"text": text, "clicks": clicks})
    measure = (
        "RMSE" if data.classes is None else _("error rate") if costs is None else _("mean cost")
    )
    if has_priors(run.grown):
        measure = _("{measure}, by priors").format(measure=measure)
    across = {"title": _("leaves"), "range": padded(min(sizes), max(sizes)), "whole": True}
    legend = [{"name": name, "color": color} for name, _rows, color in parts]
    return figure_of(across, scale.axis(measure, np.array([0, table.max() or 1])), series, legend)


def errors_by_depth(run: TreeRun) -> Json:
    """The trees that each depth limit would give, including some deeper than the present one."""
    tree, settings = run.grown, run.settings
    if len(run.training) <= MOST_ROWS_FOR_DEEPER:
        deepest = max(DEEPEST, min(tree.depth, 2 * DEEPEST))
        tree = settings.like(settings, depth=deepest).grow(run.training)
    candidates = []
    for depth in range(min(tree.depth, 2 * DEEPEST) + 1):
        ends = {node.index for node in tree.nodes if node.depth == depth}
        shallow = collapse(tree.with_leaves(ends, WhyLeaf.DEPTH_LIMIT))
        if settings.max_leaves:  # The leaves that a depth limit saves are spent elsewhere.
            shallow = settings.like(settings, depth=depth).grow(run.training)
        label = _("depth {depth}").format(depth=depth)
        candidates.append((shallow, label, {"set": {"depth": depth}}))
    return error_figure(run, candidates)


def size_mark(n_leaves: int) -> Json:
    return {"kind": "box", "style": "cursor", "x": [n_leaves, n_leaves]}
