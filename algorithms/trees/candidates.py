"""What each feature offered at a node, and what became of it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np

from ..encoding import Floats
from .criteria import ROUNDING_ERROR, Criterion, Summary
from .impurity import entropy
from .splits import Split


class Verdict(StrEnum):
    CHOSEN = auto()
    TIED = auto()  # As good as the chosen feature, but in a later column.
    LOWER_SCORE = auto()
    ZERO_GAIN = auto()  # No feature gains anything, so none is chosen.
    BELOW_MEAN_GAIN = auto()
    NO_MEAN_GAIN = auto()  # J48 found nothing to average.
    THRESHOLD_PENALTY = auto()  # J48's penalty takes the whole gain.
    TOO_FEW_ROWS = auto()
    SINGLE_VALUE = auto()
    ALL_MISSING = auto()
    USERS_CHOICE = auto()


class Proposal(NamedTuple):
    """A feature's best split, in the compact form that growing needs."""

    feature: int
    split: Split | None = None
    branches: Floats | None = None  # Indexed by [statistic, branch].
    gain: float = 0.0
    flaw: Verdict | None = None  # Why it may not be chosen.
    cuts: int = 0
    penalty: float = 0.0
    heuristic: bool = False

    @property
    def net_gain(self) -> float:
        return self.gain - self.penalty

    def split_information(self, criterion: Criterion, weight: float) -> float:
        """The entropy of the branch weights, with the missing rows as one more branch."""
        if self.branches is None:
            return 0.0
        sizes = criterion.weight(self.branches)
        return float(entropy(np.append(sizes, _shortfall(sizes.sum(), weight))))

    def gain_ratio(self, criterion: Criterion, weight: float) -> float:
        information = self.split_information(criterion, weight)
        return self.net_gain / information if information > 0 else 0.0


@dataclass(frozen=True, slots=True)
class Candidate:
    """A proposal with all its working. A feature with no split has only a verdict, and zeros."""

    feature: int
    verdict: Verdict
    split: Split | None = None
    branches: tuple[Summary, ...] = ()  # Of the rows whose value is known.
    branch_shares: tuple[float, ...] = ()  # Of the known weight.
    known: Summary | None = None
    known_share: float = 0.0
    missing_weight: float = 0.0
    impurity_after: float = 0.0  # Σ branch share * branch impurity
    known_gain: float = 0.0  # known.impurity - impurity_after
    gain: float = 0.0  # known_share * known_gain
    cuts: int = 0  # How many thresholds, or subsets, were tried.
    penalty: float = 0.0  # For J48, log₂(cuts) / the node's weight.
    net_gain: float = 0.0  # gain - penalty
    split_information: float = 0.0
    ratio: float = 0.0  # net_gain / split_information
    score: float = 0.0  # What the algorithm compares: the gain or the ratio.
    heuristic: bool = False  # Whether there were too many subsets to try them all.


@dataclass(frozen=True, slots=True, eq=False)
class Decision:
    """The algorithm's comparison of the features at one node."""

    criterion: Criterion
    weight: float
    proposals: tuple[Proposal, ...]
    scores: tuple[float, ...]
    best: int | None  # The chosen feature.
    margin: float  # Scores this close are tied.
    mean_gain: float | None = None

    def verdict(self, feature: int) -> Verdict:
        if flaw := self.proposals[feature].flaw:
            return flaw
        if self.best is None:
            return Verdict.ZERO_GAIN
        if feature == self.best:
            return Verdict.CHOSEN
        tied = self.scores[feature] >= self.scores[self.best] - self.margin
        return Verdict.TIED if tied else Verdict.LOWER_SCORE

    def candidate(self, feature: int) -> Candidate:
        return self.work_out(self.proposals[feature], self.scores[feature], self.verdict(feature))

    def work_out(self, proposal: Proposal, score: float, verdict: Verdict) -> Candidate:
        """Spell out the numbers behind a proposal."""
        if proposal.branches is None:
            return Candidate(proposal.feature, verdict)
        branches = tuple(self.criterion.summary(branch) for branch in proposal.branches.T)
        known = self.criterion.summary(proposal.branches.sum(axis=1))
        shares = tuple(branch.weight / (known.weight or 1.0) for branch in branches)
        missing_weight = _shortfall(known.weight, self.weight)
        known_share = known.weight / self.weight if missing_weight else 1.0
        return Candidate(
            feature=proposal.feature,
            verdict=verdict,
            split=proposal.split,
            branches=branches,
            branch_shares=shares,
            known=known,
            known_share=known_share,
            missing_weight=missing_weight,
            impurity_after=sum(p * b.impurity for p, b in zip(shares, branches, strict=True)),
            known_gain=proposal.gain / (known_share or 1.0),
            gain=proposal.gain,
            cuts=proposal.cuts,
            penalty=proposal.penalty,
            net_gain=proposal.net_gain,
            split_information=proposal.split_information(self.criterion, self.weight),
            ratio=proposal.gain_ratio(self.criterion, self.weight),
            score=score,
            heuristic=proposal.heuristic,
        )


def lack_of_split(known_rows: float, varies: bool) -> Verdict:
    """Why a feature has nothing to offer."""
    if varies:
        return Verdict.TOO_FEW_ROWS
    return Verdict.SINGLE_VALUE if known_rows else Verdict.ALL_MISSING


def _shortfall(part: float, whole: float) -> float:
    return whole - part if whole - part > ROUNDING_ERROR * whole else 0.0
