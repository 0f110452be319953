"""The numbers of a tree that a lesson may name."""

from itertools import islice

from algorithms.trees import Candidate, Node

from ..core.facts import SCORES, Fact
from ..core.numbers import USUAL_DECIMALS, amount, exact, fixed
from .notation import Precision
from .run import TreeRun


def _node(run: TreeRun, index: int) -> Node:
    return run.grown.nodes[index]


def _candidate(run: TreeRun, feature: str, index: int) -> Candidate:
    return _node(run, index).candidate(run.task.features.index(feature))


def _printed(run: TreeRun, index: int) -> Precision:
    decimals = run.notation.decimals or USUAL_DECIMALS
    return Precision(run.names(run.grown).scoring, _node(run, index), decimals)


def _impurity(run: TreeRun, index: int, recorded: float) -> str:
    """A variance is recorded in its node's own unit."""
    return _printed(run, index)(recorded * _node(run, index).summary.impurity_unit)


def _ratio(run: TreeRun, feature: str, index: int) -> str:
    ratio = run.names(run.grown).scoring.ratio(_candidate(run, feature, index).ratio)
    return _printed(run, index).number(ratio, rational=False)


def _known(run: TreeRun, feature: str, index: int) -> float:
    return float(_node(run, index).weight - _candidate(run, feature, index).missing_weight)


def _share(run: TreeRun, index: int) -> float:
    [parent] = islice(run.grown.ancestors(index), 1)
    return _node(run, index).weight / parent.weight


FACTS: dict[str, Fact] = SCORES | {
    "leaves": lambda run, of, at: run.tree.n_leaves,
    "grown_leaves": lambda run, of, at: run.grown.n_leaves,
    "weight": lambda run, of, at: amount(float(_node(run, at).weight)),
    "impurity": lambda run, of, at: _impurity(run, at, _node(run, at).summary.impurity),
    "mean": lambda run, of, at: run.names(run.grown).mean(run.grown.nodes[at].summary.mean),
    "threshold": lambda run, of, at: exact(run.grown.nodes[at].split.threshold, 6),
    "gain": lambda run, of, at: _impurity(run, at, _candidate(run, of, at).gain),
    "split_information": lambda run, of, at: _printed(run, at).information(
        _candidate(run, of, at).split_information
    ),
    "ratio": _ratio,
    "known": lambda run, of, at: amount(_known(run, of, at)),
    "known_gain": lambda run, of, at: _impurity(run, at, _candidate(run, of, at).known_gain),
    "share": lambda run, of, at: fixed(_share(run, at)),
    "cost": lambda run, of, at: exact(max(run.settings.costs[run.task.classes.index(of)])),
}
