"""The one or two features on which an ensemble is drawn, and the grid on which it is asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from algorithms.encoding import Dataset, Floats
from algorithms.trees import Threshold, Tree

from ...core import text_width
from ...core.board import Json
from ...core.figures import Scale
from ...core.language import _
from ...core.numbers import short

MOST_CELLS = 120  # along one axis
MOST_LANES = 16
MOST_HELD_NAMED = 4
JITTER = 0.3
RESOLUTION = 4  # Places are rounded to this many digits of their axis's length.


@dataclass(frozen=True)
class Ruler:
    """An axis, divided into cells within which no tree's answer changes."""

    axis: Json
    places: Floats  # of every row; NaN if it cannot be drawn
    edges: Floats  # one more than there are cells
    samples: Floats  # an encoded value from each cell

    def rounded(self, places: ArrayLike) -> Any:
        low, high = self.axis["range"]
        decimals = RESOLUTION - int(np.log10(high - low))
        return [round(place, decimals) for place in np.asarray(places, float).tolist()]


def number_ruler(title: str, values: Floats, cuts: Sequence[float] = ()) -> Ruler:
    """A cell between each two cuts, or an even grid if the cuts are too many."""
    known = values[~np.isnan(values)]
    scale = Scale.of(known)
    axis, low, high = scale.axis(title, known), scale(known.min()), scale(known.max())
    inner = np.unique(scale(cuts))
    if len(inner) >= MOST_CELLS:
        inner = np.linspace(inner[0], inner[-1], MOST_CELLS - 1)
    bounds = np.r_[low, inner, high]
    edges = np.r_[axis["range"][0], inner, axis["range"][1]]
    return Ruler(axis, scale(values), edges, (bounds[:-1] + bounds[1:]) / 2 * scale.unit)


def lane_ruler(title: str, codes: Floats, names: Sequence[object], spread: int | None) -> Ruler:
    """A lane for each of the commonest categories, and one for gaps.

    `spread` seeds the scatter within a lane that keeps equal rows from hiding each other.
    """
    found, which, counts = np.unique(codes, return_inverse=True, return_counts=True)
    kept = np.sort(np.argsort(-counts, kind="stable")[:MOST_LANES])
    lanes = np.full(len(found), np.nan)
    lanes[kept] = np.arange(len(kept))
    places = lanes[which]
    if spread is not None:
        places += np.random.RandomState(spread).uniform(-JITTER, JITTER, len(places))
    ticks = [
        [lane, "?" if np.isnan(code) else text_width.shortened(str(names[int(code)]), 14, 110)]
        for lane, code in enumerate(found[kept])
    ]
    axis = {"title": title, "range": [-0.5, len(kept) - 0.5], "ticks": ticks}
    return Ruler(axis, places, np.linspace(-0.5, len(kept) - 0.5, len(kept) + 1), found[kept])


class Slice:
    """The features that the trees rely on most. The others are held at a typical value."""

    def __init__(
        self, data: Dataset, trees: Sequence[Tree], votes: Sequence[float], dimensions: int
    ) -> None:
        self.data = data
        use = np.dot(votes, [tree.feature_importances() for tree in trees])
        self.features = sorted(np.argsort(-use, kind="stable")[:dimensions].tolist())
        self.rulers = [self._ruler(j, trees) for j in self.features]
        self._typical = [self._typical_value(j) for j in range(len(data.features))]
        self._held = [j for j in np.argsort(-use, kind="stable") if j not in self.features]

    def grid(self) -> Floats:
        """An encoded row for each cell, with the first feature changing fastest."""
        samples = np.meshgrid(*(ruler.samples for ruler in self.rulers))
        rows = np.tile(self._typical, (samples[0].size, 1))
        rows[:, self.features] = np.column_stack([each.ravel() for each in samples])
        return rows

    def note(self) -> str:
        if not self._held:
            return ""
        held = [self._describe(j) for j in self._held[:MOST_HELD_NAMED]]
        text = _("A slice, with the other features at their median or commonest value: {values}.")
        rest = len(self._held) - len(held)
        more = [_("and {count} more").format(count=rest)] if rest else []
        return text.format(values=", ".join(held + more))

    def _ruler(self, j: int, trees: Sequence[Tree]) -> Ruler:
        feature, values = self.data.features[j], self.data.X[:, j]
        if feature.categories is not None or np.isnan(values).all():
            return lane_ruler(feature.name, values, feature.categories or (), spread=j)
        splits = (node.split for tree in trees for node in tree.nodes)
        thresholds = (each for each in splits if isinstance(each, Threshold))
        cuts = [each.threshold for each in thresholds if each.feature == j]
        return number_ruler(feature.name, values, cuts)

    def _typical_value(self, j: int) -> float:
        values = self.data.X[:, j]
        known = np.sort(values[~np.isnan(values)])
        if not len(known):
            return np.nan
        if j in self.data.categorical:
            return float(np.bincount(known.astype(np.intp)).argmax())
        return float(known[(len(known) - 1) // 2] / 2 + known[len(known) // 2] / 2)

    def _describe(self, j: int) -> str:
        feature, value = self.data.features[j], self._typical[j]
        if np.isnan(value):
            return f"{feature.name} = ?"
        names = feature.categories
        return f"{feature.name} = {short(value) if names is None else names[int(value)]}"
