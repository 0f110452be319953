"""One node of a tree: what reached it, what was weighed, and what was decided."""

from dataclasses import dataclass
from enum import StrEnum, auto

from .candidates import Candidate, Decision
from .choices import Override
from .criteria import Summary
from .splits import Split
from .surrogates import Surrogate


class Stop(StrEnum):
    """Why a node is a leaf."""

    EMPTY_BRANCH = auto()
    PURE = auto()
    DEPTH_LIMIT = auto()
    TOO_FEW_ROWS = auto()
    NO_VALID_SPLIT = auto()
    ZERO_GAIN = auto()
    LEAST_GAIN = auto()
    NO_VALIDATION_GAIN = auto()
    COLLAPSED = auto()  # J48 undid a split that saved no training errors.
    USERS_CHOICE = auto()
    PRUNED = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """`index`, `parent` and `children` are positions in the tree's flat list of nodes."""

    index: int
    origin: int  # Its index before pruning.
    parent: int | None
    branch: int | None  # Which of the parent's branches leads here.
    depth: int
    n_rows: int
    summary: Summary  # As the grower scored it: CART alters the weights for costs and priors.
    counts: tuple[float, ...] | None  # The plain weight of each class.
    value: tuple[float, ...]  # The class proportions, or the mean alone.
    prediction: float  # The class's position (an int), or the mean.
    stop: Stop | None = None
    split: Split | None = None
    surrogates: tuple[Surrogate, ...] = ()
    decision: Decision | None = None  # None when the node stopped before scoring.
    override: Override | None = None
    children: tuple[int, ...] = ()

    @property
    def is_leaf(self) -> bool:
        return self.split is None

    @property
    def weight(self) -> float:
        """The plain weight of its rows."""
        return self.summary.weight if self.counts is None else sum(self.counts)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """Every feature's best split with its working, in column order. Built on each call."""
        if self.decision is None:
            return ()
        return tuple(map(self.decision.candidate, range(len(self.decision.proposals))))

    @property
    def mean_gain(self) -> float | None:
        return self.decision.mean_gain if self.decision else None

    @property
    def gain(self) -> float:
        """The decrease in impurity from the split that was made, whoever chose it."""
        if self.split is None or self.decision is None:
            return 0.0
        if self.override and self.override.candidate:
            return self.override.candidate.gain
        return self.decision.proposals[self.split.feature].gain
