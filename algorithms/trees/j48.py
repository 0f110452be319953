"""J48, Weka's C4.5: the mean-gain rule, plus the safeguards of Quinlan's own program.

Sizes are weights here, not rows. Weka's M is `min_samples_leaf`.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..encoding import Bools, Floats, Ints
from .c45 import MeanGainC45
from .candidates import Proposal, Verdict
from .cuts import Cuts
from .node import Stop
from .rules import Limits
from .sample import Sample
from .splits import midpoint
from .tree import Tree

MARGIN = 1e-6  # Numbers this close are equal.
LEAST_GAP = 1e-5  # No cut falls between values this close.
SIDE_SHARE = 0.1  # Each side of a cut needs this share of the weight per class,
SIDE_CAP = 25  # but never more than this.
MANY_CATEGORIES = 0.3  # Categories per row of the table that keep a feature out of the mean.
MEAN_SLACK = 1e-3
COLLAPSE_SLACK = 1e-3


@dataclass(frozen=True)
class J48(MeanGainC45):
    """Grows the same tree as Weka's `J48 -U`."""

    def margin(self, scale: float) -> float:
        return MARGIN

    def too_small(self, sample: Sample, limits: Limits) -> bool:
        least = max(limits.min_samples_split, 2 * limits.min_samples_leaf)
        return sample.summary.weight < least - MARGIN

    def allows_branches(self, branches: Floats, rows: Floats, limits: Limits) -> bool:
        """Two branches of weight M are enough; the others may be smaller."""
        return bool((branches.sum(axis=0) >= limits.min_samples_leaf - MARGIN).sum() >= 2)

    def allowed_cuts(self, sample: Sample, cuts: Cuts, limits: Limits) -> Bools:
        """The larger the node, the more weight each side needs."""
        below, above = cuts.below.sum(axis=0), cuts.above.sum(axis=0)
        n_classes = len(cuts.below)
        share = SIDE_SHARE * (below + above) / n_classes
        m = limits.min_samples_leaf
        least = np.where(share <= m + MARGIN, m, np.minimum(share, SIDE_CAP))
        allowed: Bools = (
            (cuts.low + LEAST_GAP < cuts.high)
            & (np.minimum(below, above) >= least - MARGIN)
            & (cuts.known_rows >= 2 * least - MARGIN)
        )
        return allowed

    def best_cuts(self, sample: Sample, gains: Floats) -> Ints:
        """Scan upward; a cut takes over only by beating the best gain so far."""
        best = np.zeros(len(gains), np.intp)
        records = gains[:, 1:] > np.maximum.accumulate(gains, axis=1)[:, :-1]
        for line, cut in np.argwhere(records).tolist():
            if gains[line, cut + 1] > gains[line, best[line]] + MARGIN:
                best[line] = cut + 1
        return best

    def threshold(self, sample: Sample, feature: int, low: float, high: float) -> float:
        """The largest value in the whole table that is at most the midpoint."""
        values = sample.dataset.ascending[feature]
        limit = min(midpoint(low, high) + MARGIN, math.nextafter(high, low))
        return float(values[values.searchsorted(limit, side="right") - 1])

    def propose_cuts(self, sample: Sample, cuts: Cuts, allowed: Bools, at: Ints) -> list[Proposal]:
        """A number pays log₂(cuts) bits for having had many thresholds to pick from."""

        def penalise(proposal: Proposal) -> Proposal:
            penalty = math.log2(proposal.cuts) / sample.summary.weight
            flaw = None if proposal.gain - penalty > MARGIN else Verdict.THRESHOLD_PENALTY
            return proposal._replace(penalty=penalty, flaw=flaw)

        proposals = super().propose_cuts(sample, cuts, allowed, at)
        return [p if p.flaw else penalise(p) for p in proposals]

    def averaged(self, sample: Sample, valid: list[Proposal]) -> list[Proposal]:
        """Features with very many categories stay out of the mean, unless all are like that."""
        n_features, n_rows = sample.dataset.ascending.shape
        many = MANY_CATEGORIES * n_rows - MARGIN
        left_out = {j for j, size in sample.dataset.categorical.items() if size >= many}
        if len(left_out) == n_features:
            return valid
        return [proposal for proposal in valid if proposal.feature not in left_out]

    def mean_slack(self, sample: Sample) -> float:
        return MEAN_SLACK

    def finish(self, tree: Tree) -> Tree:
        """Collapse each subtree whose leaves make no fewer training errors than its root.

        With costs, it is the cost of those errors that must fall.
        """
        slack = COLLAPSE_SLACK * min(float(tree.unit_costs.max()), 1.0)
        errors_below = [0.0] * len(tree.nodes)
        useless = set()
        for node in reversed(tree.nodes):
            own = tree.risk(node)
            below = sum(errors_below[child] for child in node.children)
            errors_below[node.index] = below if node.children else own
            if node.children and below >= own - slack:
                useless.add(node.index)
        return tree.with_leaves(useless, Stop.COLLAPSED).as_grown()
