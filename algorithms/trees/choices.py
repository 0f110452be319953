"""A user's own split, put in place of the algorithm's."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from .candidates import Candidate, Decision, Verdict
from .columns import Columns
from .cuts import scan
from .rules import Limits, Rules
from .sample import Sample
from .splits import Threshold

Path = tuple[int, ...]
"""The branches taken from the root to a node. The root's path is ()."""


@dataclass(frozen=True)
class Choice:
    """A feature's best split, or its split at `threshold`. With no feature, a leaf."""

    feature: int | None = None
    threshold: float | None = None


Choices = Mapping[Path, Choice]
LEAF = Choice()


class Ignored(StrEnum):
    """Why a choice could not be followed."""

    NODE_STOPS = auto()  # The node is a leaf before there is anything to choose.
    NO_SUCH_FEATURE = auto()
    NOT_NUMERIC = auto()  # A threshold was given for categories.
    NO_SPLIT = auto()  # The feature has one value here, or too few rows for a branch.
    BAD_THRESHOLD = auto()  # One side would have too few rows, or none.


@dataclass(frozen=True)
class Override:
    """A choice and what came of it. The algorithm's own view stays in the node's candidates."""

    choice: Choice
    candidate: Candidate | None = None
    ignored: Ignored | None = None


def below(choices: Choices, branch: int) -> Choices:
    """The choices under one branch, with paths that start from there."""
    return {path[1:]: choice for path, choice in choices.items() if path[:1] == (branch,)}


def consider(
    choice: Choice,
    decision: Decision,
    sample: Sample,
    columns: Columns,
    rules: Rules,
    limits: Limits,
) -> Override:
    """Score a choice as the algorithm scores its own. It may be poor, but must keep the limits."""
    feature, threshold = choice.feature, choice.threshold
    if feature is None:
        return Override(choice)
    if feature not in range(len(decision.proposals)):
        return Override(choice, ignored=Ignored.NO_SUCH_FEATURE)
    proposal = decision.proposals[feature]
    if proposal.split is None or proposal.flaw is Verdict.TOO_FEW_ROWS:
        return Override(choice, ignored=Ignored.NO_SPLIT)

    if threshold is not None:
        if not isinstance(proposal.split, Threshold):
            return Override(choice, ignored=Ignored.NOT_NUMERIC)
        cuts = scan(sample, columns.only(feature))
        allowed = rules.allowed_cuts(sample, cuts, limits)
        wanted = allowed & (cuts.low <= threshold) & (threshold < cuts.high)
        if not wanted.any():
            return Override(choice, ignored=Ignored.BAD_THRESHOLD)
        [proposal] = rules.propose_cuts(sample, cuts, allowed, at=wanted.argmax(axis=1))
        proposal = proposal._replace(split=Threshold(feature, float(threshold)))

    score = rules.score(sample, proposal)
    return Override(choice, decision.work_out(proposal, score, Verdict.USERS_CHOICE))
