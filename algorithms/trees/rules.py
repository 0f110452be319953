"""The rules that the algorithms have in common. Each algorithm overrides those it changes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from ..encoding import Bools, Dataset, Floats, Ints
from .candidates import Decision, Proposal, Verdict, lack_of_split
from .columns import Columns
from .criteria import Classes, Criterion
from .cuts import Cuts, scan
from .impurity import entropy
from .sample import Sample
from .splits import Multiway, Split, Threshold, midpoint
from .surrogates import Surrogate
from .ties import TOLERANCE, first_best

if TYPE_CHECKING:
    from .tree import Tree


class NumericTargetError(ValueError):
    """The algorithm predicts classes, but the target is a quantity."""


@dataclass(frozen=True)
class Limits:
    """When to stop early. The root has depth 0, and sizes count rows of positive weight."""

    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    split_at_zero_gain: bool = False
    min_gain: float = 0.0

    def __post_init__(self) -> None:
        for name, value, least in [
            ("max_depth", 0 if self.max_depth is None else self.max_depth, 0),
            ("min_samples_split", self.min_samples_split, 2),
            ("min_samples_leaf", self.min_samples_leaf, 1),
        ]:
            if not isinstance(value, int | np.integer) or value < least:
                raise ValueError(f"{name} must be a whole number, {least} or more; got {value!r}.")
        if not isinstance(self.min_gain, int | float | np.number) or not self.min_gain >= 0:
            raise ValueError(f"min_gain must be a number, 0 or more; got {self.min_gain!r}.")


class Rules:
    """Entropy, one branch per category, numbers cut at midpoints, and the largest gain wins."""

    name: ClassVar[str]
    shares_missing_rows: ClassVar[bool] = True
    grows_on_costs: ClassVar[bool] = False

    def training_rows(self, dataset: Dataset) -> Ints:
        return np.flatnonzero(dataset.weights)

    def measure(self, dataset: Dataset, rows: Ints, weights: Floats) -> Criterion:
        """How to measure the impurity of these rows."""
        if dataset.classes is None:
            raise NumericTargetError(
                f"{self.name} predicts classes, but the target is a number. CART predicts numbers."
            )
        return Classes(len(dataset.classes), entropy)

    def margin(self, scale: float) -> float:
        """How close two numbers of this scale must be to tie."""
        return TOLERANCE * scale

    # Stop

    def too_small(self, sample: Sample, limits: Limits) -> bool:
        """Scraps of shared-out rows could be split without end, so one whole row is needed."""
        whole_rows = (sample.weights / sample.dataset.weights[sample.rows]).sum()
        least = max(limits.min_samples_split, 2 * limits.min_samples_leaf)
        return len(sample.rows) < least or whole_rows < 1 - TOLERANCE

    # Propose

    def propose(self, sample: Sample, columns: Columns, limits: Limits) -> list[Proposal]:
        """The best split of every feature, in column order."""
        proposals = [self.propose_categories(sample, j, limits) for j in sample.dataset.categorical]
        for block in columns.blocks(len(sample.statistics)):
            cuts = scan(sample, block)
            allowed = self.allowed_cuts(sample, cuts, limits)
            best = self.best_cuts(sample, np.where(allowed, cuts.gains, -np.inf))
            proposals += self.propose_cuts(sample, cuts, allowed, best)
        return sorted(proposals, key=lambda proposal: proposal.feature)

    def propose_categories(self, sample: Sample, feature: int, limits: Limits) -> Proposal:
        branches, rows = sample.by_category(feature)
        if np.count_nonzero(rows) < 2:
            return Proposal(feature, flaw=lack_of_split(rows.sum(), varies=False))
        gain = sample.gain(branches.sum(axis=1), sample.weighted_impurity(branches).sum())
        flaw = None if self.allows_branches(branches, rows, limits) else Verdict.TOO_FEW_ROWS
        return Proposal(feature, Multiway(feature, len(rows)), branches, float(gain), flaw)

    def allows_branches(self, branches: Floats, rows: Floats, limits: Limits) -> bool:
        return bool(rows[rows > 0].min() >= limits.min_samples_leaf)

    def allowed_cuts(self, sample: Sample, cuts: Cuts, limits: Limits) -> Bools:
        return cuts.distinct & cuts.leave_rows(limits.min_samples_leaf)

    def best_cuts(self, sample: Sample, gains: Floats) -> Ints:
        """For each feature, the lowest cut of largest gain."""
        return first_best(gains, self.margin(sample.summary.impurity))

    def threshold(self, sample: Sample, feature: int, low: float, high: float) -> float:
        return midpoint(low, high)

    def propose_cuts(self, sample: Sample, cuts: Cuts, allowed: Bools, at: Ints) -> list[Proposal]:
        """For each numeric feature, the split at the given cut."""
        lines = np.arange(len(at))
        sides = np.array([cuts.below[:, lines, at], cuts.above[:, lines, at]]).T
        low, high, gain = (array[lines, at].tolist() for array in (cuts.low, cuts.high, cuts.gains))
        tried = allowed.sum(axis=1).tolist()

        def propose(line: int, feature: int) -> Proposal:
            if not tried[line]:
                flaw = lack_of_split(
                    not np.isnan(cuts.low[line, 0]), bool(cuts.distinct[line].any())
                )
                return Proposal(feature, flaw=flaw)
            split = Threshold(feature, self.threshold(sample, feature, low[line], high[line]))
            return Proposal(feature, split, sides[line], gain[line], cuts=tried[line])

        return [propose(line, feature) for line, feature in enumerate(cuts.features)]

    # Choose

    def score(self, sample: Sample, proposal: Proposal) -> float:
        return proposal.gain

    def choose(self, sample: Sample, proposals: list[Proposal], limits: Limits) -> Decision:
        """Go through the columns; one takes over only by beating the best score so far."""
        scores = tuple(self.score(sample, proposal) for proposal in proposals)
        margin = self.margin(sample.summary.impurity)
        best, best_score = None, -np.inf if limits.split_at_zero_gain else 0.0
        for proposal, score in zip(proposals, scores, strict=True):
            if proposal.flaw is None and score > best_score + margin:
                best, best_score = proposal.feature, score
        weight = sample.summary.weight
        return Decision(sample.criterion, weight, tuple(proposals), scores, best, margin)

    # Partition

    def surrogates(self, sample: Sample, columns: Columns, split: Split) -> tuple[Surrogate, ...]:
        return ()

    def finish(self, tree: Tree) -> Tree:
        """A last look at the grown tree."""
        return tree
